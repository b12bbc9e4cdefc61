#include "runtime/vm/step.h"

namespace stateyard::vm {

Outcome Step::send(std::uint32_t event, std::string_view name, std::span<const Value> fields) {
    // Without a name or fields nothing can be refused, so the last event need not be kept meanwhile.
    if (name.empty() && fields.empty())
        beginEvent(tables_, event, currentEvent_);
    else if (compose(event, name, fields))
        makeCurrent({scratch(tables_.scratch.hostEvent), tables_.layout.eventWords});
    else
        return enter(tables_.code.entries.finish);
    registers_[eventRegister].integer = event;
    if (programVersion_.inputObserver != nullptr)
        programVersion_.inputObserver->sent(currentEvent_, name, false);
    return enter(tables_.code.entries.receive);
}

Outcome Step::updateWithTimers(std::int64_t dt) {
    registers_[tables_.code.arguments.update].integer = dt;
    return enter(tables_.code.entries.update);
}

Outcome Step::startTimers(std::span<const TimerToStart> timers) {
    for (const TimerToStart& timer : timers) {
        const std::uint32_t position = timerList().size();
        registers_[tables_.code.arguments.restartTimer].integer = timer.transition;
        execute(tables_.code, tables_.code.entries.restartTimer);
        if (position < timerList().size())
            storeWide(timerList().at(position) + TimerList::Left, std::min(timerList().left(position), timer.mostLeft));
    }
    return enter(tables_.code.entries.finish);
}

Outcome Step::announceActiveStates() {
    for (std::uint32_t state = 1; state < tables_.states.size();) {
        const bool isActive = tables_.isActive(state, memory_ + Layout::firstLane);
        if (isActive)
            host_.restored_(instance_, tables_.stateId(state));
        state = isActive ? state + 1 : tables_.states[state].end;
    }
    return enter(tables_.code.entries.finish);
}

std::optional<Slot> Step::evaluate(const Code& code, std::uint32_t address) {
    // A formula is compiled after the program, and may need more strings than that has room for.
    std::vector<Word> larger;
    Word* const usual = scratch_;
    if (code.scratchStrings > tables_.code.scratchStrings) {
        larger.resize(tables_.scratch.strings +
                      std::size_t{code.scratchStrings} * stringWords(tables_.layout.stringBytes));
        scratch_ = larger.data();
    }
    execute(code, address);
    scratch_ = usual;
    return faulted_ ? std::nullopt : std::optional(registers_[resultRegister]);
}

Outcome Step::queueEvent(std::uint32_t event, std::string_view name, std::span<const Value> fields) {
    if (!compose(event, name, fields))
        return Outcome::Faulted;
    if (!sent_.push(sentRecords(), scratch(tables_.scratch.hostEvent))) {
        report(Fault{.kind = FaultKind::SentQueueFull, .subject = tables_.events[event].name});
        return Outcome::Faulted;
    }
    if (programVersion_.inputObserver != nullptr)
        programVersion_.inputObserver->sent(scratch(tables_.scratch.hostEvent), name, true);
    return Outcome::Queued;
}

Outcome Step::queueUpdate(std::int64_t dt) {
    Word* record = scratch(tables_.scratch.hostEvent);
    record[0] = queuedUpdate;
    storeWide(record + 1, dt);
    if (sent_.push(sentRecords(), record))
        return Outcome::Queued;
    report(Fault{.kind = FaultKind::SentQueueFull, .subject = "update"});
    return Outcome::Faulted;
}

void Step::appendEvents(std::vector<Word>& words) const {
    // Only the id of an unknown event is sure to have been written.
    const bool isWhole = currentEvent_[0] != unknownEvent || tables_.layout.lastEvent != none;
    words.insert(words.end(), currentEvent_, currentEvent_ + (isWhole ? tables_.layout.eventWords : 1));
    for (auto [queue, records] : {std::pair(raised_, raisedRecords()), {sent_, sentRecords()}}) {
        while (!queue.empty()) {
            const Word* record = queue.pop(records);
            words.insert(words.end(), record, record + records.words);
        }
        words.push_back(none);
    }
}

bool Step::compose(std::uint32_t event, std::string_view name, std::span<const Value> fields) {
    const Event& declared = tables_.events[event];
    Word* record = scratch(tables_.scratch.hostEvent);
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
        if (storeIfPlain(declared.fields[field], record, fields[field].kind(), fields[field].asFloat()))
            continue;
        if (const auto fault = storeValue(tables_, declared.fields[field], record, fields[field]))
            return refuse(*fault);
    }
    return true;
}

void Step::report(const Fault& fault) {
    faulted_ = true;
    host_.report(instance_, fault);
}

void Step::report(const FaultSite& site, double value) {
    Fault fault{.kind = site.kind, .site = site.site, .subject = site.subject};
    if (site.kind == FaultKind::OutOfRange) {
        fault.value = value;
        std::tie(fault.min, fault.max) = site.shownLimits;
    } else if (site.kind == FaultKind::EndlessLoop) {
        fault.loop = std::span(lastTaken_).first(std::min<std::size_t>(lastTakenCount_, lastTaken_.size()));
    }
    report(fault);
}

bool Step::reportAny(std::optional<Fault> fault, const FaultSite& site) {
    if (fault) {
        fault->site = site.site;
        report(*fault);
    }
    return !fault;
}

} // namespace stateyard::vm
