// How a generated machine writes the save that docs/saved-games.md describes.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view savingLibrary = R"dialect(
constant int saveMagic = 0x44595453; // "STYD"

constant int saveVersion = 1;

enum ValueKind : byte { Flag, Whole, Real, Words, Choice }

// Portable: it fits later versions of the machine, and Stateyard's runtime. In the middle of a call it is a fault.
public Bytes save() const {
    SaveBuffer bytes = new SaveBuffer{};
    if (call_ != nullptr && !call_->isRefusingSave) {
        call_->isRefusingSave = true;
        tellHost(new Fault{FaultKind::InCallback, "", ""});
        call_->isRefusingSave = false;
    }
    if (call_ != nullptr)
        return bytesOf(bytes);
    writeInt(bytes, saveMagic);
    writeInt(bytes, saveVersion);
    writeText(bytes, machineName());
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
    writeAgenda(bytes); #if agenda
    writeInt(bytes, 0); #if !agenda
    writeSpentTimers(bytes);
    writeFlag(bytes, false); #if !lastEvent
    writeFlag(bytes, true); #if lastEvent
    writeMessage(bytes, lastEvent_); #if lastEvent
    writeFinalLeaves(bytes);
    Bytes body = bytesOf(bytes);
    writeBits(bytes, hashOf(body, sizeOf(body)), 8);
    return bytesOf(bytes);
}

void writeFinalLeaves(SaveBuffer& bytes) const {
    int count = 0;
    for (int lane = 0; lane < laneCount; ++lane)
        count += shapeOf(active_[lane]) == StateShape::Final ? 1 : 0;
    writeInt(bytes, count);
    for (int lane = 0; lane < laneCount; ++lane) {
        if (shapeOf(active_[lane]) == StateShape::Final)
            writeText(bytes, identityOf(active_[lane]));
    }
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

static void writeBits(SaveBuffer& bytes, ulong bits, int count) {
    for (int position = 0; position < count; ++position)
        appendByte(bytes, cast<byte>((bits >> (8 * position)) & 255));
}

static void writeInt(SaveBuffer& bytes, int number) { writeBits(bytes, wrapping(cast<ulong>(number)), 4); }

static void writeFlag(SaveBuffer& bytes, bool flag) { appendByte(bytes, cast<byte>(flag ? 1 : 0)); }

static void writeText(SaveBuffer& bytes, string text) {
    writeInt(bytes, byteCountOf(text));
    appendText(bytes, text);
}

static void writeName(SaveBuffer& bytes, string name, ValueKind kind) {
    writeText(bytes, name);
    appendByte(bytes, cast<byte>(kind));
}

static void writeNamedFlag(SaveBuffer& bytes, string name, bool flag) {
    writeName(bytes, name, ValueKind::Flag);
    writeFlag(bytes, flag);
}

static void writeNamedInt(SaveBuffer& bytes, string name, int number) {
    writeName(bytes, name, ValueKind::Whole);
    writeInt(bytes, number);
}

static void writeNamedFloat(SaveBuffer& bytes, string name, double number) {
    writeName(bytes, name, ValueKind::Real);
    writeBits(bytes, bitsOf(number), 8);
}

static void writeNamedText(SaveBuffer& bytes, string name, string text) {
    writeName(bytes, name, ValueKind::Words);
    writeText(bytes, text);
}

static void writeNamedChoice(SaveBuffer& bytes, string name, string choice) {
    writeName(bytes, name, ValueKind::Choice);
    writeText(bytes, choice);
}

// Nothing for an empty lane.
static void writeChain(SaveBuffer& bytes, State innermost) {
    int count = 0;
    for (State state = innermost; state != State::Root; state = parentOf(state))
        ++count;
    if (count > 0)
        writeInt(bytes, count);
    for (State state = innermost; state != State::Root; state = parentOf(state))
        writeText(bytes, identityOf(state));
}

void writeHistories(SaveBuffer& bytes) const {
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

void writeMessage(SaveBuffer& bytes, const Message& message) const {
    writeText(bytes, nameIn(message));
    writeFields(bytes, message);
}

void writeAgenda(SaveBuffer& bytes) const {
    writeInt(bytes, agendaCount_);
    for (int position = 0; position < agendaCount_; ++position) {
        AgendaEntry entry = agenda_[position];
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

// A few states that are not active follow them, to tell this machine from another.
void writeSpentTimers(SaveBuffer& bytes) const {
    int count = 0;
    int sampleEnd = 1;
    for (; sampleEnd < lengthOf(stateTable) && count < 8; ++sampleEnd)
        count += isActive(cast<State>(sampleEnd)) ? 0 : 1;
#if agenda
    for (int timer = 1; timer < timerCount; ++timer)
        count += isSpent(timer) ? 1 : 0;
#end
    writeInt(bytes, count);
#if agenda
    for (int timer = 1; timer < timerCount; ++timer) {
        if (isSpent(timer))
            writeText(bytes, timerTable[timer].identity);
    }
#end
    for (int state = 1; state < sampleEnd; ++state) {
        if (!isActive(cast<State>(state)))
            writeText(bytes, identityOf(cast<State>(state)));
    }
}
)dialect";

} // namespace stateyard::codegen
