// Runs the instructions of one guard or block of code.
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/random.h"
#include "runtime/vm/step.h"
#include "runtime/vm/value_text.h"

namespace stateyard::vm {
namespace {

// What arithmetic returns: the kind of fault, if there was one.
using Trouble = std::optional<FaultKind>;

Trouble setInt(Slot& slot, std::int64_t number) {
    if (number != static_cast<std::int32_t>(number))
        return FaultKind::Overflow;
    slot.integer = static_cast<std::int32_t>(number);
    return std::nullopt;
}

Trouble setWhole(Slot& slot, double whole) {
    return std::abs(whole) > 0x1p32 ? FaultKind::Overflow : setInt(slot, static_cast<std::int64_t>(whole));
}

Trouble setFloat(Slot& slot, double number) {
    if (!std::isfinite(number))
        return FaultKind::Overflow;
    slot.real = number;
    return std::nullopt;
}

Trouble setPower(Slot& slot, double base, double exponent) {
    if (base == 0 && exponent < 0)
        return FaultKind::DivisionByZero;
    if (base < 0 && exponent != std::floor(exponent))
        return FaultKind::NoRealPower;
    return setFloat(slot, power(base, exponent));
}

template <typename Number>
std::int32_t relates(Number left, Number right, std::uint32_t relation) {
    const Relation found = left < right ? Below : (left == right ? Same : Above);
    return (found & relation) != 0 ? 1 : 0;
}

// Replaces `left` with the result of an operation on two values.
Trouble combine(const Instruction& instruction, Slot& left, Slot right) {
    switch (instruction.op) {
    case Op::IntAdd: return setInt(left, std::int64_t{left.integer} + right.integer);
    case Op::IntSubtract: return setInt(left, std::int64_t{left.integer} - right.integer);
    case Op::IntMultiply: return setInt(left, std::int64_t{left.integer} * right.integer);
    case Op::IntRemainder:
        return right.integer == 0 ? FaultKind::DivisionByZero
                                  : setInt(left, std::int64_t{left.integer} % right.integer);
    case Op::IntMin: return setInt(left, std::min(left.integer, right.integer));
    case Op::IntMax: return setInt(left, std::max(left.integer, right.integer));
    case Op::FloatAdd: return setFloat(left, left.real + right.real);
    case Op::FloatSubtract: return setFloat(left, left.real - right.real);
    case Op::FloatMultiply: return setFloat(left, left.real * right.real);
    case Op::FloatDivide: return right.real == 0 ? FaultKind::DivisionByZero : setFloat(left, left.real / right.real);
    case Op::FloatRemainder:
        return right.real == 0 ? FaultKind::DivisionByZero : setFloat(left, std::fmod(left.real, right.real));
    case Op::FloatPower: return setPower(left, left.real, right.real);
    case Op::FloatMin: return setFloat(left, std::min(left.real, right.real));
    case Op::FloatMax: return setFloat(left, std::max(left.real, right.real));
    default: return setInt(left, loadString(left.string) == loadString(right.string) ? 1 : 0);
    }
}

// Replaces `slot` with the result of an operation on one value.
Trouble transform(Op op, Slot& slot) {
    switch (op) {
    case Op::IntNegate: return setInt(slot, -std::int64_t{slot.integer});
    case Op::IntAbs: return setInt(slot, std::abs(std::int64_t{slot.integer}));
    case Op::FloatNegate: return setFloat(slot, -slot.real);
    case Op::FloatAbs: return setFloat(slot, std::abs(slot.real));
    case Op::ToFloat: return setFloat(slot, slot.integer);
    case Op::Floor: return setWhole(slot, std::floor(slot.real));
    case Op::Round: return setWhole(slot, roundHalfUp(slot.real));
    default: return setInt(slot, slot.integer == 0 ? 1 : 0);
    }
}

} // namespace

bool Step::execute(const Code& code, std::uint32_t address) {
    std::array<Slot, stackSlots + 1> stack;
    Slot* top = stack.data();
    *top = {};
    const Instruction* const instructions = code.instructions.data();
    const Instruction* next = instructions + address;
    const auto fail = [&](Fault fault) {
        fault.site = code.sites[next - 1 - instructions];
        report(fault);
        return false;
    };

    while (true) {
        const Instruction& instruction = *next++;
        const std::uint32_t a = instruction.a;
        switch (instruction.op) {
        case Op::Return: result_ = *top; return true;
        case Op::Jump: next = instructions + a; break;
        case Op::JumpIfFalse: next = (top--)->integer == 0 ? instructions + a : next; break;
        case Op::Pop: --top; break;

        case Op::PushInt: *++top = {.integer = instruction.b}; break;
        case Op::PushFloat: *++top = {.real = code.floats[a]}; break;
        case Op::PushString: *++top = {.string = &code.strings[a]}; break;
        case Op::LoadInt: *++top = loadSlot(TypeKind::Int, memory_ + a); break;
        case Op::LoadFloat: *++top = loadSlot(TypeKind::Float, memory_ + a); break;
        case Op::LoadString: *++top = loadSlot(TypeKind::String, memory_ + a); break;
        case Op::LoadDt: *++top = {.real = dt_}; break;
        case Op::LoadEventName: *++top = {.string = eventName()}; break;
        case Op::In: *++top = {.integer = int{instance_.isStarted() && tables_.isActive(a, lanes_)}}; break;
        case Op::EnumToString:
            *top = {.string = &tables_.code.strings[tables_.enumerations[a].valueStrings[top->integer]]};
            break;

        case Op::SetInt: memory_[a] = static_cast<Word>(instruction.b); break;
        case Op::AddToInt: {
            const std::int64_t sum = std::int64_t{static_cast<std::int32_t>(memory_[a])} + instruction.b;
            if (sum != static_cast<std::int32_t>(sum))
                return fail({.kind = FaultKind::Overflow});
            memory_[a] = static_cast<Word>(sum);
            break;
        }
        case Op::IntBetween: {
            const auto number = static_cast<std::int32_t>(memory_[a]);
            *++top = {.integer = instruction.b <= number && number <= instruction.c ? 1 : 0};
            break;
        }

        case Op::IntCompare:
            --top;
            top->integer = relates(top[0].integer, top[1].integer, a);
            break;
        case Op::FloatCompare:
            --top;
            *top = {.integer = relates(top[0].real, top[1].real, a)};
            break;

        case Op::IntAdd:
        case Op::IntSubtract:
        case Op::IntMultiply:
        case Op::IntRemainder:
        case Op::IntMin:
        case Op::IntMax:
        case Op::FloatAdd:
        case Op::FloatSubtract:
        case Op::FloatMultiply:
        case Op::FloatDivide:
        case Op::FloatRemainder:
        case Op::FloatPower:
        case Op::FloatMin:
        case Op::FloatMax:
        case Op::StringEqual:
            --top;
            if (const Trouble trouble = combine(instruction, top[0], top[1]))
                return fail({.kind = *trouble});
            break;

        case Op::IntNegate:
        case Op::IntAbs:
        case Op::FloatNegate:
        case Op::FloatAbs:
        case Op::ToFloat:
        case Op::Floor:
        case Op::Round:
        case Op::Not:
            if (const Trouble trouble = transform(instruction.op, *top))
                return fail({.kind = *trouble});
            break;

        default:
            if (const auto fault = perform(instruction, top))
                return fail(*fault);
        }
    }
}

// The instructions that reach beyond the stack and can fail there.
std::optional<Fault> Step::perform(const Instruction& instruction, Slot*& top) {
    const std::uint32_t a = instruction.a;
    Word* const draft = scratch(plan_.draftEvent);
    switch (instruction.op) {
    case Op::LoadField: return loadField(a, *++top);
    case Op::CopyString: {
        Word* copy = scratchString(instruction.b);
        storeString(copy, loadString(top->string), tables_.layout.stringBytes);
        top->string = copy;
        break;
    }
    case Op::Store: return storeSlot(tables_, tables_.variables[a], memory_, *top--);
    case Op::Random: return draw({}, *++top);
    case Op::RandomInt: --top; return draw({.whole = true, .low = top[0].integer, .high = top[1].integer}, *top);
    case Op::Call: return callHost(instruction, top);
    case Op::BeginEvent: beginEvent(tables_, a, draft); break;
    case Op::SetField: return storeSlot(tables_, tables_.events[draft[0]].fields[a], draft, *top--);
    case Op::Raise: return enqueue(raised_, draft);
    case Op::Send: return enqueue(sent_, draft);
    case Op::SendLater: return sendLater((top--)->real, a);
    case Op::Cancel:
        if (tables_.layout.agenda != none)
            agenda().removeIf(
                [a](const Word* entry) { return entry[Agenda::Owner] == none && entry[Agenda::CancelId] == a; });
        break;
    case Op::LogBegin: logSize_ = 0; break;
    case Op::LogValue: appendToLog(toValue(tables_, {static_cast<TypeKind>(instruction.b), a}, *top--)); break;
    case Op::LogEnd:
        if (host_.log_)
            host_.log_(instance_, {log_.data(), std::min(logSize_, logLimit())});
        break;
    default: break;
    }
    return std::nullopt;
}

Word* Step::scratchString(std::size_t position) const {
    return scratch(plan_.stringResults + position * stringWords(tables_.layout.stringBytes));
}

const Word* Step::eventName() const {
    const Word* given = currentEvent_ + tables_.layout.eventName;
    return given[0] > 0 ? given : &tables_.code.strings[tables_.events[currentEvent_[0]].nameString];
}

std::optional<Fault> Step::loadField(std::uint32_t key, Slot& slot) const {
    for (const Cell& field : tables_.events[currentEvent_[0]].fields) {
        if (field.key == key) {
            slot = loadSlot(field.type.kind, currentEvent_ + field.offset);
            return std::nullopt;
        }
    }
    return Fault{.kind = FaultKind::MissingField, .subject = tables_.fieldNames[key]};
}

std::optional<Fault> Step::callHost(const Instruction& instruction, Slot*& top) {
    const Function& function = tables_.functions[instruction.a];
    top -= function.parameters.size();
    std::array<Word, 2> number{};
    Word* result = number.data();
    if (function.result && function.result->type.kind == TypeKind::String) {
        result = scratchString(instruction.b);
        result[0] = 0;
    }
    HostCall call(instance_, tables_, function, top + 1, result);
    host_.functions_[tables_.numberings.functions.idAt(instruction.a)].body(call);
    if (function.result && programVersion_.journal != nullptr)
        programVersion_.journal->answered(instruction.a, result);
    if (function.result)
        *++top = loadSlot(function.result->type.kind, result);
    return call.fault_;
}

std::optional<Fault> Step::enqueue(EventQueue& queue, const Word* record) {
    if (queue.push(record))
        return std::nullopt;
    return Fault{.kind = &queue == &raised_ ? FaultKind::RaisedQueueFull : FaultKind::SentQueueFull,
                 .subject = tables_.events[record[0]].name};
}

std::optional<Fault> Step::sendLater(double seconds, std::uint32_t cancelId) {
    const Word* record = scratch(plan_.draftEvent);
    const auto delay = toNanoseconds(std::max(seconds, 0.0));
    if (!delay)
        return Fault{.kind = FaultKind::Overflow};
    if (*delay == 0)
        return enqueue(sent_, record);
    if (agenda().delayedEvents() == tables_.layout.delayedCapacity)
        return Fault{.kind = FaultKind::TooManyDelayedEvents, .subject = tables_.events[record[0]].name};
    Word* entry = agenda().add(none, *delay);
    entry[Agenda::CancelId] = cancelId;
    std::copy_n(record, tables_.layout.eventWords, entry + Agenda::Record);
    return std::nullopt;
}

std::optional<Fault> Step::draw(RandomRequest request, Slot& slot) {
    if (request.low > request.high)
        return Fault{.kind = FaultKind::EmptyRandomRange};
    Random generator(memory_ + tables_.layout.random);
    const std::optional<double> decided = host_.random_ ? host_.random_(instance_, request) : std::nullopt;
    if (!decided) {
        slot = request.whole ? Slot{.integer = generator.between(request.low, request.high)}
                             : Slot{.real = generator.fraction()};
        return std::nullopt;
    }
    if (programVersion_.journal != nullptr)
        programVersion_.journal->drew(*decided);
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
