// How a generated machine takes up events until it is at rest.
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
class CallFrame {
    int steps; // since time last passed; beyond mostSteps, the call is halted
    int sentCount;
    ushort sentFirst;
    bool hasTaken;
    bool hasFaulted;
    bool isRefusingSave; // the host's onFault may well try to save too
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
    PickedArrow picks[laneCount];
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
    call_->isRefusingSave = false;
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
        advanceBy(popQueued().time);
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
    tellHost(new Fault{kind, place, subject});
}

rare Outcome refuse(FaultKind kind, string subject) {
    tellHost(new Fault{kind, "", subject});
    return Outcome::Faulted;
}

bool refuseValue(FaultKind kind, string subject) { return refuse(kind, subject) != Outcome::Faulted; }

void tellHost(const Fault& fault) const {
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
        host_->onLog(call_->log.wholeLine());
}
)dialect";

} // namespace stateyard::codegen
