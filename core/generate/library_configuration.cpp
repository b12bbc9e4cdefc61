// The parts of leaving and entering states that can be known only as a generated machine runs: conflicts between
// regions, and what history states stand for.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view configurationLibrary = R"dialect(
enum StateShape : byte { Leaf, Final, Compound, Parallel, History, DeepHistory }

// States are in document order, so those inside one follow it, up to its last.
// There is a lane for each leaf that can be active at once, which holds the deepest active state in it.
record StateRow {
    State parent;
    State last;
    StateShape shape;
    int lane;
    int lanes;
    string path;
    string identity; // empty if it is the path
}

// The domain is the innermost state that the transition does not leave.
record PickedArrow {
    TransitionId transition;
    State source;
    State domain;
    bool hasTargets;
}

static State parentOf(State state) { return stateTable[cast<int>(state)].parent; }

static StateShape shapeOf(State state) { return stateTable[cast<int>(state)].shape; }

static int laneOf(State state) { return stateTable[cast<int>(state)].lane; }

static int laneAfter(State state) { return laneOf(state) + stateTable[cast<int>(state)].lanes; }

static bool isHistory(State state) { return shapeOf(state) >= StateShape::History; }

static bool hasChildren(State state) { return shapeOf(state) == StateShape::Compound || shapeOf(state) == StateShape::Parallel; }

static bool isWithin(State outer, State inner) { return outer <= inner && inner <= stateTable[cast<int>(outer)].last; }

static bool holds(State outer, State inner) { return outer != inner && isWithin(outer, inner); }

static State childHolding(State parent, State inner) {
    while (parentOf(inner) != parent)
        inner = parentOf(inner);
    return inner;
}

// The first child if `before` is the parent itself, and State::Root after the last. History states do not count.
static State nextChild(State parent, State before) {
    int next = 1 + cast<int>(before == parent ? parent : stateTable[cast<int>(before)].last);
    while (next < lengthOf(stateTable) && next <= cast<int>(stateTable[cast<int>(parent)].last)) {
        if (!isHistory(cast<State>(next)))
            return cast<State>(next);
        ++next;
    }
    return State::Root;
}

bool isDone(State state) const {
    if (shapeOf(state) != StateShape::Parallel) {
        State deepest = active_[laneOf(state)];
        return shapeOf(deepest) == StateShape::Final && parentOf(deepest) == state;
    }
    for (State region = nextChild(state, state); region != State::Root; region = nextChild(state, region)) {
        if (!isDone(region))
            return false;
    }
    return true;
}

void addPick(TransitionId transition) {
    if (transition == TransitionId::Nothing)
        return;
    PickedArrow picked = pickOf(transition);
    bool isShared = stateTable[cast<int>(picked.source)].lanes > 1;
    for (int position = 0; isShared && position < call_->pickCount; ++position) {
        if (call_->picks[position].transition == transition)
            return;
    }
    call_->picks[call_->pickCount++] = picked;
}

// Two transitions conflict if the domain of one holds that of the other. The later wins only from inside the source.
void removeConflicts() {
    int kept = 0;
    for (int next = 0; next < call_->pickCount; ++next) {
        PickedArrow picked = call_->picks[next];
        int firstRival = kept;
        bool loses = false;
        for (int earlier = kept - 1; picked.hasTargets && !loses && earlier >= 0; --earlier) {
            PickedArrow other = call_->picks[earlier];
            if (!other.hasTargets)
                continue;
            if (!isWithin(other.domain, picked.domain) && !isWithin(picked.domain, other.domain))
                break;
            firstRival = earlier;
            loses = !holds(other.source, picked.source);
        }
        if (loses)
            continue;
        int keptBefore = kept;
        kept = firstRival;
        for (int earlier = firstRival; earlier < keptBefore; ++earlier) {
            if (!call_->picks[earlier].hasTargets)
                call_->picks[kept++] = call_->picks[earlier];
        }
        call_->picks[kept++] = picked;
    }
    call_->pickCount = kept;
}

void takePicks() {
    if (!countStep() || call_->pickCount == 0)
        return;
    call_->hasTaken = true;
    if (call_->pickCount > 1)
        removeConflicts();
    for (int position = call_->pickCount - 1; position >= 0; --position) {
        if (call_->picks[position].hasTargets)
            leaveInside(call_->picks[position].domain);
    }
    for (int position = 0; position < call_->pickCount; ++position)
        runAction(call_->picks[position].transition);
    for (int position = 0; position < call_->pickCount; ++position)
        reachTargets(call_->picks[position].transition, call_->picks[position].domain);
}

void rememberLeaves(int slot, State parent) {
    for (int lane = laneOf(parent); lane < laneAfter(parent); ++lane)
        remembered_[slot++] = active_[lane];
}

void clearGoals(State state) {
    for (int lane = laneOf(state); lane < laneAfter(state); ++lane)
        call_->goals[lane] = State::Root;
}

// A history state is resolved when its parent is entered, unless that parent is never left.
void aimAt(State target, State domain) {
    if (!isHistory(target) || holds(domain, parentOf(target)))
        call_->goals[laneOf(target)] = target;
    else
        aimAtRemembered(target, domain);
}

void aimAtStarts(State state, State domain) {
    for (int position = 0; startOf(state, position) != State::Root; ++position)
        aimAt(startOf(state, position), domain);
}

void aimAtRemembered(State history, State domain) {
    State parent = parentOf(history);
    int slot = slotOf(history);
    if (remembered_[slot] == State::Root) {
        aimAtStarts(history, domain);
    } else if (shapeOf(history) == StateShape::DeepHistory) {
        for (int lane = laneOf(parent); lane < laneAfter(parent); ++lane)
            call_->goals[lane] = remembered_[slot++];
    } else if (shapeOf(parent) == StateShape::Compound) {
        aimAt(remembered_[slot], domain);
    } else {
        for (State region = nextChild(parent, parent); region != State::Root; region = nextChild(parent, region))
            aimAt(region, domain);
    }
}

// The innermost compound state, from this one outward, that holds all the goals.
State domainOfGoals(State domain) const {
    for (int lane = 0; lane < laneCount; ++lane) {
        State goal = call_->goals[lane];
        while (goal != State::Root && domain != State::Root && (shapeOf(domain) != StateShape::Compound || !holds(domain, goal)))
            domain = parentOf(domain);
    }
    return domain;
}

State goalInside(State state) const {
    for (int lane = laneOf(state); lane < laneAfter(state); ++lane) {
        if (holds(state, call_->goals[lane]))
            return call_->goals[lane];
    }
    return State::Root;
}

void reachGoalsInside(State state) {
    if (!hasChildren(state))
        return;
    if (goalInside(state) == State::Root) {
        runInitial(state);
        for (int position = 0; startOf(state, position) != State::Root; ++position)
            call_->goals[laneOf(startOf(state, position))] = startOf(state, position);
    }
    State goal = goalInside(state);
    if (isHistory(goal) && parentOf(goal) == state) {
        if (remembered_[slotOf(goal)] == State::Root)
            runInitial(goal);
        call_->goals[laneOf(state)] = State::Root;
        aimAtRemembered(goal, state);
    }
    bool isCompound = shapeOf(state) == StateShape::Compound;
    State child = isCompound ? childHolding(state, goalInside(state)) : nextChild(state, state);
    for (; child != State::Root; child = isCompound ? State::Root : nextChild(state, child)) {
        activate(child);
        reachGoalsInside(child);
    }
}

void reachRemembered(State history) {
    clearGoals(parentOf(history));
    call_->goals[laneOf(history)] = history;
    reachGoalsInside(parentOf(history));
}
)dialect";

} // namespace stateyard::codegen
