// What instructions ask of the runtime: queues, timers, random numbers, the log, and calls to the game.
#include "runtime/vm/random.h"
#include "runtime/vm/step.h"
#include "runtime/vm/value_text.h"

namespace stateyard::vm {

bool Step::serve(const Code& code, const Instruction& instruction) {
    Slot* const given = &registers_[instruction.a];
    const Slot first = registers_[instruction.c];
    std::int64_t& whole = given->integer;
    Word* const draft = scratch(tables_.scratch.draftEvent);
    switch (static_cast<Service>(instruction.b)) {
    case Service::CurrentEventName: {
        const Word* name = currentEvent_ + tables_.layout.eventName;
        given->string = name[0] > 0 ? name : &tables_.code.strings[tables_.events[currentEvent_[0]].nameString];
        break;
    }
    case Service::BeginEvent: beginEvent(tables_, first.integer, draft); break;
    case Service::RaiseEvent: whole = int{raised_.push(raisedRecords(), draft)}; break;
    case Service::SendEvent: whole = int{sent_.push(sentRecords(), draft)}; break;
    case Service::DelayEvent: whole = int{delayEvent(first.integer, given[0].integer)}; break;
    case Service::CancelEvents:
        timerList().removeIf([&](const Word* entry) {
            return entry[TimerList::Owner] == none && entry[TimerList::CancelId] == first.integer;
        });
        break;
    case Service::PopRaised: whole = int{pop(raised_, raisedRecords())}; break;
    case Service::PopSent: whole = int{pop(sent_, sentRecords())}; break;
    case Service::PopUpdate: whole = sent_.empty() ? -1 : loadWide<std::int64_t>(sent_.pop(sentRecords()) + 1); break;
    case Service::StartTimer: timerList().addTimer(first.integer, given[0].integer, given[1].integer); break;
    case Service::StopTimer:
        timerList().removeIf([&](const Word* entry) { return entry[TimerList::Owner] == first.integer; });
        break;
    case Service::TimeToNext: whole = timerList().size() == 0 ? -1 : timerList().left(timerList().soonest()); break;
    case Service::CountDown: timerList().pass(first.integer); break;
    case Service::PopDue: whole = popDue(); break;
    case Service::RandomFraction: return reportAny(draw({}, *given), code.faults[instruction.d]);
    case Service::RandomBetween: {
        const RandomRequest request{true, static_cast<std::int32_t>(first.integer),
                                    static_cast<std::int32_t>(given[0].integer)};
        return reportAny(draw(request, *given), code.faults[instruction.d]);
    }
    case Service::BeginLog: logSize_ = 0; break;
    case Service::LogText: appendToLog(loadString(first.string)); break;
    case Service::LogNumber: appendToLog(first.real); break;
    case Service::EndLog:
        if (host_.log_)
            host_.log_(instance_, {log_.data(), std::min(logSize_, logLimit())});
        break;
    case Service::EmitEvent: emitEvent(draft); break;
    case Service::DecideChoice: whole = decideChoice(first.integer, given); break;
    case Service::NoteLoop:
        if (first.integer >= 0)
            lastTaken_[lastTakenCount_++ % lastTaken_.size()] = static_cast<TransitionId>(first.integer);
        break;
    default: break;
    }
    return true;
}

bool Step::callHost(const Code& code, const Instruction& instruction) {
    const Function& function = tables_.functions[instruction.b];
    std::array<Word, 2> number{};
    Word* result = number.data();
    if (function.result && function.result->type.kind == TypeKind::String) {
        result = scratchString(instruction.c);
        result[0] = 0;
    }
    HostCall call(instance_, tables_, function, &registers_[instruction.a], result);
    host_.functions_[tables_.numberings.functions.idAt(instruction.b)].body(call);
    if (!function.result)
        return true;
    if (programVersion_.inputObserver != nullptr)
        programVersion_.inputObserver->answered(instruction.b, result);
    registers_[instruction.a] = loadSlot(function.result->type.kind, result);
    return !call.fault_ || reportAny(call.fault_, code.faults[instruction.d]);
}

void Step::emitEvent(const Word* record) const {
    if (!host_.emit_)
        return;
    const Event& event = tables_.events[record[0]];
    std::array<Value, 16> few;
    std::vector<Value> many(event.fields.size() > few.size() ? event.fields.size() : 0);
    const std::span<Value> fields(many.empty() ? few.data() : many.data(), event.fields.size());
    std::ranges::transform(event.fields, fields.begin(), [&](const Cell& field) {
        return toValue(tables_, field.type, loadSlot(field.type.kind, record + field.offset));
    });
    host_.emit_(instance_, {tables_.eventId(record[0]), event.name, fields});
}

bool Step::append(const Code& code, const Instruction& instruction) {
    NumberText digits;
    const Slot added = registers_[instruction.b];
    const std::string_view text =
        instruction.op == Op::AppendString ? loadString(added.string) : spell(added.real, digits);
    Word* const whole = ownString(instruction.a);
    if (whole[0] + text.size() > tables_.layout.stringBytes) {
        report(code.faults[instruction.d]);
        return false;
    }
    std::ranges::copy(text, reinterpret_cast<char*>(whole + 1) + whole[0]);
    whole[0] += static_cast<Word>(text.size());
    return true;
}

std::int64_t Step::decideChoice(std::uint32_t transition, const Slot* weights) const {
    if (host_.chooser_ == nullptr)
        return -1;
    std::array<std::uint32_t, mostAlternatives> enabled;
    std::size_t count = 0;
    for (const std::uint32_t alternative : tables_.transitions[transition].alternatives.of(tables_.lists)) {
        if (weights++->real > 0)
            enabled[count++] = alternative;
    }
    return static_cast<std::int32_t>(host_.chooser_->choose({enabled.data(), count}));
}

const Cell& Step::fieldOf(const Word* record, std::uint32_t key) const {
    return *std::ranges::find(tables_.events[record[0]].fields, key, &Cell::key);
}

Word* Step::scratchString(std::size_t position) const {
    return scratch(tables_.scratch.strings + position * stringWords(tables_.layout.stringBytes));
}

bool Step::pop(EventQueue& queue, EventRecords records) {
    if (queue.empty() || queue.front(records)[0] == queuedUpdate)
        return false;
    makeCurrent({queue.pop(records), records.words});
    return true;
}

bool Step::delayEvent(std::int64_t delay, std::uint32_t cancelId) {
    if (timerList().delayedEvents() == tables_.layout.delayedCapacity)
        return false;
    Word* entry = timerList().add(none, delay);
    entry[TimerList::CancelId] = cancelId;
    std::copy_n(scratch(tables_.scratch.draftEvent), tables_.layout.delayedEventWords, entry + TimerList::Record);
    return true;
}

std::int64_t Step::popDue() {
    const std::uint32_t position = timerList().soonest();
    Word* entry = timerList().at(position);
    const std::uint32_t timer = entry[TimerList::Owner];
    if (timer == none)
        makeCurrent({entry + TimerList::Record, tables_.layout.delayedEventWords});
    if (timer != none && tables_.transitions[timer].repeats)
        storeWide(entry + TimerList::Left, periodOf(tables_, entry));
    else
        timerList().remove(position);
    return static_cast<std::int32_t>(timer);
}

std::optional<Fault> Step::draw(RandomRequest request, Slot& slot) {
    Random generator(memory_ + tables_.layout.random);
    const std::optional<double> decided = host_.random_ ? host_.random_(instance_, request) : std::nullopt;
    if (!decided) {
        slot = request.whole ? Slot{.integer = generator.between(request.low, request.high)}
                             : Slot{.real = generator.fraction()};
        return std::nullopt;
    }
    if (programVersion_.inputObserver != nullptr)
        programVersion_.inputObserver->drew(*decided);
    const double highest = request.whole ? request.high : std::nextafter(1.0, 0.0);
    const std::string_view subject = request.whole ? "randomInt" : "random";
    if (std::isnan(*decided) || (request.whole && *decided != std::floor(*decided)))
        return Fault{.kind = FaultKind::WrongValue,
                     .subject = subject,
                     .wanted = request.whole ? TypeKind::Int : TypeKind::Float};
    if (*decided < request.low || *decided > highest)
        return Fault{.kind = FaultKind::OutOfRange,
                     .subject = subject,
                     .value = *decided,
                     .min = static_cast<double>(request.low),
                     .max = highest};
    slot = request.whole ? Slot{.integer = static_cast<std::int32_t>(*decided)} : Slot{.real = *decided};
    return std::nullopt;
}

void Step::appendToLog(Value value) {
    NumberText digits;
    const std::string_view text = spell(value, digits).substr(0, log_.size() - logSize_);
    std::ranges::copy(text, log_.begin() + logSize_);
    logSize_ += static_cast<std::uint32_t>(text.size());
}

// The buffer holds one byte more than a line may, to tell whether the cut would split a UTF-8 character.
std::uint32_t Step::logLimit() const {
    std::uint32_t limit = logBytes;
    while (logSize_ > logBytes && limit > 0 && (static_cast<unsigned char>(log_[limit]) & 0xC0U) == 0x80U)
        --limit;
    return limit;
}

} // namespace stateyard::vm
