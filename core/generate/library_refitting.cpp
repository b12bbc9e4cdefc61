// Fits what was read from a save to the machine as it is now.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view refittingLibrary = R"dialect(
static String named(string kind, string name) { return concat(kind, " '", name, "'"); }

static void noteChange(SaveReading& reading, String change) {
    if (!reading.isQuiet)
        appendChange(reading.changes, change);
}

static void noteMisfit(SaveReading& reading, const SavedValue& saved, const SavedValue& now) {
    noteChange(reading, concat(reading.subject, " cannot be ", shown(saved), " any more, and is ", shown(now)));
}

static String shown(const SavedValue& saved) {
    if (saved.kind >= ValueKind::Words)
        return concat("'", saved.text, "'");
    return saved.kind == ValueKind::Flag ? concat(saved.number != 0 ? "true" : "false") : numberAsText(saved.number);
}

static bool fitFlag(SaveReading& reading, const SavedValue& saved, bool now) {
    if (saved.kind == ValueKind::Flag)
        return saved.number != 0;
    noteMisfit(reading, saved, new SavedValue{"", ValueKind::Flag, now ? 1.0 : 0.0, ""});
    return now;
}

static double fitNumber(SaveReading& reading, const SavedValue& saved, bool isWhole, double now, double low, double high) {
    bool isUsable = (saved.kind == ValueKind::Whole || saved.kind == ValueKind::Real) && isFinite(saved.number);
    if (isWhole)
        isUsable = isUsable && saved.number == floorOf(saved.number) && isInt(saved.number);
    double fitted = isUsable ? smaller(larger(saved.number, low), high) : now;
    if (!isUsable || fitted != saved.number)
        noteMisfit(reading, saved, new SavedValue{"", ValueKind::Real, fitted, ""});
    return fitted;
}

static string fitText(SaveReading& reading, const SavedValue& saved, bool isAllowed, string now) {
    if (saved.kind >= ValueKind::Words && isAllowed)
        return saved.text;
    noteMisfit(reading, saved, new SavedValue{"", ValueKind::Words, 0.0, now});
    return now;
}

// State::Root if there is none.
static State findState(string identity) {
    for (int state = 1; state < lengthOf(stateTable); ++state) {
        if (isSame(identityOf(cast<State>(state)), identity))
            return cast<State>(state);
    }
    return State::Root;
}

static State gatheredInside(SaveReading& reading, State state) {
    for (int lane = laneOf(state); lane < laneAfter(state); ++lane) {
        if (holds(state, reading.lanes[lane]))
            return childHolding(state, reading.lanes[lane]);
    }
    return State::Root;
}

// With its ancestors. False if it excludes a state that is there already.
static bool gatherState(SaveReading& reading, State state) {
    State known = state;
    while (!isWithin(known, reading.lanes[laneOf(known)]))
        known = parentOf(known);
    if (known != state && shapeOf(known) == StateShape::Compound && gatheredInside(reading, known) != State::Root)
        return false;
    for (; state != known; state = parentOf(state)) {
        if (reading.lanes[laneOf(state)] < state)
            reading.lanes[laneOf(state)] = state;
    }
    return true;
}

static void gatherStarts(SaveReading& reading, State state) {
    for (int position = 0; startOf(state, position) != State::Root; ++position) {
        if (isHistory(startOf(state, position)))
            gatherStarts(reading, startOf(state, position));
        else
            gatherState(reading, startOf(state, position));
    }
}

static void gatherMissing(SaveReading& reading, State state) {
    if (!hasChildren(state))
        return;
    if (gatheredInside(reading, state) == State::Root)
        gatherStarts(reading, state);
    if (shapeOf(state) == StateShape::Compound) {
        gatherMissing(reading, gatheredInside(reading, state));
        return;
    }
    for (State region = nextChild(state, state); region != State::Root; region = nextChild(state, region)) {
        gatherState(reading, region);
        gatherMissing(reading, region);
    }
}

// Each chain gives its innermost state that is still inside `top`.
static void gatherChains(SaveReading& reading, State top, String aside) {
    for (int lane = 0; lane < laneCount; ++lane)
        reading.lanes[lane] = lane == laneOf(top) ? top : State::Root;
    for (long chains = readCount(reading); chains > 0 && reading.isSound; --chains) {
        State survivor = top;
        string innermost = "";
        bool isIntact = true;
        long links = readCount(reading);
        for (long link = 0; link < links && reading.isSound; ++link) {
            string identity = readText(reading);
            State found = survivor == top ? findState(identity) : survivor;
            if (holds(top, found) && !isHistory(found))
                survivor = found;
            if (link == 0) {
                innermost = identity;
                isIntact = survivor != top;
            }
        }
        if (!gatherState(reading, survivor)) {
            noteChange(reading, concat(named("state", innermost), aside, " can no longer be active together with the others"));
        } else if (!isIntact) {
            String fresh = survivor == State::Root ? concat("the machine") : named("state", nameOf(survivor));
            noteChange(reading, concat(named("state", innermost), aside, " is gone, so ", fresh, " starts afresh"));
        }
    }
}

void readStates(SaveReading& reading) {
    gatherChains(reading, State::Root, "");
    gatherMissing(reading, State::Root);
    for (int lane = 0; lane < laneCount; ++lane)
        active_[lane] = reading.lanes[lane];
    status_ = isDone(State::Root) ? RunStatus::Finished : RunStatus::Running;
}

void readFinalLeaves(SaveReading& reading) {
    for (int lane = 0; lane < laneCount; ++lane)
        reading.lanes[lane] = active_[lane];
    for (long left = readCount(reading); left > 0 && reading.isSound; --left) {
        State known = findState(readText(reading));
        if (reading.lanes[laneOf(known)] == known)
            reading.lanes[laneOf(known)] = State::Root;
    }
    for (int lane = 0; lane < laneCount; ++lane) {
        if (shapeOf(reading.lanes[lane]) == StateShape::Final)
            noteChange(reading, concat(named("state", nameOf(reading.lanes[lane])), " is final now, but no done event is raised for it"));
    }
}

void readHistory(SaveReading& reading) {
    string identity = readText(reading);
#if history
    State history = findState(identity);
    if (isStarted() && isHistory(history)) {
        State parent = parentOf(history);
        int slot = slotOf(history);
        gatherChains(reading, parent, concat(", which ", named("history state", nameOf(history)), " remembered,"));
        if (gatheredInside(reading, parent) == State::Root || remembered_[slot] != State::Root)
            return;
        gatherMissing(reading, parent);
        remembered_[slot] = gatheredInside(reading, parent);
        for (int lane = laneOf(parent); shapeOf(history) == StateShape::DeepHistory && lane < laneAfter(parent); ++lane)
            remembered_[slot++] = reading.lanes[lane];
        return;
    }
#end
    if (isStarted())
        noteChange(reading, concat(named("history state", identity), " is gone"));
    skipChains(reading);
}

static int findTimer(string identity) {
    int timer = timerCount - 1;
    while (timer > 0 && !isSame(timerTable[timer].identity, identity))
        --timer;
    return timer;
}

void readTimer(SaveReading& reading, long left) {
    string identity = readText(reading);
#if agenda
    string trigger = readText(reading);
    long period = readTime(reading);
    int timer = findTimer(identity);
    if (reading.mostLeft[timer] >= 0) {
        bool isUnchanged = isSame(timerTable[timer].trigger, trigger) && timerTable[timer].repeats == (period > 0);
        if (isUnchanged)
            addEntry(cast<TimerId>(timer), left, period);
        reading.mostLeft[timer] = isUnchanged ? -1 : left;
        return;
    }
#else
    readText(reading);
    readTime(reading);
#end
    if (isStarted())
        noteChange(reading, concat(named("timer", identity), " is gone, or its state is not active"));
}

void readDelayed(SaveReading& reading, long left) {
#if delayed
    int cancelId = readFlag(reading) ? larger(positionIn(cancelTable, 1, readText(reading)), 0) : 0;
#else
    if (readFlag(reading))
        readText(reading);
#end
    string name = readText(reading);
    int known = positionIn(eventTable, 1, name);
#if delayed
    if (isStarted() && known > 0 && hasRoomForDelayed()) {
        addDelayed(readFields(reading, messageFor(cast<Event>(known)), name), left, cast<CancelId>(cancelId));
        return;
    }
#end
    string why = known > 0 ? "has no room for it" : "no longer knows it";
    if (isStarted())
        noteChange(reading, concat(named("delayed event", name), " is dropped: the machine ", why));
    skipValues(reading);
}

static Message readFields(SaveReading& reading, Message message, string name) {
    for (long left = readCount(reading); left > 0 && reading.isSound; --left) {
        SavedValue saved = readValue(reading);
        reading.subject = concat(named("field", saved.name), " of ", named("delayed event", name));
        message = placeField(reading, saved, message);
    }
    return message;
}

void readLastEvent(SaveReading& reading) {
#if lastEvent
    string name = readText(reading);
    // What the machine has already acted on is no loss.
    reading.isQuiet = true;
    lastEvent_ = readFields(reading, messageFor(name), name);
    reading.isQuiet = false;
#if eventName
    if (!fits(lastEvent_.eventName))
        lastEvent_.eventName = "";
#end
#else
    readText(reading);
    skipValues(reading);
#end
}

void startNewTimers(SaveReading& reading) {
    inCall;
    resetCall();
    for (int timer = 1; timer < timerCount; ++timer) {
        if (reading.mostLeft[timer] >= 0)
            restartTimer(cast<TimerId>(timer), reading.mostLeft[timer]);
    }
    finishCall();
}
)dialect";

} // namespace stateyard::codegen
