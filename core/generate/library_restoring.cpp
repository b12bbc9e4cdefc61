// How a generated machine reads a save.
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
class SaveReading {
    Bytes bytes;
    long at;
    long end;
    bool isSound;
    bool isQuiet;
    String machine;
    long sharedParts; // besides variables
    long sharedVariables;
    long lostParts;
    Changes changes = new Changes{};
    String subject; // of the value being placed
    State lanes[laneCount]; // the states gathered so far
    long mostLeft[timerCount]; // for the timers yet to start; otherwise -1 #if agenda
}

// Takes the place of start(), runs no entry code, and is safe with any bytes. After an error nothing has changed.
public Restored restore(const Bytes& bytes) {
    if (call_ != nullptr)
        return refusal("an instance cannot be restored from one of its own callbacks");
    SaveReading reading = new SaveReading{};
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
        return refusal(concat("the save is of version ", numberAsText(cast<double>(version)), ", which needs a later Stateyard"));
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
    long unshared = reading.lostParts + variable_count - reading.sharedVariables;
    if (!is_own_name(reading.machine) && unshared > 0 && unshared >= reading.sharedParts + reading.sharedVariables) {
        rollBack(before);
        return refusal(concat("the save is of another machine, called '", reading.machine, "'"));
    }
    startNewTimers(reading); #if agenda
    return new Restored{"", reading.changes};
}

static Restored refusal(String error) { return new Restored{error, new Changes{}}; }

static String numberAsText(double number) {
    LogBuffer digits = new LogBuffer{};
    digits.clear();
    digits.addNumber(number);
    return digits.copy();
}

static bool expectThat(SaveReading& reading, bool isSo) {
    reading.isSound = reading.isSound && isSo;
    return reading.isSound;
}

static ulong readBits(SaveReading& reading, int count) {
    ulong bits = 0;
    if (!expectThat(reading, count <= reading.end - reading.at))
        return bits;
    for (int position = 0; position < count; ++position)
        bits |= cast<ulong>(byteAt(reading.bytes, reading.at++)) << (8 * position);
    return bits;
}

static long readCount(SaveReading& reading) { return cast<long>(readBits(reading, 4)); }

static bool readFlag(SaveReading& reading) {
    ulong flag = readBits(reading, 1);
    return expectThat(reading, flag <= 1) && flag == 1;
}

static long readTime(SaveReading& reading) {
    ulong time = readBits(reading, 8);
    return expectThat(reading, (time >> 63) == 0) ? cast<long>(time) : 0;
}

static string readText(SaveReading& reading) {
    long count = readCount(reading);
    if (!expectThat(reading, count <= reading.end - reading.at))
        return "";
    reading.at += count;
    return textAt(reading.bytes, reading.at - count, count);
}

static SavedValue readValue(SaveReading& reading) {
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

static void skipChains(SaveReading& reading) {
    for (long chains = readCount(reading); chains > 0 && reading.isSound; --chains) {
        for (long links = readCount(reading); links > 0 && reading.isSound; --links)
            readText(reading);
    }
}

static void skipValues(SaveReading& reading) {
    for (long left = readCount(reading); left > 0 && reading.isSound; --left)
        readValue(reading);
}

static void count_part(SaveReading& reading, bool isShared) {
    reading.sharedParts += isShared ? 1 : 0;
    reading.lostParts += isShared ? 0 : 1;
}

static void count_shared_states(SaveReading& reading) {
    readFlag(reading);
    for (long chains = readCount(reading); chains > 0 && reading.isSound; --chains) {
        for (long links = readCount(reading); links > 0 && reading.isSound; --links)
            count_part(reading, findState(readText(reading)) != State::Root);
    }
}

void readParts(SaveReading& reading) {
    reading.machine = readText(reading);
    if (!is_own_name(reading.machine))
        noteChange(reading, concat("the save is of ", named("a machine called", reading.machine)));
    long leavesAt = reading.at;
    count_shared_states(reading);
    reading.at = leavesAt;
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
    for (long left = readCount(reading); left > 0 && reading.isSound; --left) {
        string identity = readText(reading);
#if agenda
        reading.mostLeft[findTimer(identity)] = -1;
        count_part(reading, findTimer(identity) > 0 || findState(identity) != State::Root);
#else
        count_part(reading, findState(identity) != State::Root);
#end
    }
    if (readFlag(reading))
        readLastEvent(reading);
}
)dialect";

} // namespace stateyard::codegen
