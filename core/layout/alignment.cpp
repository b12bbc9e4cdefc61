#include "core/layout/alignment.h"

#include "core/edit/state_geometry.h"

#include <array>

namespace stateyard::layout {
namespace {

Interval extentOf(const edit::Draft& draft, const Metrics& metrics, StateHandle state, Axis axis) {
    const Machine& machine = draft.machine();
    return extent(edit::drawnBox(machine, metrics, state).movedBy(edit::originOf(machine, machine[state].parent)),
                  axis);
}

int lineOf(Interval span, Anchor anchor) {
    if (anchor == Anchor::Middle)
        return span.low + span.length() / 2;
    return anchor == Anchor::Start ? span.low : span.high;
}

Point stepAlong(Axis axis, int distance) {
    return axis == 0 ? Point{distance, 0} : Point{0, distance};
}

// Middles first: they make arrows straight.
constexpr std::array anchors{Anchor::Middle, Anchor::Start, Anchor::End};

int snapAlong(Axis axis, const Box& moving, int wanted, const std::vector<Box>& others, int reach) {
    int best = edit::snapped(extent(moving, axis).low + wanted) - extent(moving, axis).low;
    int nearest = reach + 1;
    for (const Anchor anchor : anchors) {
        for (const Box& other : others) {
            const int offset = lineOf(extent(other, axis), anchor) - lineOf(extent(moving, axis), anchor);
            if (std::abs(offset - wanted) < nearest) {
                nearest = std::abs(offset - wanted);
                best = offset;
            }
        }
    }
    return best;
}

} // namespace

void align(edit::Draft& draft, const Metrics& metrics, const std::vector<StateHandle>& states, Axis axis,
           Anchor anchor) {
    Interval all = extentOf(draft, metrics, states.front(), axis);
    for (const StateHandle state : states) {
        const Interval span = extentOf(draft, metrics, state, axis);
        all = {std::min(all.low, span.low), std::max(all.high, span.high)};
    }
    const int line = anchor == Anchor::Middle ? edit::snapped(lineOf(all, anchor)) : lineOf(all, anchor);
    for (const StateHandle state : states)
        edit::moveStates(draft, {state}, stepAlong(axis, line - lineOf(extentOf(draft, metrics, state, axis), anchor)));
}

void distribute(edit::Draft& draft, const Metrics& metrics, std::vector<StateHandle> states, Axis axis) {
    const auto span = [&](StateHandle state) { return extentOf(draft, metrics, state, axis); };
    std::ranges::sort(states, {}, [&](StateHandle state) { return lineOf(span(state), Anchor::Middle); });
    int spare = span(states.back()).high - span(states.front()).low;
    for (const StateHandle state : states)
        spare -= span(state).length();
    for (std::size_t position = 1; position + 1 < states.size(); ++position) {
        const int wanted = span(states[position - 1]).high + spare / static_cast<int>(states.size() - 1);
        edit::moveStates(draft, {states[position]}, stepAlong(axis, wanted - span(states[position]).low));
    }
}

Snap snapMove(const Box& moving, Point wanted, const std::vector<Box>& others, int reach) {
    Snap snap{{snapAlong(0, moving, wanted.x, others, reach), snapAlong(1, moving, wanted.y, others, reach)}, {}};
    const Box moved = moving.movedBy(snap.offset);
    for (const Axis axis : {0, 1}) {
        for (const Anchor anchor : anchors) {
            const int line = lineOf(extent(moved, axis), anchor);
            Box all = moved;
            for (const Box& other : others)
                all = lineOf(extent(other, axis), anchor) == line ? all.united(other) : all;
            if (all == moved)
                continue;
            snap.guides.push_back(axis == 0 ? Box{line, all.y, 0, all.h} : Box{all.x, line, all.w, 0});
            break;
        }
    }
    return snap;
}

} // namespace stateyard::layout
