// How much room text takes. Whoever draws a machine measures it; the core has no fonts.
#pragma once

#include "core/model/machine.h"

#include <functional>

namespace stateyard::inline model {

constexpr int gridStep = 10;
// Between a parent's border or heading and its children: enough for the mark of the initial state.
constexpr int parentPadding = 30;

// Is told how far a long job has come, from 0 to 1, and returns false to cancel it.
using Progress = std::function<bool(double)>;

class Metrics {
public:
    virtual ~Metrics() = default;

    // The top of a state: its name, note and code. The width is the least it needs; notes wrap to `width`.
    virtual Size heading(StateHandle state, int width) const = 0;
    // How much of that width the heading fills, its note included.
    virtual int widthTaken(StateHandle state, int width) const = 0;
    // The whole of a state that hides its children.
    virtual Size collapsed(StateHandle state) const = 0;
    virtual Size label(TransitionHandle transition) const = 0;
};

} // namespace stateyard::inline model
