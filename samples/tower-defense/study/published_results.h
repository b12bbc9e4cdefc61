// The figures of Fauzi, Hariadi, Nugroho and Lubis, "Defense behavior of real time strategy games: comparison between
// HFSM and FSM", IJEECS 13(2), 2019.
#pragma once

#include <optional>
#include <string_view>

namespace stateyard::towers {

struct Published {
    int flatWave = 0;
    int hierarchicalWave = 0;
    double flatSecondsAKill = 0;
    double hierarchicalSecondsAKill = 0;
};

// The paper's second tower goes by both names. Its tables have the first.
constexpr std::string_view secondTower = "Gandewa";
constexpr std::string_view secondTowersOtherName = "Gayatri";

std::optional<Published> publishedFor(std::string_view tower, int towers, std::string_view troops);

} // namespace stateyard::towers
