#include "editor/tuning/slider_range.h"

#include <cmath>
#include <limits>

namespace stateyard::tuning {
namespace {

// The first of 1, 2 and 5 times a power of ten that is no less.
double roundNumberFrom(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

} // namespace

SliderRange::SliderRange(const edit::Tunable& tunable, double usual) {
    constexpr double farthestLimit = 10;
    const bool isWhole = tunable.type.kind == TypeKind::Int;
    const double value = std::get<double>(tunable.value);
    const double largest = isWhole ? std::numeric_limits<std::int32_t>::max() : 1e300;
    const double least = isWhole ? 10 : usual == 0 ? 1 : 1e-6;
    const double reach =
        std::min(roundNumberFrom(std::clamp(std::max(2 * std::abs(usual), std::abs(value)), least, largest)), largest);
    low = tunable.min && *tunable.min >= -farthestLimit * reach ? *tunable.min
          : std::min(usual, value) < 0                          ? -reach
                                                                : 0;
    high = tunable.max && *tunable.max <= farthestLimit * reach ? *tunable.max : reach;
    step = std::max(roundNumberFrom(std::max(high - low, 1e-6) / 100), isWhole ? 1.0 : 0.0);
}

double SliderRange::rounded(double value) const {
    // Dividing gives 0.3, where multiplying would give 0.30000000000000004.
    const double steps = std::round(value / step);
    return std::clamp(step < 1 ? steps / std::round(1 / step) : steps * step, low, std::max(low, high)) + 0.0;
}

} // namespace stateyard::tuning
