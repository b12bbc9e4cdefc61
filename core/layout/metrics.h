// How much room text takes. Whoever draws a machine measures it; the core has no fonts.
#pragma once

#include "core/model/machine.h"

namespace stateyard {

constexpr int gridStep = 10;
// Between a parent's border or heading and its children: enough for the mark of the initial state.
constexpr int parentPadding = 30;

class Metrics {
public:
    virtual ~Metrics() = default;

    // The top of a state: its name, note and code. The width is the least it needs; notes wrap to `width`.
    virtual Size heading(StateHandle state, int width) const = 0;
    // Zero if the transition has no text.
    virtual Size label(TransitionHandle transition) const = 0;
};

} // namespace stateyard
