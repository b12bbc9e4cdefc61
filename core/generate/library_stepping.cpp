// How a generated machine takes up events and time until it is at rest.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view steppingLibrary = R"dialect(
constant int mostSteps = 10000;

enum RunStatus : byte { Unstarted, Running, Finished }

// An event that waits its turn or, if the time is not negative, an update.
record Queued {
    Message message;
    long time;
}

// All that is needed only from the beginning of a call until the machine is at rest.
class Call {
    int steps; // since time last passed; beyond mostSteps, the call is halted
    int sentCount;
    ushort sentFirst;
    bool hasTaken;
    bool hasFaulted;
    double dt; #if dt
    Message current; #if currentEvent
    Queued sent[sentCapacity];
#if raise
    int raisedCount;
    int raisedFirst;
    Message raised[raisedCapacity];
#end
#if regions
    int pickCount;
    Pick picks[laneCount];
#end
    State goals[laneCount]; // for each lane, the deepest state that is bound to be entered #if goals
    LogBuffer log = new LogBuffer{}; #if log
}

Host* host_ = nullptr;

void resetCall() {
    call_->steps = 0;
    call_->sentCount = 0;
    call_->sentFirst = 0;
    call_->hasTaken = false;
    call_->hasFaulted = false;
    call_->dt = 0; #if dt
    call_->current.eventId = Event::Unknown; #if currentEvent
    call_->raisedCount = 0; #if raise
    call_->raisedFirst = 0; #if raise
}

bool isLive() const { return call_->steps <= mostSteps && status_ == RunStatus::Running; }

rare Outcome sendAside(Message message) {
    if (status_ != RunStatus::Running)
        return isStarted() ? Outcome::Ignored : refuse(FaultKind::NotStarted, "");
    return accepts(message) && pushSent(message, "") ? Outcome::Queued : Outcome::Faulted;
}

rare Outcome updateAside(long time) {
    if (!isStarted() || time < 0)
        return refuse(isStarted() ? FaultKind::NegativeTime : FaultKind::NotStarted, "");
    if (isFinished())
        return Outcome::Ignored;
    return pushQueued(new Queued{messageFor(Event::Unknown), time}, "", "update") ? Outcome::Queued : Outcome::Faulted;
}

bool pushSent(const Message& message, string place) {
    return pushQueued(new Queued{message, -1}, place, nameOf(message.eventId));
}

bool pushQueued(const Queued& queued, string place, string subject) {
    if (call_->sentCount == sentCapacity)
        return fail(FaultKind::SentQueueFull, place, subject);
    call_->sent[(call_->sentFirst + call_->sentCount++) % sentCapacity] = queued;
    return true;
}

Queued popQueued() {
    int first = call_->sentFirst;
    call_->sentFirst = cast<ushort>((first + 1) % sentCapacity);
    --call_->sentCount;
    return call_->sent[first];
}

bool pushRaised(const Message& message, string place) {
    if (call_->raisedCount == raisedCapacity)
        return fail(FaultKind::RaisedQueueFull, place, nameOf(message.eventId));
    call_->raised[(call_->raisedFirst + call_->raisedCount++) % raisedCapacity] = message;
    return true;
}

void takeUp(const Message& message) {
    lastEvent_ = message; #if lastEvent
    call_->current = message; #if currentEvent
#if regions
    call_->pickCount = 0;
    for (int lane = 0; lane < laneCount; ++lane)
        addPick(react(active_[lane], message.eventId));
    takePicks();
#else
    if (!react(active_[0], message.eventId))
        countStep();
#end
}

bool takeEventless() {
#if regions
    call_->pickCount = 0;
    for (int lane = 0; lane < laneCount; ++lane)
        addPick(tryGuards(active_[lane]));
    if (call_->pickCount == 0)
        return false;
    takePicks();
    return true;
#else
    return tryGuards(active_[0]);
#end
}

void settle() {
    while (isLive()) {
#if raise
#if eventless
        if (takeEventless())
            continue;
#end
        if (call_->raisedCount == 0)
            return;
        int first = call_->raisedFirst;
        call_->raisedFirst = (first + 1) % raisedCapacity;
        --call_->raisedCount;
        Message message = call_->raised[first];
        takeUp(message);
#else
        if (!takeEventless())
            return;
#end
    }
}

void drainSent() {
    while (call_->sentCount > 0 && isLive() && call_->sent[call_->sentFirst].time < 0) {
        takeUp(popQueued().message);
        settle(); #if settles
    }
}

Outcome finishCall() {
    if (call_->sentCount > 0)
        drainQueued();
    return call_->hasFaulted ? Outcome::Faulted : (call_->hasTaken ? Outcome::Taken : Outcome::Ignored);
}

// Time passes in a queued update, so a host that always asks for another needs a limit of its own.
rare void drainQueued() {
    drainSent();
    for (int updates = 0; call_->sentCount > 0 && isLive(); ++updates) {
        if (updates == mostSteps) {
            reportLoop();
            return;
        }
        advance(popQueued().time);
        drainSent();
    }
}

bool countStep() {
    if (call_->steps++ < mostSteps)
        return true;
    reportLoop();
    return false;
}

bool beginMicrostep() {
    call_->hasTaken = true;
    return countStep();
}

rare void reportLoop() { reportInCall(FaultKind::EndlessLoop, "", nameOf(activeLeaf(0))); }

// Reports a fault in the middle of a call. It gives false, so that code can give up with it.
bool fail(FaultKind kind, string place, string subject) {
    reportInCall(kind, place, subject);
    return false;
}

bool fail(FaultKind kind, string place) { return fail(kind, place, ""); }

rare void reportInCall(FaultKind kind, string place, string subject) {
    call_->hasFaulted = true;
    report(new Fault{kind, place, subject});
}

rare Outcome refuse(FaultKind kind, string subject) {
    report(new Fault{kind, "", subject});
    return Outcome::Faulted;
}

bool refuseValue(FaultKind kind, string subject) { return refuse(kind, subject) != Outcome::Faulted; }

void report(const Fault& fault) {
    if (host_ != nullptr)
        host_->onFault(fault);
    else
        printFault(fault);
}

static void printFault(const Fault& fault) { printError(describe(fault)); }

string nameIn(const Message& message) const {
#if eventName
    if (!isSame(message.eventName, ""))
        return message.eventName;
#end
    return nameOf(message.eventId);
}

void logFlag(bool flag) { call_->log.addText(flag ? "true" : "false"); }

rare void endLog() {
    if (host_ != nullptr)
        host_->onLog(call_->log.line());
}
)dialect";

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

void advance(long time) {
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
    addPick(fire(entry.timer));
    takePicks();
#else
    if (!fire(entry.timer))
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
    double time = roundHalfUp(larger(seconds, 0.0) * 1e9);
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
    double time = roundHalfUp(larger(seconds, 0.0) * 1e9);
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
