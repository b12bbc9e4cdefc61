#include "core/layout/frame_groups.h"

#include "core/edit/state_geometry.h"
#include "core/layout/sibling_layout.h"

namespace stateyard::layout {

bool hasAnnotations(const Machine& machine) {
    return std::ranges::any_of(machine.subtree(), [&](StateHandle one) { return !machine[one].annotations.empty(); });
}

FrameGroups::FrameGroups(const Machine& machine, const Metrics& metrics)
    : original_(machine), metrics_(metrics), grouped_(machine) {
    for (const StateHandle state : machine.subtree()) {
        if (!machine[state].annotations.empty() && !machine[state].use)
            group(state);
    }
}

void FrameGroups::group(StateHandle holder) {
    // Each goes by its own first child, which may be about to become a frame.
    if (grouped_[holder].initial.empty())
        std::ranges::copy(original_.startsOf(holder), std::back_inserter(grouped_.states[holder].initial));
    std::vector<StateHandle> frames;
    for (std::size_t position = 0; const Annotation& one : std::exchange(grouped_.states[holder].annotations, {})) {
        const StateHandle standIn = grouped_.addState(holder, {.name = "", .view = one.box});
        standIns_[standIn] = {holder, position++};
        if (one.isFrame())
            frames.push_back(standIn);
    }
    std::ranges::stable_sort(frames, {}, [this](StateHandle frame) { return areaOf(grouped_[frame].view->size()); });
    for (const StateHandle frame : frames) {
        // Of two frames with the same box, the first has taken in the second.
        if (grouped_[frame].parent != holder)
            continue;
        for (const StateHandle sibling : std::vector(grouped_[holder].children)) {
            if (sibling != frame && grouped_[frame].view->contains(edit::drawnBox(grouped_, *this, sibling)))
                moveInto(sibling, frame);
        }
    }
}

void FrameGroups::moveInto(StateHandle member, StateHandle frame) {
    State& moved = grouped_.states[member];
    State& group = grouped_.states[frame];
    std::erase(grouped_.states[moved.parent].children, member);
    group.children.push_back(member);
    group.kind = grouped_[moved.parent].kind;
    moved.parent = frame;
    moved.view = moved.view->movedBy(Point{} - group.view->corner());
}

Size FrameGroups::heading(StateHandle state, int width) const {
    if (!standIns_.contains(state))
        return metrics_.heading(state, width);
    // Larger ones could push the others beyond the coordinates that a file can have.
    constexpr int largestSide = 20'000;
    const Box& box = standIns_.at(state).in(original_).box;
    const Size own{std::min(box.w, largestSide), std::min(box.h, largestSide)};
    constexpr int roomForTitle = 200;
    return grouped_[state].children.empty() ? own : Size{std::min(own.w, roomForTitle), edit::frameTitleHeight};
}

int FrameGroups::widthTaken(StateHandle state, int width) const {
    return standIns_.contains(state) ? heading(state, width).w : metrics_.widthTaken(state, width);
}

void FrameGroups::copyPlacesBack(edit::Draft& draft) const {
    const auto boxWithin = [this](StateHandle state, StateHandle holder) {
        return edit::canvasBox(grouped_, state).movedBy(Point{} - edit::originOf(grouped_, holder));
    };
    for (const StateHandle state : original_.subtree()) {
        if (state != rootState)
            draft.state(state).view = boxWithin(state, original_[state].parent);
    }
    for (const auto& [standIn, annotation] : standIns_) {
        Box& box = edit::annotationAt(draft, annotation).box;
        const Box placed = boxWithin(standIn, annotation.holder);
        box = grouped_[standIn].children.empty() ? Box::at(placed.corner(), box.size()) : placed;
    }
    for (const TransitionHandle transition : original_.allTransitions()) {
        if (!grouped_[transition].isPinned())
            edit::unpin(draft.transition(transition));
    }
}

} // namespace stateyard::layout
