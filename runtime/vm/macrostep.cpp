// Takes up events and time until the machine is at rest.
#include "runtime/vm/step.h"
#include "stateyard/tracer.h"

#include <utility>

namespace stateyard::vm {
namespace {

// In the queue of sent events, this id marks an update that a callback asked for. Its time follows.
constexpr Word queuedUpdate = none;

} // namespace

Step::Step(Instance& instance, const Host& host)
    : instance_(instance), outer_(std::exchange(instance.running_, this)), programVersion_(*instance.programVersion_),
      host_(host), tracer_(host_.tracer_), tables_(programVersion_.tables), plan_(tables_.workspace),
      memory_(instance.memory_), lanes_(memory_ + Layout::firstLane),
      workspace_(plan_.words <= stackWorkspaceWords ? stackWorkspace_.data() : memory_ + tables_.layout.words),
      currentEvent_(tables_.layout.lastEvent == none ? scratch(plan_.currentEvent)
                                                     : memory_ + tables_.layout.lastEvent),
      goals_(scratch(plan_.goals)), selected_(scratch(plan_.selected)), domains_(scratch(plan_.domains)),
      raised_(scratch(plan_.raised), tables_.layout.raisedCapacity, tables_.layout.eventWords),
      sent_(scratch(plan_.sent), tables_.layout.sentCapacity, tables_.layout.eventWords) {
    if (tables_.layout.lastEvent == none)
        currentEvent_[0] = unknownEvent;
}

Outcome Step::start() {
    memory_[Layout::status] = Running;
    enterMachine();
    settle();
    return finishCall();
}

Outcome Step::send(std::uint32_t event, std::string_view name, std::span<const Value> fields) {
    if (compose(event, name, fields)) {
        if (programVersion_.journal != nullptr)
            programVersion_.journal->sent(scratch(plan_.hostEvent), name, false);
        takeUp(scratch(plan_.hostEvent));
        settle();
    }
    return finishCall();
}

Outcome Step::update(std::int64_t dt) {
    advance(dt);
    return finishCall();
}

Outcome Step::startTimers(std::span<const TimerToStart> timers) {
    for (const TimerToStart& timer : timers)
        startTimer(timer.transition, timer.mostLeft);
    return finishCall();
}

Outcome Step::queueEvent(std::uint32_t event, std::string_view name, std::span<const Value> fields) {
    if (!compose(event, name, fields))
        return Outcome::Faulted;
    const auto fault = enqueue(sent_, scratch(plan_.hostEvent));
    if (fault)
        report(*fault);
    else if (programVersion_.journal != nullptr)
        programVersion_.journal->sent(scratch(plan_.hostEvent), name, true);
    return fault ? Outcome::Faulted : Outcome::Queued;
}

Outcome Step::queueUpdate(std::int64_t dt) {
    Word* record = scratch(plan_.hostEvent);
    record[0] = queuedUpdate;
    storeWide(record + 1, dt);
    if (sent_.push(record))
        return Outcome::Queued;
    report({.kind = FaultKind::SentQueueFull, .subject = "update"});
    return Outcome::Faulted;
}

void Step::appendEvents(std::vector<Word>& words) const {
    // Only the id of an unknown event is sure to have been written.
    const bool isWhole = currentEvent_[0] != unknownEvent || tables_.layout.lastEvent != none;
    words.insert(words.end(), currentEvent_, currentEvent_ + (isWhole ? tables_.layout.eventWords : 1));
    for (EventQueue queue : {raised_, sent_}) {
        while (!queue.empty()) {
            words.insert(words.end(), queue.front(), queue.front() + tables_.layout.eventWords);
            queue.pop();
        }
        words.push_back(none);
    }
}

bool Step::compose(std::uint32_t event, std::string_view name, std::span<const Value> fields) {
    const Event& declared = tables_.events[event];
    Word* record = scratch(plan_.hostEvent);
    beginEvent(tables_, event, record);
    const auto refuse = [this](const Fault& fault) {
        report(fault);
        return false;
    };
    const Layout& layout = tables_.layout;
    if (layout.eventName != none && !storeString(record + layout.eventName, name, layout.stringBytes))
        return refuse({.kind = FaultKind::StringTooLong, .subject = "eventName"});
    if (fields.size() > declared.fields.size() && event != unknownEvent)
        return refuse({.kind = FaultKind::TooManyFields, .subject = declared.name});
    for (std::size_t field = 0; field < std::min(fields.size(), declared.fields.size()); ++field) {
        if (const auto fault = storeValue(tables_, declared.fields[field], record, fields[field]))
            return refuse(*fault);
    }
    return true;
}

void Step::takeUp(const Word* record) {
    std::copy_n(record, tables_.layout.eventWords, currentEvent_);
    if (tracer_ != nullptr)
        tracer_->eventTaken(instance_, tables_.eventId(currentEvent_[0]));
    selectFor(currentEvent_[0]);
    // An event that enables nothing counts too: guards can call the game, and the game can send again.
    if (countStep() && selectedCount_ > 0)
        microstep();
}

void Step::settle() {
    while (live()) {
        selectEventless();
        if (selectedCount_ > 0) {
            if (countStep())
                microstep();
        } else if (!raised_.empty()) {
            takeUp(raised_.pop());
        } else {
            return;
        }
    }
}

void Step::drainSent() {
    while (live() && !sent_.empty() && sent_.front()[0] != queuedUpdate) {
        takeUp(sent_.pop());
        settle();
    }
}

Outcome Step::finishCall() {
    drainSent();
    // Time passes in a queued update, so a callback that always asks for another needs a limit of its own.
    for (std::uint32_t updates = 0; live() && !sent_.empty(); ++updates) {
        if (updates == maxMicrosteps) {
            report({.kind = FaultKind::EndlessLoop});
            break;
        }
        advance(loadWide<std::int64_t>(sent_.pop() + 1));
        drainSent();
    }
    if (faulted_)
        return Outcome::Faulted;
    return taken_ ? Outcome::Taken : Outcome::Ignored;
}

void Step::advance(std::int64_t dt) {
    std::int64_t remaining = dt;
    if (tables_.layout.agenda != none) {
        Agenda waiting = agenda();
        for (auto next = waiting.soonest(); live() && next != none && waiting.left(next) <= remaining;
             next = waiting.soonest()) {
            if (const std::int64_t wait = waiting.left(next); wait > 0) {
                waiting.pass(wait);
                remaining -= wait;
                steps_ = 0;
                if (tracer_ != nullptr)
                    tracer_->timePassed(instance_, std::chrono::nanoseconds(wait));
            }
            fireDue(next);
            settle();
            drainSent();
        }
        if (!live())
            return;
        waiting.pass(remaining);
    }
    if (remaining > 0) {
        steps_ = 0;
        if (tracer_ != nullptr)
            tracer_->timePassed(instance_, std::chrono::nanoseconds(remaining));
    }

    dt_ = static_cast<double>(dt) / 1e9;
    if (tables_.hasUpdateCode || !host_.callbacks_.empty()) {
        runUpdateCode(0, 0);
        for (std::uint32_t lane = 0; lane < tables_.states[0].lanes; ++lane) {
            if (lanes_[lane] != 0)
                runUpdateCode(lanes_[lane], lane);
        }
    }
    settle();
    drainSent();
    dt_ = 0;
}

void Step::fireDue(std::uint32_t position) {
    Agenda waiting = agenda();
    Word* entry = waiting.at(position);
    const std::uint32_t transition = entry[Agenda::Owner];
    if (transition == none) {
        Word* record = scratch(plan_.draftEvent);
        std::copy_n(entry + Agenda::Record, tables_.layout.eventWords, record);
        waiting.remove(position);
        takeUp(record);
        return;
    }
    if (tables_.transitions[transition].repeats)
        storeWide(entry + Agenda::Left, loadWide<std::int64_t>(entry + Agenda::Period));
    else
        waiting.remove(position);
    if (tracer_ != nullptr)
        tracer_->timerFired(instance_, TransitionId{transition});
    selectedCount_ = 0;
    if (guardHolds(transition))
        choose(transition);
    if (countStep() && selectedCount_ > 0)
        microstep();
}

// Runs the states of one lane, outermost first, which makes document order over all lanes.
void Step::runUpdateCode(std::uint32_t state, std::uint32_t lane) {
    const State& row = tables_.states[state];
    if (row.parent != 0 && tables_.states[row.parent].lane == lane)
        runUpdateCode(row.parent, lane);
    run(row.update);
    if (const auto* callbacks = callbacksOf(state); callbacks != nullptr && callbacks->update)
        callbacks->update(instance_, dt_);
}

bool Step::countStep() {
    if (steps_ < maxMicrosteps) {
        ++steps_;
        if (steps_ > maxMicrosteps - watchedSteps && selectedCount_ > 0)
            lastTaken_[lastTakenCount_++ % lastTaken_.size()] = TransitionId{selected_[0]};
        return true;
    }
    halted_ = true;
    report({.kind = FaultKind::EndlessLoop,
            .loop = std::span(lastTaken_).first(std::min<std::size_t>(lastTakenCount_, lastTaken_.size()))});
    return false;
}

void Step::report(const Fault& fault) {
    faulted_ = true;
    host_.report(instance_, fault);
}

} // namespace stateyard::vm
