// How a generated machine reads a save, and fits it to a machine that may have been edited since.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view readingLibrary = R"dialect(
record SavedValue {
    string name;
    ValueKind kind;
    double number;
    string text;
}

// A save that is being read. After the first thing that is wrong, it gives only zeros.
class Reading {
    Bytes bytes;
    long at;
    long end;
    bool isSound;
    bool isQuiet;
    Changes changes = new Changes{};
    String subject; // of the value being placed
    State lanes[laneCount]; // the states gathered so far
    long mostLeft[timerCount]; // for the timers yet to start; otherwise -1 #if agenda
}

// Takes the place of start(), runs no entry code, and is safe with any bytes. After an error nothing has changed.
public Restored restore(const Bytes& bytes) {
    if (call_ != nullptr)
        return refusal("an instance cannot be restored from one of its own callbacks");
    Reading reading = new Reading{};
    reading.bytes = bytes;
    reading.end = sizeOf(bytes);
    reading.isSound = true;
    if (readCount(reading) != saveMagic)
        return refusal("this is no Stateyard save");
    long bodySize = reading.end < 12 ? 4 : reading.end - 8;
    reading.at = bodySize;
    if (readBits(reading, 8) != hashOf(bytes, bodySize))
        return refusal("the save is damaged or cut short: its checksum is wrong");
    reading.at = 4;
    reading.end = bodySize;
    long version = readCount(reading);
    if (version > saveVersion)
        return refusal(concat("the save is of version ", spell(cast<double>(version)), ", which needs a later Stateyard"));
    Snapshot before = new Snapshot{};
    takeSnapshot(before);
    rollBack(new Snapshot{});
    random_ = before.random_; #if random
    readParts(reading);
    readFinalLeaves(reading);
    if (version != saveVersion || !reading.isSound || reading.at != reading.end) {
        rollBack(before);
        return refusal("the save is damaged: its parts do not follow the format");
    }
    startNewTimers(reading); #if agenda
    return new Restored{"", reading.changes};
}

static Restored refusal(String error) { return new Restored{error, new Changes{}}; }

static String spell(double number) {
    LogBuffer digits = new LogBuffer{};
    digits.clear();
    digits.addNumber(number);
    return digits.copy();
}

static bool expectThat(Reading& reading, bool isSo) {
    reading.isSound = reading.isSound && isSo;
    return reading.isSound;
}

static ulong readBits(Reading& reading, int count) {
    ulong bits = 0;
    if (!expectThat(reading, count <= reading.end - reading.at))
        return bits;
    for (int position = 0; position < count; ++position)
        bits |= cast<ulong>(byteAt(reading.bytes, reading.at++)) << (8 * position);
    return bits;
}

static long readCount(Reading& reading) { return cast<long>(readBits(reading, 4)); }

static bool readFlag(Reading& reading) {
    ulong flag = readBits(reading, 1);
    return expectThat(reading, flag <= 1) && flag == 1;
}

static long readTime(Reading& reading) {
    ulong time = readBits(reading, 8);
    return expectThat(reading, (time >> 63) == 0) ? cast<long>(time) : 0;
}

static string readText(Reading& reading) {
    long count = readCount(reading);
    if (!expectThat(reading, count <= reading.end - reading.at))
        return "";
    reading.at += count;
    return textAt(reading.bytes, reading.at - count, count);
}

static SavedValue readValue(Reading& reading) {
    string name = readText(reading);
    ValueKind kind = cast<ValueKind>(readBits(reading, 1));
    if (kind == ValueKind::Flag)
        return new SavedValue{name, kind, readFlag(reading) ? 1.0 : 0.0, ""};
    if (kind == ValueKind::Whole)
        return new SavedValue{name, kind, cast<double>(wrapping(cast<int>(readCount(reading)))), ""};
    if (kind == ValueKind::Real)
        return new SavedValue{name, kind, numberOf(readBits(reading, 8)), ""};
    expectThat(reading, kind <= ValueKind::Choice);
    return new SavedValue{name, kind, 0.0, readText(reading)};
}

static void skipChains(Reading& reading) {
    for (long chains = readCount(reading); chains > 0 && reading.isSound; --chains) {
        for (long links = readCount(reading); links > 0 && reading.isSound; --links)
            readText(reading);
    }
}

static void skipValues(Reading& reading) {
    for (long left = readCount(reading); left > 0 && reading.isSound; --left)
        readValue(reading);
}

void readParts(Reading& reading) {
    string machine = readText(reading);
    if (!isSame(machine, machineName()))
        noteChange(reading, concat("the save is of ", named("a machine called", machine)));
    if (readFlag(reading))
        readStates(reading);
    else
        skipChains(reading);
    for (long left = readCount(reading); left > 0 && reading.isSound; --left)
        readHistory(reading);
    for (long left = readCount(reading); left > 0 && reading.isSound; --left)
        placeVariable(reading, readValue(reading));
    if (readFlag(reading))
        random_ = readBits(reading, 8); #if random
        readBits(reading, 8); #if !random
#if agenda
    for (int timer = 1; timer < timerCount; ++timer)
        reading.mostLeft[timer] = isActive(timerTable[timer].state) ? longMax : -1;
    reading.mostLeft[0] = -1;
#end
    for (long left = readCount(reading); left > 0 && reading.isSound; --left) {
        long time = readTime(reading);
        if (readFlag(reading))
            readTimer(reading, time);
        else
            readDelayed(reading, time);
    }
    for (long left = readCount(reading); left > 0 && reading.isSound; --left)
        reading.mostLeft[findTimer(readText(reading))] = -1; #if agenda
        readText(reading); #if !agenda
    if (readFlag(reading))
        readLastEvent(reading);
}
)dialect";

const std::string_view refittingLibrary = R"dialect(
static String named(string kind, string name) { return concat(kind, " '", name, "'"); }

static void noteChange(Reading& reading, String change) {
    if (!reading.isQuiet)
        appendChange(reading.changes, change);
}

static void noteMisfit(Reading& reading, const SavedValue& saved, const SavedValue& now) {
    noteChange(reading, concat(reading.subject, " cannot be ", shown(saved), " any more, and is ", shown(now)));
}

static String shown(const SavedValue& saved) {
    if (saved.kind >= ValueKind::Words)
        return concat("'", saved.text, "'");
    return saved.kind == ValueKind::Flag ? concat(saved.number != 0 ? "true" : "false") : spell(saved.number);
}

static bool fitFlag(Reading& reading, const SavedValue& saved, bool now) {
    if (saved.kind == ValueKind::Flag)
        return saved.number != 0;
    noteMisfit(reading, saved, new SavedValue{"", ValueKind::Flag, now ? 1.0 : 0.0, ""});
    return now;
}

static double fitNumber(Reading& reading, const SavedValue& saved, bool isWhole, double now, double low, double high) {
    bool isUsable = (saved.kind == ValueKind::Whole || saved.kind == ValueKind::Real) && isFinite(saved.number);
    if (isWhole)
        isUsable = isUsable && saved.number == floorOf(saved.number) && isInt(saved.number);
    double fitted = isUsable ? smaller(larger(saved.number, low), high) : now;
    if (!isUsable || fitted != saved.number)
        noteMisfit(reading, saved, new SavedValue{"", ValueKind::Real, fitted, ""});
    return fitted;
}

static string fitText(Reading& reading, const SavedValue& saved, bool isAllowed, string now) {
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

static State gatheredInside(Reading& reading, State state) {
    for (int lane = laneOf(state); lane < laneAfter(state); ++lane) {
        if (holds(state, reading.lanes[lane]))
            return childHolding(state, reading.lanes[lane]);
    }
    return State::Root;
}

// With its ancestors. False if it excludes a state that is there already.
static bool gather(Reading& reading, State state) {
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

static void gatherStarts(Reading& reading, State state) {
    for (int position = 0; startOf(state, position) != State::Root; ++position) {
        if (isHistory(startOf(state, position)))
            gatherStarts(reading, startOf(state, position));
        else
            gather(reading, startOf(state, position));
    }
}

static void gatherMissing(Reading& reading, State state) {
    if (!hasChildren(state))
        return;
    if (gatheredInside(reading, state) == State::Root)
        gatherStarts(reading, state);
    if (shapeOf(state) == StateShape::Compound) {
        gatherMissing(reading, gatheredInside(reading, state));
        return;
    }
    for (State region = nextChild(state, state); region != State::Root; region = nextChild(state, region)) {
        gather(reading, region);
        gatherMissing(reading, region);
    }
}

// Each chain gives its innermost state that is still inside `top`.
static void gatherChains(Reading& reading, State top, String aside) {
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
        if (!gather(reading, survivor)) {
            noteChange(reading, concat(named("state", innermost), aside, " can no longer be active together with the others"));
        } else if (!isIntact) {
            String fresh = survivor == State::Root ? concat("the machine") : named("state", nameOf(survivor));
            noteChange(reading, concat(named("state", innermost), aside, " is gone, so ", fresh, " starts afresh"));
        }
    }
}

void readStates(Reading& reading) {
    gatherChains(reading, State::Root, "");
    gatherMissing(reading, State::Root);
    for (int lane = 0; lane < laneCount; ++lane)
        active_[lane] = reading.lanes[lane];
    status_ = isDone(State::Root) ? RunStatus::Finished : RunStatus::Running;
}

void readFinalLeaves(Reading& reading) {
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

void readHistory(Reading& reading) {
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

void readTimer(Reading& reading, long left) {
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

void readDelayed(Reading& reading, long left) {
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

static Message readFields(Reading& reading, Message message, string name) {
    for (long left = readCount(reading); left > 0 && reading.isSound; --left) {
        SavedValue saved = readValue(reading);
        reading.subject = concat(named("field", saved.name), " of ", named("delayed event", name));
        message = placeField(reading, saved, message);
    }
    return message;
}

void readLastEvent(Reading& reading) {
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

void startNewTimers(Reading& reading) {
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
