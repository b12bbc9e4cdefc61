// How far a value's slider goes, and in what steps.
#pragma once

#include "core/edit/tunables.h"

namespace stateyard::tuning {

struct SliderRange {
    // Its declared limits, where those are near. Otherwise it goes to about twice `usual`, and always as far as the
    // value.
    SliderRange(const edit::Tunable& tunable, double usual);

    double shareOf(double value) const { return high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0; }
    // The nearest whole step.
    double rounded(double value) const;

    double low;
    double high;
    double step;
};

} // namespace stateyard::tuning
