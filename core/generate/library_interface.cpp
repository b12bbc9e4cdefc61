// What a game can call on any generated machine.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view interfaceLibrary = R"dialect(
// Ignored: no transition was taken. Queued: the call came from the host, in the middle of another.
public enum Outcome : byte { Ignored, Taken, Queued, Faulted }

public enum FaultKind : byte {
    Overflow = 1, DivisionByZero, NoRealPower, EmptyRandomRange, OutOfRange, StringTooLong, PeriodNotPositive,
    MissingField, RaisedQueueFull, SentQueueFull, TooManyDelayedEvents, EndlessLoop,
    // The game's mistakes, not the machine's.
    WrongValue = 128, NegativeTime = 130, NotStarted, InCallback = 133,
}

// A run-time error. The subject is the variable, field, function, event or state concerned, if any.
public record Fault {
    FaultKind kind;
    string place;
    string subject;
}

// The error is empty if the save was taken. The changes are what no longer fits an edited machine.
public record Restored {
    String error;
    Changes changes;
}

// Enters the initial states.
public Outcome start() {
    if (status_ != RunStatus::Unstarted)
        return Outcome::Ignored;
    inCall;
    resetCall();
    status_ = RunStatus::Running;
    call_->hasTaken = true;
    enterMachine();
    settle(); #if settles
    return finishCall();
}

// The event's fields are zero, or as near to it as their limits allow.
public Outcome send(Event chosen) { return send(messageFor(chosen)); }

// An event that the machine never names, such as "hit.ice", counts as the nearest that it does.
public Outcome send(string name) { return send(messageFor(name)); }

public hot Outcome send(Message message) {
    if (status_ != RunStatus::Running || call_ != nullptr)
        return sendAside(message);
    inCall;
    resetCall();
    if (accepts(message)) {
        takeUp(message);
        settle(); #if settles
    }
    return finishCall();
}

public static Message messageFor(string name) {
    Event nearest = Event::Unknown;
    for (int other = 1; other < lengthOf(eventTable); ++other) {
        if (isFamilyOf(eventTable[other], name) && lengthOf(eventTable[other]) > lengthOf(nameOf(nearest)))
            nearest = cast<Event>(other);
    }
#if eventName
    Message message = messageFor(nearest);
    if (!isSame(name, nameOf(nearest)))
        message.eventName = name;
    return message;
#else
    return messageFor(nearest);
#end
}

// Fires the timers and delayed events that fall due, and then runs the update code.
public Outcome update(double seconds) {
    double time = roundHalfUp(un_fused(seconds * 1e9));
    if (!isLong(time))
        return refuse(seconds > 0 ? FaultKind::Overflow : FaultKind::NegativeTime, "");
    return updateNanoseconds(cast<long>(time));
}

public Outcome updateNanoseconds(long time) {
    if (status_ != RunStatus::Running || call_ != nullptr || time < 0)
        return updateAside(time);
    inCall;
    resetCall();
    advanceBy(time);
    return finishCall();
}

// Until a timer or delayed event falls due; -1 if none will.
public long nanosecondsToDeadline() const {
#if agenda
    return agendaCount_ == 0 || isFinished() ? -1 : agenda_[soonestEntry()].left;
#else
    return -1;
#end
}

// For random() and randomInt(); 0 by default.
public void seed(ulong number) {
    random_ = wrapping((randomIncrement + number) * randomMultiplier + randomIncrement); #if random
}

public bool isStarted() const { return status_ != RunStatus::Unstarted; }

public bool isFinished() const { return status_ == RunStatus::Finished; }

public bool isActive(State state) const { return isStarted() && isWithin(state, active_[laneOf(state)]); }

public int activeLeafCount() const {
    int count = 0;
    for (int lane = 0; lane < laneCount; ++lane)
        count += active_[lane] == State::Root ? 0 : 1;
    return count;
}

// In document order; State::Root beyond the last.
public State activeLeaf(int position) const {
    for (int lane = 0; lane < laneCount; ++lane) {
        if (active_[lane] != State::Root && position-- == 0)
            return active_[lane];
    }
    return State::Root;
}

// Its path, as in "Alive/Patrol".
public static string nameOf(State state) { return stateTable[cast<int>(state)].path; }

public static string nameOf(Event chosen) { return eventTable[cast<int>(chosen)]; }

// One line that names the place and the cause.
public static String describe(const Fault& fault) {
    String cause = concat(fault.place, isSame(fault.place, "") ? "" : ": ", cause_of(fault.kind));
    return isSame(fault.subject, "") ? cause : concat(cause, " ('", fault.subject, "')");
}

static string cause_of(FaultKind kind) {
    switch (kind) {
    case FaultKind::Overflow: return "the result is too large";
    case FaultKind::DivisionByZero: return "division by zero";
    case FaultKind::NoRealPower: return "a negative number has no fractional power";
    case FaultKind::EmptyRandomRange: return "the range of randomInt is empty";
    case FaultKind::OutOfRange: return "the value is outside its min and max";
    case FaultKind::StringTooLong: return "the string is missing, or longer than the capacity 'string'";
    case FaultKind::PeriodNotPositive: return "the time of 'every' must be above zero";
    case FaultKind::MissingField: return "the event has no such field";
    case FaultKind::RaisedQueueFull: return "more events are waiting than the capacity 'raised'";
    case FaultKind::SentQueueFull: return "more events are waiting than the capacity 'sent'";
    case FaultKind::TooManyDelayedEvents: return "more events are waiting than the capacity 'delayed'";
    case FaultKind::EndlessLoop: return "an endless loop: 10000 steps with no time passing";
    case FaultKind::WrongValue: return "the value is not one of its type";
    case FaultKind::NegativeTime: return "update needs a time of zero or more";
    case FaultKind::NotStarted: return "the machine has not been started";
    case FaultKind::InCallback: return "an instance cannot be saved from one of its own callbacks";
    default: return "an unknown fault";
    }
}
)dialect";

} // namespace stateyard::codegen
