// Timers and delayed events.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view timeLibrary = R"dialect(
record TimerRow {
    State state;
    bool repeats;
    string identity;
    string trigger;
}

// A running timer or a delayed event. They are kept in the order in which they started.
struct AgendaEntry {
    long left;
    long period;
    TimerId timer;
    CancelId cancelId; #if delayed
    Message message; #if delayed
}

void advanceBy(long time) {
#if agenda
    long remaining = time;
    while (agendaCount_ > 0 && isLive()) {
        int next = soonestEntry();
        long wait = agenda_[next].left;
        if (wait > remaining)
            break;
        passTime(wait);
        remaining -= wait;
        fireEntry(next);
        settle(); #if settles
        drainSent();
    }
    if (!isLive())
        return;
    passTime(remaining);
#else
    passTime(time);
#end
    call_->dt = cast<double>(time) / 1e9; #if dt
    updateMachine(); #if update
    settle(); #if settles
    drainSent();
    call_->dt = 0; #if dt
}

void passTime(long time) {
    if (time > 0)
        call_->steps = 0;
#if agenda
    for (int position = 0; position < agendaCount_; ++position)
        agenda_[position].left -= time;
#end
}

int soonestEntry() const {
    int best = 0;
    for (int position = 1; position < agendaCount_ && position < agendaCapacity; ++position) {
        if (agenda_[position].left < agenda_[best].left)
            best = position;
    }
    return best;
}

void fireEntry(int position) {
    AgendaEntry entry = agenda_[position];
    if (entry.period > 0)
        agenda_[position].left = entry.period;
    else
        removeEntry(position);
#if delayed
    if (entry.timer == TimerId::Nothing) {
        takeUp(entry.message);
        return;
    }
#end
#if regions
    call_->pickCount = 0;
    addPick(offerTimer(entry.timer));
    takePicks();
#else
    if (!offerTimer(entry.timer))
        countStep();
#end
}

void addEntry(TimerId timer, long left, long period) {
    AgendaEntry entry = new AgendaEntry{};
    entry.timer = timer;
    entry.left = left;
    entry.period = period;
    if (agendaCount_ < agendaCapacity)
        agenda_[agendaCount_++] = entry;
}

void addDelayed(const Message& message, long left, CancelId cancelId) {
    addEntry(TimerId::Nothing, left, 0);
    agenda_[agendaCount_ - 1].cancelId = cancelId;
    agenda_[agendaCount_ - 1].message = message;
}

void removeEntry(int position) {
    --agendaCount_;
    for (; position < agendaCount_ && position + 1 < agendaCapacity; ++position)
        agenda_[position] = agenda_[position + 1];
}

int findEntry(TimerId timer) const {
    int position = agendaCount_ - 1;
    while (position >= 0 && agenda_[position].timer != timer)
        --position;
    return position;
}

bool startTimer(TimerId timer, double seconds, long mostLeft, string place) {
    double time = roundHalfUp(un_fused(larger(seconds, 0.0) * 1e9));
    bool repeats = timerTable[cast<int>(timer)].repeats;
    if (!isLong(time) || (repeats && time == 0))
        return fail(time == 0 ? FaultKind::PeriodNotPositive : FaultKind::Overflow, place);
    long delay = cast<long>(time);
    addEntry(timer, delay < mostLeft ? delay : mostLeft, repeats ? delay : 0);
    return true;
}

void stopTimer(TimerId timer) {
    int position = findEntry(timer);
    if (position >= 0)
        removeEntry(position);
}

bool hasRoomForDelayed() const {
    int count = 0;
    for (int position = 0; position < agendaCount_; ++position)
        count += agenda_[position].timer == TimerId::Nothing ? 1 : 0;
    return count < delayedCapacity;
}

bool pushDelayed(const Message& message, double seconds, CancelId cancelId, string place) {
    double time = roundHalfUp(un_fused(larger(seconds, 0.0) * 1e9));
    if (!isLong(time))
        return fail(FaultKind::Overflow, place);
    if (time == 0)
        return pushSent(message, place);
    if (!hasRoomForDelayed())
        return fail(FaultKind::TooManyDelayedEvents, place, nameOf(message.eventId));
    addDelayed(message, cast<long>(time), cancelId);
    return true;
}

void cancelDelayed(CancelId cancelId) {
    for (int position = agendaCount_ - 1; position >= 0; --position) {
        if (agenda_[position].cancelId == cancelId)
            removeEntry(position);
    }
}
)dialect";

} // namespace stateyard::codegen
