#include "core/compile/emitter.h"

#include "runtime/vm/storage.h"

#include <utility>

namespace stateyard {
namespace {

using vm::Op;

constexpr std::int32_t lowestInt = std::numeric_limits<std::int32_t>::min();
constexpr std::int32_t highestInt = std::numeric_limits<std::int32_t>::max();

// Bools and enums are ints at run time.
std::optional<std::int32_t> intConstant(const Expr& expression) {
    if (expression.kind == ExprKind::IntLiteral || expression.kind == ExprKind::BoolLiteral ||
        expression.kind == ExprKind::EnumValue)
        return static_cast<std::int32_t>(expression.number);
    return std::nullopt;
}

// The 1 of `x = x + 1`, or the -1 of `x = x - 1`.
std::optional<std::int32_t> constantStep(const Statement& statement) {
    const auto stride = statement.value.type.kind == TypeKind::Int ? strideOf(statement) : std::nullopt;
    return stride && std::abs(*stride) <= highestInt ? std::optional(static_cast<std::int32_t>(*stride)) : std::nullopt;
}

std::uint32_t relationOf(ExprKind comparison) {
    switch (comparison) {
    case ExprKind::Less: return vm::Below;
    case ExprKind::LessOrEqual: return vm::Below | vm::Same;
    case ExprKind::Greater: return vm::Above;
    case ExprKind::GreaterOrEqual: return vm::Above | vm::Same;
    case ExprKind::Equal: return vm::Same;
    default: return vm::Below | vm::Above;
    }
}

bool callsHost(const Expr& expression) {
    return expression.kind == ExprKind::HostCall || std::ranges::any_of(expression.operands, callsHost);
}

Op byType(const Expr& expression, Op forInts, Op forFloats) {
    return expression.type.kind == TypeKind::Float ? forFloats : forInts;
}

} // namespace

std::optional<std::uint32_t> Emitter::emit(const Block& block, CodeSite owner) {
    const std::uint32_t address = begin(owner);
    statements(block);
    return finish(address);
}

std::optional<std::uint32_t> Emitter::emit(const Expr& expression, CodeSite owner) {
    const std::uint32_t address = begin(owner);
    value(expression);
    return finish(address);
}

std::uint32_t Emitter::intern(const std::string& text) {
    const auto [entry, isNew] = strings_.try_emplace(text, static_cast<std::uint32_t>(code_.strings.size()));
    if (isNew) {
        code_.strings.resize(code_.strings.size() + vm::stringWords(text.size()));
        vm::storeString(&code_.strings[entry->second], text, text.size());
    }
    return entry->second;
}

std::uint32_t Emitter::begin(CodeSite owner) {
    owner_ = owner;
    depth_ = 0;
    deepest_ = 0;
    stringResults_ = 0;
    return static_cast<std::uint32_t>(code_.instructions.size());
}

std::optional<std::uint32_t> Emitter::finish(std::uint32_t address) {
    add({Op::Return}, {}, 0);
    return deepest_ <= static_cast<int>(vm::stackSlots) ? std::optional(address) : std::nullopt;
}

std::uint32_t Emitter::add(vm::Instruction instruction, Span span, int growth) {
    depth_ += growth;
    deepest_ = std::max(deepest_, depth_);
    code_.instructions.push_back(instruction);
    code_.sites.push_back({owner_.part, owner_.owner, span.line, span.column});
    return static_cast<std::uint32_t>(code_.instructions.size() - 1);
}

void Emitter::landHere(std::uint32_t jump) {
    code_.instructions[jump].a = static_cast<std::uint32_t>(code_.instructions.size());
}

template <typename IfTrue, typename IfFalse>
void Emitter::branch(const Expr& condition, IfTrue ifTrue, IfFalse ifFalse) {
    value(condition);
    const std::uint32_t toFalse = add({Op::JumpIfFalse}, condition.span, -1);
    const int depthBefore = depth_;
    ifTrue();
    const std::uint32_t toEnd = add({Op::Jump}, condition.span, 0);
    landHere(toFalse);
    depth_ = depthBefore;
    ifFalse();
    landHere(toEnd);
}

void Emitter::statements(const Block& block) {
    for (const Statement& statement : block) {
        stringResults_ = 0;
        switch (statement.kind) {
        case StatementKind::Assign: assign(statement); break;
        case StatementKind::Call: call(statement.value); break;
        case StatementKind::If:
            branch(
                statement.value, [&] { statements(statement.then); }, [&] { statements(statement.otherwise); });
            break;
        }
    }
}

void Emitter::assign(const Statement& statement) {
    const vm::Cell& variable = tables_.variables[statement.target.symbol];
    const auto constant = intConstant(statement.value);
    const auto step = constantStep(statement);
    if (constant && variable.min <= *constant && *constant <= variable.max) {
        add({Op::SetInt, variable.offset, *constant}, statement.target.span, 0);
    } else if (step && variable.min <= lowestInt && variable.max >= highestInt) {
        add({Op::AddToInt, variable.offset, *step}, statement.value.span, 0);
    } else {
        value(statement.value);
        add({Op::Store, statement.target.symbol}, statement.target.span, -1);
    }
}

void Emitter::call(const Expr& call) {
    switch (call.kind) {
    case ExprKind::Raise:
    case ExprKind::Send: eventCall(call); break;
    case ExprKind::Cancel: add({Op::Cancel, intern(call.operands[0].text)}, call.span, 0); break;
    case ExprKind::Log:
        add({Op::LogBegin}, call.span, 0);
        for (const Expr& argument : call.operands) {
            if (&argument != call.operands.data())
                logText({.kind = ExprKind::StringLiteral, .text = " ", .type = {TypeKind::String}});
            logText(argument);
        }
        add({Op::LogEnd}, call.span, 0);
        break;
    default:
        value(call);
        if (call.kind != ExprKind::HostCall || tables_.functions[call.symbol].result)
            add({Op::Pop}, call.span, -1);
    }
}

void Emitter::hostCall(const Expr& call) {
    values(call.operands, true);
    const auto& result = tables_.functions[call.symbol].result;
    add({Op::Call, call.symbol, result && result->type.kind == TypeKind::String ? takeScratchString() : 0}, call.span,
        (result ? 1 : 0) - static_cast<int>(call.operands.size()));
}

// A string on the stack only points at its variable, so it is copied if the game could write that before its use.
void Emitter::values(const std::vector<Expr>& operands, bool hostCallAhead) {
    const bool before = std::exchange(hostCallAhead_, hostCallAhead_ || hostCallAhead);
    for (const Expr& operand : operands)
        value(operand);
    hostCallAhead_ = before;
}

std::int32_t Emitter::takeScratchString() {
    mostStringResults_ = std::max(mostStringResults_, stringResults_ + 1);
    return static_cast<std::int32_t>(stringResults_++);
}

void Emitter::eventCall(const Expr& call) {
    add({Op::BeginEvent, call.symbol}, call.span, 0);
    for (const Expr& field : call.operands[0].operands) {
        value(field.operands[0]);
        add({Op::SetField, field.symbol}, field.span, -1);
    }
    if (call.operands.size() == 1) {
        add({call.kind == ExprKind::Raise ? Op::Raise : Op::Send}, call.span, 0);
        return;
    }
    value(call.operands[1]);
    add({Op::SendLater, call.operands.size() > 2 ? intern(call.operands[2].text) : vm::none}, call.span, -1);
}

// Joined text goes piece by piece into the log's buffer, so no string is ever built.
void Emitter::logText(const Expr& text) {
    const std::vector<Expr>& parts = text.operands;
    if (text.kind == ExprKind::Join) {
        logText(parts[0]);
        logText(parts[1]);
    } else if (text.kind == ExprKind::Conditional) {
        branch(
            parts[0], [&] { logText(parts[1]); }, [&] { logText(parts[2]); });
    } else {
        value(text);
        add({Op::LogValue, text.type.enumeration, static_cast<std::int32_t>(text.type.kind)}, text.span, -1);
    }
}

void Emitter::value(const Expr& expression) {
    const std::vector<Expr>& parts = expression.operands;
    const auto push = [&](Op op, std::uint32_t a = 0, std::int32_t b = 0) { add({op, a, b}, expression.span, 1); };
    switch (expression.kind) {
    case ExprKind::Foreign:
    case ExprKind::BoolLiteral:
    case ExprKind::IntLiteral:
    case ExprKind::EnumValue: push(Op::PushInt, 0, static_cast<std::int32_t>(expression.number)); break;
    case ExprKind::FloatLiteral:
        push(Op::PushFloat, static_cast<std::uint32_t>(code_.floats.size()));
        code_.floats.push_back(expression.number);
        break;
    case ExprKind::StringLiteral: push(Op::PushString, intern(expression.text)); break;
    case ExprKind::Variable:
        push(expression.type.kind == TypeKind::String ? Op::LoadString : byType(expression, Op::LoadInt, Op::LoadFloat),
             tables_.variables[expression.symbol].offset);
        if (expression.type.kind == TypeKind::String && hostCallAhead_)
            add({Op::CopyString, 0, takeScratchString()}, expression.span, 0);
        break;
    case ExprKind::Field: push(Op::LoadField, expression.symbol); break;
    case ExprKind::Dt: push(Op::LoadDt); break;
    case ExprKind::EventName: push(Op::LoadEventName); break;
    case ExprKind::In: push(Op::In, expression.symbol); break;
    case ExprKind::HostCall: hostCall(expression); break;

    case ExprKind::And:
        branch(
            parts[0], [&] { value(parts[1]); }, [&] { push(Op::PushInt, 0, 0); });
        break;
    case ExprKind::Or:
        branch(
            parts[0], [&] { push(Op::PushInt, 0, 1); }, [&] { value(parts[1]); });
        break;
    case ExprKind::Conditional:
        branch(
            parts[0], [&] { value(parts[1]); }, [&] { value(parts[2]); });
        break;

    case ExprKind::Negate: operation(expression, byType(expression, Op::IntNegate, Op::FloatNegate)); break;
    case ExprKind::Add: operation(expression, byType(expression, Op::IntAdd, Op::FloatAdd)); break;
    case ExprKind::Subtract: operation(expression, byType(expression, Op::IntSubtract, Op::FloatSubtract)); break;
    case ExprKind::Multiply: operation(expression, byType(expression, Op::IntMultiply, Op::FloatMultiply)); break;
    case ExprKind::Remainder: operation(expression, byType(expression, Op::IntRemainder, Op::FloatRemainder)); break;
    case ExprKind::Abs: operation(expression, byType(expression, Op::IntAbs, Op::FloatAbs)); break;
    case ExprKind::Divide: operation(expression, Op::FloatDivide); break;
    case ExprKind::Pow: operation(expression, Op::FloatPower); break;
    case ExprKind::Not: operation(expression, Op::Not); break;
    case ExprKind::ToFloat:
        if (parts[0].kind == ExprKind::IntLiteral)
            value({.kind = ExprKind::FloatLiteral, .span = expression.span, .number = parts[0].number});
        else
            operation(expression, Op::ToFloat);
        break;
    case ExprKind::Floor: operation(expression, Op::Floor); break;
    case ExprKind::Round: operation(expression, Op::Round); break;
    case ExprKind::Random: operation(expression, Op::Random); break;
    case ExprKind::RandomInt: operation(expression, Op::RandomInt); break;
    case ExprKind::EnumToString:
        value(parts[0]);
        add({Op::EnumToString, parts[0].type.enumeration}, expression.span, 0);
        break;

    case ExprKind::Min:
    case ExprKind::Max:
    case ExprKind::Clamp: fold(expression); break;
    default: compare(expression);
    }
}

void Emitter::operation(const Expr& expression, Op op) {
    for (const Expr& operand : expression.operands)
        value(operand);
    add({op}, expression.span, 1 - static_cast<int>(expression.operands.size()));
}

// clamp(x, low, high) is min(max(x, low), high).
void Emitter::fold(const Expr& expression) {
    value(expression.operands[0]);
    for (std::size_t position = 1; position < expression.operands.size(); ++position) {
        value(expression.operands[position]);
        const bool larger = expression.kind == ExprKind::Max || (expression.kind == ExprKind::Clamp && position == 1);
        add({larger ? byType(expression, Op::IntMax, Op::FloatMax) : byType(expression, Op::IntMin, Op::FloatMin)},
            expression.span, -1);
    }
}

void Emitter::compare(const Expr& comparison) {
    const Expr& left = comparison.operands[0];
    const std::uint32_t relation = relationOf(comparison.kind);
    if (compareFused(comparison, relation))
        return;
    values(comparison.operands, callsHost(comparison.operands[1]));
    if (left.type.kind != TypeKind::String) {
        add({byType(left, Op::IntCompare, Op::FloatCompare), relation}, comparison.span, -1);
        return;
    }
    add({Op::StringEqual}, comparison.span, -1);
    if (comparison.kind == ExprKind::NotEqual)
        add({Op::Not}, comparison.span, 0);
}

// A variable against a constant is one instruction.
bool Emitter::compareFused(const Expr& comparison, std::uint32_t relation) {
    const Expr& variable = comparison.operands[0];
    const auto constant = intConstant(comparison.operands[1]);
    if (variable.kind != ExprKind::Variable || !constant || *constant == lowestInt || *constant == highestInt ||
        comparison.kind == ExprKind::NotEqual)
        return false;
    const std::int32_t gap = (relation & vm::Same) != 0 ? 0 : 1;
    const std::int32_t low = (relation & vm::Below) != 0 ? lowestInt : *constant + gap;
    const std::int32_t high = (relation & vm::Above) != 0 ? highestInt : *constant - gap;
    add({Op::IntBetween, tables_.variables[variable.symbol].offset, low, high}, comparison.span, 1);
    return true;
}

} // namespace stateyard
