#include "core/edit/push_aside.h"

#include "core/edit/annotations.h"

#include <array>
#include <deque>

namespace stateyard::edit {
namespace {

// Growing nearer to a neighbour than the first pushes it, to as far away as it was, or the second.
constexpr int crowdedGap = 30;
constexpr int restoredGap = 100;
constexpr int marginInFrame = 20;

// Nothing if `other` is not crowded, or already overlapped `before`.
std::optional<Point> pushOf(const Box& other, const Box& before, const Box& after) {
    const auto gapsTo = [&other](const Box& box) {
        return std::array{other.x - box.right(), other.y - box.bottom(), box.x - other.right(), box.y - other.bottom()};
    };
    constexpr std::array<Point, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const auto was = gapsTo(before);
    const auto now = gapsTo(after);
    std::optional<std::pair<int, Point>> shortest;
    if (std::ranges::max(now) >= std::min(std::ranges::max(was), crowdedGap))
        return std::nullopt;
    for (std::size_t side = 0; side < directions.size(); ++side) {
        const int distance = snappedUp(std::min(was[side], restoredGap) - now[side]);
        if (was[side] >= 0 && distance > 0 && (!shortest || distance < shortest->first))
            shortest = {distance, {directions[side].x * distance, directions[side].y * distance}};
    }
    return shortest ? std::optional(shortest->second) : std::nullopt;
}

// A state, a note, or a frame with its contents.
struct Pushable {
    Box box;
    MovedParts parts;
};

// The largest frame first, so that it takes those inside it too.
std::vector<Pushable> groupedByFrame(const Machine& machine, std::vector<Pushable> all) {
    const auto isFrame = [&](const Pushable& one) {
        return !one.parts.annotations.empty() && one.parts.annotations.front().in(machine).isFrame();
    };
    const auto others = std::ranges::stable_partition(all, isFrame).begin();
    std::ranges::stable_sort(all.begin(), others, std::greater(),
                             [](const Pushable& one) { return std::int64_t{one.box.w} * one.box.h; });
    std::vector<Pushable> groups;
    std::size_t frames = 0;
    for (Pushable& one : all) {
        const std::span outer(groups.data(), frames);
        const auto around =
            std::ranges::find_if(outer, [&](const Pushable& frame) { return frame.box.contains(one.box); });
        if (around != outer.end()) {
            std::ranges::copy(one.parts.states, std::back_inserter(around->parts.states));
            std::ranges::copy(one.parts.annotations, std::back_inserter(around->parts.annotations));
        } else {
            frames += isFrame(one) ? 1 : 0;
            groups.push_back(std::move(one));
        }
    }
    return groups;
}

// What is pushed pushes on in its turn. Gives the box around `after` and all that has moved.
Box pushAll(Draft& draft, std::vector<Pushable> all, const Box& before, const Box& after) {
    struct PendingPush {
        const Pushable* mover;
        Box from;
        Box over;
    };
    Box reach = after;
    std::deque<PendingPush> sweeps{{nullptr, before, after}};
    // The bound only guards against an endless cycle.
    for (std::size_t left = 8 * all.size(); !sweeps.empty() && left > 0; --left, sweeps.pop_front()) {
        const PendingPush& sweep = sweeps.front();
        for (Pushable& one : all) {
            const auto push = &one != sweep.mover ? pushOf(one.box, sweep.from, sweep.over) : std::nullopt;
            if (!push)
                continue;
            for (const StateHandle state : one.parts.states)
                shiftInParent(draft, state, *push);
            moveParts(draft, {{}, one.parts.annotations}, *push);
            sweeps.push_back({&one, one.box, one.box.united(one.box.movedBy(*push))});
            one.box = one.box.movedBy(*push);
            reach = reach.united(one.box);
        }
    }
    return reach;
}

} // namespace

void pushAside(Draft& draft, const Metrics& metrics, StateHandle parent, const std::vector<StateHandle>& siblings,
               Box before, Box after) {
    const Machine& machine = draft.machine();
    std::vector<Pushable> waiting;
    waiting.reserve(siblings.size());
    for (const StateHandle sibling : siblings)
        waiting.push_back({drawnBox(machine, metrics, sibling), {{sibling}, {}}});
    std::vector<AnnotationRef> around;
    for (AnnotationRef one{parent}; one.position < machine[parent].annotations.size(); ++one.position) {
        if (one.in(machine).isFrame() && one.in(machine).box.contains(before))
            around.push_back(one);
        else
            waiting.push_back({one.in(machine).box, {{}, {one}}});
    }
    std::ranges::stable_sort(around, {},
                             [&](AnnotationRef one) { return one.in(machine).box.w + one.in(machine).box.h; });
    for (const AnnotationRef frame : around) {
        const Box own = frame.in(machine).box;
        const auto inside =
            std::ranges::stable_partition(waiting, [&](const Pushable& one) { return !own.contains(one.box); });
        const Box reach = pushAll(draft, groupedByFrame(machine, {inside.begin(), inside.end()}), before, after);
        waiting.erase(inside.begin(), inside.end());
        if (own.contains(reach))
            return;
        before = own;
        after = annotationAt(draft, frame).box = own.united(reach.grownBy(marginInFrame));
    }
    pushAll(draft, groupedByFrame(machine, std::move(waiting)), before, after);
}

} // namespace stateyard::edit
