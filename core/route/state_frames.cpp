#include "core/route/state_frames.h"

#include "core/edit/state_geometry.h"

#include <set>

namespace stateyard::route {
namespace {

constexpr int cardGap = 70;
constexpr int widestCardNote = 620;

// The states whose frames an edit can change, besides those inside them.
std::set<StateHandle> touchedBy(const Machine& machine, const edit::Edit& edit) {
    std::set<StateHandle> touched;
    for (const auto& [handle, change] : edit.states) {
        touched.insert(handle);
        if (!change.before || !change.after)
            continue;
        const State& before = *change.before;
        const State& after = *change.after;
        if (before.initial == after.initial && before.children == after.children && before.kind == after.kind &&
            before.parent == after.parent)
            continue;
        // Which of them is initial may have changed.
        for (const State* version : {&before, &after}) {
            touched.insert(version->children.begin(), version->children.end());
            std::ranges::copy(resolvedStates(version->initial), std::inserter(touched, touched.end()));
        }
        const std::vector<StateHandle>& siblings = machine[machine[handle].parent].children;
        touched.insert(siblings.begin(), siblings.end());
    }
    for (const auto& [handle, change] : edit.transitions)
        touched.insert(change.after ? change.after->source : change.before.value_or(Transition{}).source);
    if (!edit.changesLookups())
        return touched;
    // A line of a heading can name the state that it waits for, which may now be written differently.
    const auto isDone = [](const EventPattern& pattern) { return std::holds_alternative<DoneEvent>(pattern); };
    for (const TransitionHandle handle : machine.allTransitions()) {
        if (std::ranges::any_of(machine[handle].patterns(), isDone))
            touched.insert(machine[handle].source);
    }
    return touched;
}

} // namespace

const StateFrame* StateFrames::find(StateHandle state) const {
    return indexOf(state) < frames_.size() && frames_[indexOf(state)] ? &*frames_[indexOf(state)] : nullptr;
}

StateHandle StateFrames::shownAs(StateHandle state) const {
    while (state != rootState && find(state) == nullptr)
        state = machine_[state].parent;
    return state == rootState ? top_ : state;
}

bool StateFrames::isStart(StateHandle state) const {
    for (StateHandle outer = state; outer != rootState;) {
        outer = machine_[outer].parent;
        if (outer != machine_[state].parent && machine_[outer].initial.empty())
            continue;
        if (const auto starts = machine_.startsOf(outer); std::ranges::find(starts, state) != starts.end())
            return true;
    }
    return false;
}

std::optional<StateFrame> StateFrames::frameOf(StateHandle handle) const {
    if (!machine_.states.has(handle))
        return std::nullopt;
    const State& state = machine_[handle];
    const StateFrame* parent = find(state.parent);
    const bool atTheRoot = state.parent == rootState && top_ == rootState;
    if (handle != top_ && !atTheRoot && (parent == nullptr || !parent->showsChildren))
        return std::nullopt;
    StateFrame frame{edit::canvasBox(machine_, handle), {}, state.parent, handle != top_ && isStart(handle)};
    if (state.use)
        frame.box = Box::at(frame.box.corner(), edit::drawnBox(machine_, metrics_, handle).size());
    if (state.hidesChildren() && handle != top_) {
        frame.isCollapsed = true;
        frame.heading = frame.box = Box::at(frame.box.corner(), metrics_.collapsed(handle));
        return frame;
    }
    frame.heading = Box::at(frame.box.corner(), {std::min(metrics_.widthTaken(handle, frame.box.w), frame.box.w),
                                                 metrics_.heading(handle, frame.box.w).h});
    frame.showsChildren = !state.children.empty();
    return frame;
}

bool StateFrames::set(StateHandle state, const std::optional<StateFrame>& frame, FrameChanges& changes) {
    frames_.resize(std::max(frames_.size(), machine_.states.extent()));
    std::optional<StateFrame>& own = frames_[indexOf(state)];
    if (own == frame)
        return false;
    changes.try_emplace(state, edit::Change<StateFrame>{own, {}}).first->second.after = frame;
    own = frame;
    return true;
}

void StateFrames::reframe(StateHandle state, FrameChanges& changes) {
    if (set(state, frameOf(state), changes) && machine_.states.has(state)) {
        for (const StateHandle child : machine_[state].children)
            reframe(child, changes);
    }
}

void StateFrames::placeCard(FrameChanges& changes) {
    if (top_ != rootState)
        return;
    const int width = metrics_.widthTaken(rootState, widestCardNote) + 2;
    const Size size{width, metrics_.heading(rootState, width).h};
    const std::vector<StateHandle>& states = machine_[rootState].children;
    Box below = states.empty() ? Box{} : (*this)[states.front()].box;
    for (const StateHandle state : states) {
        below = below.united((*this)[state].box);
        for (const TransitionHandle transition : machine_[state].transitions)
            below.y = std::min(below.y, machine_[transition].label.value_or(below.corner()).y);
    }
    for (const Annotation& annotation : machine_[rootState].annotations) {
        if (annotation.box.x < below.x + width && annotation.box.right() > below.x)
            below.y = std::min(below.y, annotation.box.y);
    }
    const Box card = Box::at({below.x, below.y - cardGap - size.h}, size);
    set(rootState, StateFrame{card, card}, changes);
}

FrameChanges StateFrames::frameAll() {
    FrameChanges changes;
    for (const StateHandle state : top_ == rootState ? machine_[rootState].children : std::vector{top_})
        reframe(state, changes);
    placeCard(changes);
    return changes;
}

FrameChanges StateFrames::follow(const edit::Edit& edit, CardPlacement card) {
    std::vector<std::pair<int, StateHandle>> outermostFirst;
    for (const StateHandle state : touchedBy(machine_, edit)) {
        if (state != rootState)
            outermostFirst.emplace_back(machine_.states.has(state) ? machine_.depth(state) : 0, state);
    }
    // Moving a state that is not on show moves those inside it that are.
    if (top_ != rootState)
        outermostFirst.emplace_back(0, top_);
    std::ranges::sort(outermostFirst);
    FrameChanges changes;
    for (const auto& [depth, state] : outermostFirst)
        reframe(state, changes);
    if (card == CardPlacement::Follows)
        placeCard(changes);
    return changes;
}

} // namespace stateyard::route
