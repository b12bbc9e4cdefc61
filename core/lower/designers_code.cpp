#include "core/lower/designers_code.h"

#include "core/language/built_ins.h"
#include "runtime/vm/unicode.h"

namespace stateyard::lower {
namespace {

using language::Expr;
using language::ExprKind;
using namespace ir;

bool callsHost(const Expr& expression) {
    return expression.kind == ExprKind::HostCall || std::ranges::any_of(expression.operands, callsHost);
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
    case CodePart::Action: return {"action", Name::Transition, site.owner};
    case CodePart::Delay: return {"timer", Name::Transition, site.owner};
    default: return {"condition"};
    }
}

bool carries(const vm::Event& event, std::uint32_t key) {
    return std::ranges::count(event.fields, key, &vm::Cell::key) > 0;
}

class CodeLowering {
public:
    CodeLowering(Context& context, CodeSite site)
        : context_(context), tables_(context.tables), builder_(context.module, nameOf(site)) {
        builder_.site = builder_.function.site = site;
    }

    std::uint32_t lower(const language::Block& code) {
        builder_.add(statements(code));
        return builder_.finish();
    }

    std::uint32_t lower(const Expr& code) {
        if (builder_.site.part == CodePart::Delay) {
            startTimer(code);
        } else {
            builder_.function.result = typeOf(code.type);
            builder_.add(giveBack(value(code)));
        }
        return builder_.finish();
    }

private:
    // For the checks that are made next.
    Builder& at(Span span) {
        builder_.site.line = span.line;
        builder_.site.column = span.column;
        return builder_;
    }

    Node statements(const language::Block& code) {
        Node all;
        for (const language::Statement& one : code)
            append(all, builder_.apart([&] { statement(one); }));
        return all;
    }

    void statement(const language::Statement& one) {
        switch (one.kind) {
        case language::StatementKind::Assign: assign(one); break;
        case language::StatementKind::Call: perform(one.value); break;
        case language::StatementKind::If: {
            Node condition = value(one.value);
            Node then = statements(one.then);
            builder_.add(when(std::move(condition), std::move(then), statements(one.otherwise)));
        }
        }
    }

    // No string needs a check: the capacity has grown to fit the longest that code can store.
    void assign(const language::Statement& assignment) {
        const vm::Cell& cell = tables_.variables[assignment.target.symbol];
        Bounds limits = limitsOf(cell);
        // The variable is within its limits already.
        if (const auto stride = language::strideOf(assignment))
            limits = *stride > 0 ? Bounds{-HUGE_VAL, limits.high} : Bounds{limits.low, HUGE_VAL};
        Node stored = value(assignment.value);
        builder_.add(set(load(Storage::Variable, typeOf(cell.type), assignment.target.symbol),
                         limited(at(assignment.target.span), cell, std::move(stored), limits)));
    }

    void perform(const Expr& call) {
        switch (call.kind) {
        case ExprKind::Raise:
        case ExprKind::Send: post(call); break;
        case ExprKind::Log: log(call); break;
        case ExprKind::Cancel:
            if (tables_.layout.delayedCapacity > 0)
                builder_.add(service(Service::CancelEvents, cancelId(call.operands[0])));
            break;
        default: builder_.add(value(call));
        }
    }

    Node cancelId(const Expr& id) const {
        const auto found = std::ranges::lower_bound(tables_.cancelIds, id.text, vm::NameOrder());
        return constant(cancelIdType, static_cast<double>(found - tables_.cancelIds.begin()));
    }

    Node nanosecondsOf(const Expr& seconds, Span span) {
        Node count = unary(Op::Round, arithmetic(Op::Max, value(seconds), 0) * 1e9);
        Node time =
            at(span).requireWithin(std::move(count), {-HUGE_VAL, ir::limitsOf(longType).high}, FaultKind::Overflow);
        time.type = longType;
        return time;
    }

    void startTimer(const Expr& seconds) {
        const std::uint32_t timer = builder_.site.owner;
        Node time = nanosecondsOf(seconds, {});
        Node period = constant(longType, 0);
        if (tables_.transitions[timer].repeats)
            period = time = builder_.keep("period", builder_.require(time, FaultKind::PeriodNotPositive));
        builder_.add(service(Service::StartTimer, transitionValue(timer), std::move(time), std::move(period)));
    }

    void post(const Expr& call) {
        const std::vector<Expr>& parts = call.operands;
        const vm::Event& event = tables_.events[call.symbol];
        builder_.add(service(Service::BeginEvent, eventValue(call.symbol)));
        builder_.add(defaultFields(event, Storage::NewField));
        for (const Expr& given : parts[0].operands) {
            const vm::Cell& field = event.fields[given.symbol];
            Node stored = value(given.operands[0]);
            builder_.add(set(load(Storage::NewField, typeOf(field.type), field.key),
                             limited(at(given.span), field, std::move(stored), limitsOf(field))));
        }
        Node now = call.kind == ExprKind::Raise
                       ? at(call.span).require(service(Service::RaiseEvent), FaultKind::RaisedQueueFull, event.name)
                       : at(call.span).require(service(Service::SendEvent), FaultKind::SentQueueFull, event.name);
        if (parts.size() == 1) {
            builder_.add(std::move(now));
            return;
        }
        const Node delay = builder_.declare("delay", nanosecondsOf(parts[1], call.span));
        Node later =
            service(Service::DelayEvent, delay, parts.size() > 2 ? cancelId(parts[2]) : constant(cancelIdType, -1));
        builder_.add(when(equal(delay, 0), std::move(now),
                          builder_.require(std::move(later), FaultKind::TooManyDelayedEvents, event.name)));
    }

    void log(const Expr& call) {
        builder_.add(service(Service::BeginLog));
        for (const Expr& argument : call.operands) {
            if (&argument != call.operands.data())
                builder_.add(service(Service::LogText, context_.text(" ")));
            builder_.add(logged(argument));
        }
        builder_.add(service(Service::EndLog));
    }

    // Joined text goes piece by piece into the log's line, so no string is ever built.
    Node logged(const Expr& piece) {
        const std::vector<Expr>& parts = piece.operands;
        if (piece.kind == ExprKind::Join)
            return block(logged(parts[0]), logged(parts[1]));
        if (piece.kind == ExprKind::Conditional)
            return when(value(parts[0]), logged(parts[1]), logged(parts[2]));
        Node shown = value(piece);
        if (shown.type == intType || shown.type == floatType)
            return service(Service::LogNumber, convert(floatType, std::move(shown)));
        if (shown.type == boolType)
            shown = select(std::move(shown), context_.text("true"), context_.text("false"));
        else if (shown.type.kind == Kind::Enum)
            shown = make(Op::NameOf, textType, std::move(shown));
        return service(Service::LogText, std::move(shown));
    }

    // Text that is read from a variable is copied if the game could write that before its use.
    std::vector<Node> values(const Expr& whole) {
        const bool wasAhead = isHostCallAhead_;
        const bool comparesText = !whole.operands.empty() && whole.operands[0].type.kind == TypeKind::String;
        isHostCallAhead_ = wasAhead || whole.kind == ExprKind::HostCall || (comparesText && callsHost(whole));
        std::vector<Node> all;
        all.reserve(whole.operands.size());
        for (const Expr& operand : whole.operands)
            all.push_back(value(operand));
        isHostCallAhead_ = wasAhead;
        return all;
    }

    Node value(const Expr& expression) {
        const Type type = typeOf(expression.type);
        switch (expression.kind) {
        case ExprKind::Foreign: return make(Op::Foreign, boolType);
        case ExprKind::BoolLiteral:
        case ExprKind::IntLiteral:
        case ExprKind::EnumValue: return constant(type, expression.number + 0.0); // a whole zero has no sign
        case ExprKind::FloatLiteral: return constant(type, expression.number);
        case ExprKind::StringLiteral: return context_.text(expression.text);
        case ExprKind::Variable: return variable(expression.symbol, type);
        case ExprKind::Field: return field(expression);
        case ExprKind::EventName: return service(Service::CurrentEventName);
        case ExprKind::In: return isActive(expression.symbol);
        case ExprKind::Dt: context_.module.usesDt = true; return load(Storage::Call, floatType, Dt);
        default: return operation(expression, values(expression));
        }
    }

    Node variable(std::uint32_t which, Type type) const {
        Node read = load(Storage::Variable, type, which);
        return type == textType && isHostCallAhead_ ? unary(Op::CopyText, std::move(read)) : read;
    }

    Node isActive(std::uint32_t state) {
        if (state == 0)
            return differs(Context::status(), vm::Unstarted);
        return between(context_.deepestIn(state), state, tables_.states[state].end - 1);
    }

    // Out of line, to keep each level of a long chain small on the stack.
    [[gnu::noinline]] Node operation(const Expr& expression, std::vector<Node> parts) {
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
        case ExprKind::Multiply:
            return fitted(type, of(operationOf(expression.kind), type == intType ? longType : type));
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
    Node fitted(Type type, Node wide) {
        const bool isStep = type == intType && wide.op != Op::Multiply && wide[1].op == Op::Constant;
        const bool rises = (wide.op == Op::Add) == (wide[1].number > 0);
        Node check = builder_.fit(type, std::move(wide));
        FaultSite& fault = context_.module.faults[check.fault];
        if (isStep)
            (rises ? fault.min : fault.max) = rises ? -HUGE_VAL : HUGE_VAL;
        return check;
    }

    Node hostCall(const Expr& call, Node node) {
        const vm::Function& function = tables_.functions[call.symbol];
        node.symbol = call.symbol;
        node.type = function.result ? node.type : voidType;
        node.fault = builder_.fault(FaultKind::WrongValue, function.name);
        return node;
    }

    Node field(const Expr& expression) {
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
    bool isSureOfField(std::uint32_t key) const {
        const auto transition = builder_.site.transition();
        if (!transition)
            return false;
        const auto own =
            std::ranges::equal_range(tables_.listeners, indexOf(*transition), {}, &vm::EventTrigger::transition);
        return !own.empty() && std::ranges::all_of(own, [&](const vm::EventTrigger& listener) {
            return std::ranges::all_of(listener.events.of(tables_.events),
                                       [key](auto& one) { return carries(one, key); });
        });
    }

    Context& context_;
    const vm::Tables& tables_;
    Builder builder_;
    bool isHostCallAhead_ = false;
};

} // namespace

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
