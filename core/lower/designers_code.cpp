#include "core/lower/designers_code.h"

#include "core/language/built_ins.h"
#include "core/lower/code_lowering.h"
#include "runtime/vm/inlining.h"

namespace stateyard::lower {
namespace {

using language::Expr;
using language::ExprKind;
using namespace ir;

// The game's function can write any variable.
bool mayWrite(const Expr& expression) {
    return expression.kind == ExprKind::HostCall || expression.kind == ExprKind::OwnCall ||
           expression.kind == ExprKind::Method || std::ranges::any_of(expression.operands, mayWrite);
}

Op operationOf(ExprKind kind) {
    switch (kind) {
    case ExprKind::Add: return Op::Add;
    case ExprKind::Subtract: return Op::Subtract;
    case ExprKind::Multiply: return Op::Multiply;
    case ExprKind::Less: return Op::Less;
    case ExprKind::LessOrEqual: return Op::LessOrEqual;
    case ExprKind::Greater: return Op::Greater;
    case ExprKind::GreaterOrEqual: return Op::GreaterOrEqual;
    case ExprKind::Equal: return Op::Equal;
    default: return Op::NotEqual;
    }
}

Name nameOf(CodeSite site) {
    switch (site.part) {
    case CodePart::Entry: return {"entryCode", Name::State, site.owner};
    case CodePart::Initial: return {"initialCode", Name::State, site.owner};
    case CodePart::Update: return {"updateCode", Name::State, site.owner};
    case CodePart::Exit: return {"exitCode", Name::State, site.owner};
    case CodePart::Guard: return {"guard", Name::Transition, site.owner};
    case CodePart::Weight: return {"weight", Name::Transition, site.owner};
    case CodePart::Action: return {"action", Name::Transition, site.owner};
    case CodePart::Delay: return {"timer", Name::Transition, site.owner};
    default: return {"condition"};
    }
}

bool carries(const vm::Event& event, std::uint32_t key) {
    return std::ranges::count(event.fields, key, &vm::Cell::key) > 0;
}

} // namespace

CodeLowering::CodeLowering(Context& context, CodeSite site)
    : context_(context), tables_(context.tables), builder_(context.module, nameOf(site)) {
    builder_.site = builder_.function.site = site;
}

std::uint32_t CodeLowering::lower(const language::Block& code) {
    addStatements(code);
    return builder_.finish();
}

std::uint32_t CodeLowering::lower(const Expr& code) {
    if (builder_.site.part == CodePart::Delay) {
        startTimer(code);
        return builder_.finish();
    }
    Node result = value(code);
    if (builder_.site.part == CodePart::Weight)
        result = at({}).requireWithin(std::move(result), {0, HUGE_VAL}, FaultKind::NegativeWeight);
    builder_.function.result = result.type;
    builder_.add(giveBack(std::move(result)));
    return builder_.finish();
}

Builder& CodeLowering::at(Span span) {
    builder_.site.line = span.line;
    builder_.site.column = span.column;
    return builder_;
}

Node CodeLowering::nanosecondsOf(const Expr& seconds, Span span) {
    Node count = unary(Op::Round, arithmetic(Op::Max, value(seconds), 0) * 1e9);
    Node time = at(span).requireWithin(std::move(count), {-HUGE_VAL, ir::limitsOf(longType).high}, FaultKind::Overflow);
    time.type = longType;
    return time;
}

void CodeLowering::startTimer(const Expr& seconds) {
    const std::uint32_t timer = builder_.site.owner;
    Node time = nanosecondsOf(seconds, {});
    Node period = constant(longType, 0);
    if (tables_.transitions[timer].repeats)
        period = time = builder_.keep("period", builder_.require(time, FaultKind::PeriodNotPositive));
    builder_.add(service(Service::StartTimer, transitionValue(timer), std::move(time), std::move(period)));
}

std::vector<Node> CodeLowering::values(const Expr& whole) {
    const bool wasAhead = isWriteAhead_;
    const bool comparesText = !whole.operands.empty() && whole.operands[0].type.kind == TypeKind::String;
    isWriteAhead_ = wasAhead || whole.kind == ExprKind::HostCall || (comparesText && mayWrite(whole));
    std::vector<Node> all;
    all.reserve(whole.operands.size());
    for (const Expr& operand : whole.operands)
        all.push_back(value(operand));
    isWriteAhead_ = wasAhead;
    return all;
}

Node CodeLowering::value(const Expr& expression) {
    const Type type = typeOf(expression.type);
    switch (expression.kind) {
    case ExprKind::Foreign: return make(Op::Foreign, boolType);
    case ExprKind::BoolLiteral:
    case ExprKind::IntLiteral:
    case ExprKind::EnumValue: return constant(type, expression.number + 0.0); // a whole zero has no sign
    case ExprKind::FloatLiteral: return constant(type, expression.number);
    case ExprKind::StringLiteral: return context_.text(expression.text);
    case ExprKind::Variable: return lasting(load(Storage::Variable, type, expression.symbol));
    case ExprKind::Local: return frame_.locals[expression.symbol];
    case ExprKind::Index: return lasting(item(expression));
    case ExprKind::Size: return sizeOf(expression.operands[0].symbol);
    case ExprKind::Method: return method(expression);
    case ExprKind::Join: return joined(expression);
    case ExprKind::OwnCall: return lasting(ownCall(expression));
    case ExprKind::Field: return field(expression);
    case ExprKind::EventName: return service(Service::CurrentEventName);
    case ExprKind::In: return isActive(expression.symbol);
    case ExprKind::Dt: context_.module.usesDt = true; return load(Storage::Call, floatType, Dt);
    default: return operation(expression, values(expression));
    }
}

Node CodeLowering::lasting(Node read) const {
    return read.type == textType && isWriteAhead_ ? unary(Op::CopyText, std::move(read)) : read;
}

Node CodeLowering::isActive(std::uint32_t state) {
    if (state == 0)
        return differs(Context::status(), vm::Unstarted);
    return between(context_.deepestIn(state), state, tables_.states[state].end - 1);
}

// Out of line, to keep each level of a long chain small on the stack.
STATEYARD_NEVER_INLINE Node CodeLowering::operation(const Expr& expression, std::vector<Node> parts) {
    const Type type = typeOf(expression.type);
    const auto of = [&parts](Op op, Type result) {
        return Node{.op = op, .type = result, .operands = std::move(parts)};
    };
    at(expression.span);
    switch (expression.kind) {
    case ExprKind::HostCall: return hostCall(expression, of(Op::HostCall, type));
    case ExprKind::BuiltIn:
        return builder_.apart([&] { return language::builtIns()[expression.symbol].define(builder_, parts); });
    case ExprKind::ToFloat: return convert(type, std::move(parts[0]));
    case ExprKind::EnumToString: return of(Op::NameOf, type);
    case ExprKind::Not: return of(Op::Not, type);
    case ExprKind::And: return of(Op::And, type);
    case ExprKind::Or: return of(Op::Or, type);
    case ExprKind::Conditional: return of(Op::Select, type);
    case ExprKind::Negate:
        return type == floatType ? of(Op::Negate, type) : builder_.fit(type, of(Op::Negate, longType));
    case ExprKind::Add:
    case ExprKind::Subtract:
    case ExprKind::Multiply: return fitted(type, of(operationOf(expression.kind), type == intType ? longType : type));
    case ExprKind::Divide:
    case ExprKind::Remainder:
        parts[1] = builder_.require(std::move(parts[1]), FaultKind::DivisionByZero);
        if (expression.kind == ExprKind::Divide)
            return builder_.fit(type, of(Op::Divide, type));
        return convert(type, of(Op::Remainder, type == intType ? longType : type));
    default: return of(operationOf(expression.kind), type);
    }
}

// Adding a whole constant can overflow at one end only.
Node CodeLowering::fitted(Type type, Node wide) {
    const bool isStep = type == intType && wide.op != Op::Multiply && wide[1].op == Op::Constant;
    const bool rises = (wide.op == Op::Add) == (wide[1].number > 0);
    Node check = builder_.fit(type, std::move(wide));
    FaultSite& fault = context_.module.faults[check.fault];
    if (isStep)
        (rises ? fault.min : fault.max) = rises ? -HUGE_VAL : HUGE_VAL;
    return check;
}

Node CodeLowering::hostCall(const Expr& call, Node node) {
    const vm::Function& function = tables_.functions[call.symbol];
    node.symbol = call.symbol;
    node.type = function.result ? node.type : voidType;
    node.fault = builder_.fault(FaultKind::WrongValue, function.name);
    return node;
}

Node CodeLowering::field(const Expr& expression) {
    const std::uint32_t key = expression.symbol;
    Node read = load(Storage::Field, typeOf(expression.type), key);
    if (isSureOfField(key))
        return read;
    Node isThere = context_.call({"carries", Name::Field, key}, boolType, [&](Builder& test) {
        Node byEvent = switchOn(service(Service::CurrentEvent));
        for (std::uint32_t event = 0; event < tables_.events.size(); ++event) {
            if (carries(tables_.events[event], key))
                addCase(byEvent, event, event, giveBack(boolean(true)));
        }
        test.add(block(std::move(byEvent), giveBack(boolean(false))));
    });
    Node check = at(expression.span).require(std::move(isThere), FaultKind::MissingField, tables_.fieldNames[key]);
    const Type type = read.type;
    return make(Op::Block, type, std::move(check), std::move(read));
}

// Whether only events with this field can make the code run.
bool CodeLowering::isSureOfField(std::uint32_t key) const {
    const auto transition = builder_.site.transition();
    if (!transition)
        return false;
    const auto own =
        std::ranges::equal_range(tables_.listeners, indexOf(*transition), {}, &vm::EventTrigger::transition);
    return !own.empty() && std::ranges::all_of(own, [&](const vm::EventTrigger& listener) {
        return std::ranges::all_of(listener.events.of(tables_.events), [key](auto& one) { return carries(one, key); });
    });
}

std::uint32_t lowerCode(Context& context, const DesignersCode& code) {
    return std::visit([&](const auto& tree) { return CodeLowering(context, code.site).lower(tree); }, *code.tree);
}

Bounds limitsOf(const vm::Cell& cell) {
    const Bounds ofType = ir::limitsOf(typeOf(cell.type));
    return {cell.min > ofType.low ? cell.min : -HUGE_VAL, cell.max < ofType.high ? cell.max : HUGE_VAL};
}

Node limited(Builder& builder, const vm::Cell& cell, Node value, Bounds limits) {
    if (std::isinf(limits.low) && std::isinf(limits.high))
        return value;
    if (!cell.clamp) {
        Node check = builder.requireWithin(std::move(value), limits, FaultKind::OutOfRange, cell.name);
        builder.module.faults[check.fault].shownLimits = {cell.min, cell.max};
        return check;
    }
    if (std::isfinite(limits.low))
        value = arithmetic(Op::Max, std::move(value), limits.low);
    return std::isfinite(limits.high) ? arithmetic(Op::Min, std::move(value), limits.high) : value;
}

Node defaultFields(const vm::Event& event, Storage storage) {
    Node all;
    for (const vm::Cell& field : event.fields) {
        if (const double nearest = std::clamp(0.0, field.min, field.max); nearest != 0)
            append(all, set(load(storage, typeOf(field.type), field.key), nearest));
    }
    return all;
}

} // namespace stateyard::lower
