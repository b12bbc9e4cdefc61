// How a generated machine writes the save that docs/saved-games.md describes.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view savingLibrary = R"dialect(
constant int saveMagic = 0x44595453; // "STYD"

constant int saveVersion = 1;

enum ValueKind : byte { Flag, Whole, Real, Words, Choice }

// Portable: it fits later versions of the machine, and Stateyard's runtime. Empty in the middle of a call.
public Bytes save() const {
    Buffer bytes = new Buffer{};
    if (call_ != nullptr)
        return bytesOf(bytes);
    writeInt(bytes, saveMagic);
    writeInt(bytes, saveVersion);
    writeFlag(bytes, isStarted());
    writeInt(bytes, activeLeafCount());
    for (int lane = 0; lane < laneCount; ++lane)
        writeChain(bytes, active_[lane]);
    writeHistories(bytes); #if history
    writeInt(bytes, 0); #if !history
    writeVariables(bytes);
    writeFlag(bytes, false); #if !random
    writeFlag(bytes, true); #if random
    writeBits(bytes, random_, 8); #if random
#if agenda
    writeAgenda(bytes);
    writeSpentTimers(bytes);
#else
    writeInt(bytes, 0);
    writeInt(bytes, 0);
#end
    writeFlag(bytes, false); #if !lastEvent
    writeFlag(bytes, true); #if lastEvent
    writeMessage(bytes, lastEvent_); #if lastEvent
    Bytes body = bytesOf(bytes);
    writeBits(bytes, hashOf(body, sizeOf(body)), 8);
    return bytesOf(bytes);
}

// FNV-1a.
static ulong hashOf(const Bytes& bytes, long count) {
    ulong hash = 0xCBF29CE484222325;
    for (long at = 0; at < count; ++at)
        hash = wrapping((hash ^ byteAt(bytes, at)) * 0x100000001B3);
    return hash;
}

static string identityOf(State state) {
    string identity = stateTable[cast<int>(state)].identity;
    return isSame(identity, "") ? nameOf(state) : identity;
}

static void writeBits(Buffer& bytes, ulong bits, int count) {
    for (int position = 0; position < count; ++position)
        appendByte(bytes, cast<byte>((bits >> (8 * position)) & 255));
}

static void writeInt(Buffer& bytes, int number) { writeBits(bytes, wrapping(cast<ulong>(number)), 4); }

static void writeFlag(Buffer& bytes, bool flag) { appendByte(bytes, cast<byte>(flag ? 1 : 0)); }

static void writeText(Buffer& bytes, string text) {
    writeInt(bytes, byteCountOf(text));
    appendText(bytes, text);
}

static void writeName(Buffer& bytes, string name, ValueKind kind) {
    writeText(bytes, name);
    appendByte(bytes, cast<byte>(kind));
}

static void writeNamedFlag(Buffer& bytes, string name, bool flag) {
    writeName(bytes, name, ValueKind::Flag);
    writeFlag(bytes, flag);
}

static void writeNamedInt(Buffer& bytes, string name, int number) {
    writeName(bytes, name, ValueKind::Whole);
    writeInt(bytes, number);
}

static void writeNamedFloat(Buffer& bytes, string name, double number) {
    writeName(bytes, name, ValueKind::Real);
    writeBits(bytes, bitsOf(number), 8);
}

static void writeNamedText(Buffer& bytes, string name, string text) {
    writeName(bytes, name, ValueKind::Words);
    writeText(bytes, text);
}

static void writeNamedChoice(Buffer& bytes, string name, string choice) {
    writeName(bytes, name, ValueKind::Choice);
    writeText(bytes, choice);
}

// Nothing for an empty lane.
static void writeChain(Buffer& bytes, State innermost) {
    int count = 0;
    for (State state = innermost; state != State::Root; state = parentOf(state))
        ++count;
    if (count > 0)
        writeInt(bytes, count);
    for (State state = innermost; state != State::Root; state = parentOf(state))
        writeText(bytes, identityOf(state));
}

void writeHistories(Buffer& bytes) const {
    int count = 0;
    for (int position = 0; position < lengthOf(historyTable); ++position)
        count += remembered_[slotOf(historyTable[position])] == State::Root ? 0 : 1;
    writeInt(bytes, count);
    for (int position = 0; position < lengthOf(historyTable); ++position) {
        State history = historyTable[position];
        int first = slotOf(history);
        int end = position + 1 < lengthOf(historyTable) ? slotOf(historyTable[position + 1]) : slotCount;
        int chains = 0;
        for (int slot = first; slot < end; ++slot)
            chains += remembered_[slot] == State::Root ? 0 : 1;
        if (chains == 0)
            continue;
        writeText(bytes, identityOf(history));
        writeInt(bytes, chains);
        for (int slot = first; slot < end; ++slot)
            writeChain(bytes, remembered_[slot]);
    }
}

void writeMessage(Buffer& bytes, const Message& message) const {
    writeText(bytes, nameIn(message));
    writeFields(bytes, message);
}

void writeAgenda(Buffer& bytes) const {
    writeInt(bytes, agendaCount_);
    for (int position = 0; position < agendaCount_; ++position) {
        Entry entry = agenda_[position];
        writeBits(bytes, cast<ulong>(entry.left), 8);
        writeFlag(bytes, entry.timer != TimerId::Nothing);
#if delayed
        if (entry.timer == TimerId::Nothing) {
            writeFlag(bytes, entry.cancelId != CancelId::Nothing);
            if (entry.cancelId != CancelId::Nothing)
                writeText(bytes, cancelTable[cast<int>(entry.cancelId)]);
            writeMessage(bytes, entry.message);
            continue;
        }
#end
        writeText(bytes, timerTable[cast<int>(entry.timer)].identity);
        writeText(bytes, timerTable[cast<int>(entry.timer)].trigger);
        writeBits(bytes, cast<ulong>(entry.period), 8);
    }
}

bool isSpent(int timer) const { return isActive(timerTable[timer].state) && findEntry(cast<TimerId>(timer)) < 0; }

void writeSpentTimers(Buffer& bytes) const {
    int count = 0;
    for (int timer = 1; timer < timerCount; ++timer)
        count += isSpent(timer) ? 1 : 0;
    writeInt(bytes, count);
    for (int timer = 1; timer < timerCount; ++timer) {
        if (isSpent(timer))
            writeText(bytes, timerTable[timer].identity);
    }
}
)dialect";

} // namespace stateyard::codegen
