#include "samples/tower-defense/study/published_results.h"

#include <array>

namespace stateyard::towers {
namespace {

struct PublishedRow {
    std::string_view tower;
    int towers;
    std::string_view troops;
    Published figures;
};

// The flat waves for one Adikara are derived from the paper's percentages.
constexpr std::array<PublishedRow, 18> publishedRows{{
    {"Kamandaka", 1, "swords", {6, 6, 3.845, 3.81}},
    {"Kamandaka", 1, "arrows", {8, 8, 1.0075, 1.005}},
    {"Kamandaka", 1, "magic", {9, 9, 1.605, 1.6}},
    {"Kamandaka", 2, "swords", {9, 10, 3.1145, 2.78}},
    {"Kamandaka", 2, "arrows", {10, 11, 1.95, 1.69}},
    {"Kamandaka", 2, "magic", {12, 13, 2.34, 2.27}},
    {"Gandewa", 1, "swords", {3, 3, 5.60, 5.63}},
    {"Gandewa", 1, "arrows", {4, 4, 4.14, 4.27}},
    {"Gandewa", 1, "magic", {5, 5, 4.45, 4.45}},
    {"Gandewa", 2, "swords", {8, 8, 4.52, 3.93}},
    {"Gandewa", 2, "arrows", {10, 10, 3.23, 2.79}},
    {"Gandewa", 2, "magic", {10, 10, 3.93, 2.92}},
    {"Adikara", 1, "swords", {7, 8, 0.13, 0.03}},
    {"Adikara", 1, "arrows", {11, 12, 0.107, 0.07}},
    {"Adikara", 1, "magic", {11, 13, 0.99, 0.64}},
    {"Adikara", 2, "swords", {15, 16, 0.498, 0.2155}},
    {"Adikara", 2, "arrows", {21, 21, 0.53, 0.42}},
    {"Adikara", 2, "magic", {27, 28, 1.14, 0.75}},
}};

} // namespace

std::optional<Published> publishedFor(std::string_view tower, int towers, std::string_view troops) {
    for (const PublishedRow& row : publishedRows) {
        if (row.tower == tower && row.towers == towers && row.troops == troops)
            return row.figures;
    }
    return std::nullopt;
}

} // namespace stateyard::towers
