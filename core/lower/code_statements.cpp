// Lowers statements, locals, loops, and calls of the machine's own functions.
#include "core/lower/code_lowering.h"
#include "runtime/vm/unicode.h"

namespace stateyard::lower {
namespace {

using language::ExprKind;
using language::StatementKind;
using namespace ir;

Node jumpOut() {
    return make(Op::Break, voidType);
}

Node repeatAtMost(double turns, Node body) {
    Node loop = repeatWhile(boolean(true), std::move(body));
    loop.number = turns;
    return loop;
}

bool callsOwnFunction(const language::Expr& expression) {
    return expression.kind == ExprKind::OwnCall || std::ranges::any_of(expression.operands, callsOwnFunction);
}

// Whether some `return` has code after it, which it must skip.
bool returnsEarly(std::span<const language::Statement> code, bool isAtEnd) {
    return std::ranges::any_of(code, [&](const language::Statement& one) {
        const bool isLast = isAtEnd && &one == &code.back() && !one.isLoop();
        return (one.kind == StatementKind::Return && !isLast) || returnsEarly(one.then, isLast) ||
               returnsEarly(one.otherwise, isLast);
    });
}

bool returnsFromLoop(const language::Block& code) {
    return std::ranges::any_of(code, [](const language::Statement& one) {
        return one.isLoop() ? hasStatement(one.then, StatementKind::Return)
                            : returnsFromLoop(one.then) || returnsFromLoop(one.otherwise);
    });
}

} // namespace

// What a statement needs for itself ends with it, but a local that it declares stays.
void CodeLowering::addStatements(std::span<const Statement> code) {
    for (const Statement& one : code) {
        if (one.kind == StatementKind::Declare)
            bind(one.target, storable(one.value));
        else
            builder_.add(builder_.apart([&] { statement(one); }));
    }
}

Node CodeLowering::statements(const language::Block& code) {
    return builder_.apart([&] { addStatements(code); });
}

void CodeLowering::statement(const Statement& one) {
    switch (one.kind) {
    case StatementKind::Assign: assign(one); break;
    case StatementKind::Call: perform(one.value); break;
    case StatementKind::If: {
        Node condition = value(one.value);
        Node then = statements(one.then);
        builder_.add(when(std::move(condition), std::move(then), statements(one.otherwise)));
        break;
    }
    case StatementKind::ForOf: forOf(one); break;
    case StatementKind::For: countedLoop(one); break;
    case StatementKind::Break: builder_.add(jumpOut()); break;
    case StatementKind::Continue:
        if (const Statement& loop = *frame_.loops.back(); loop.kind == StatementKind::For)
            assign(loop.otherwise[1]);
        builder_.add(make(Op::Continue, voidType));
        break;
    case StatementKind::Return: giveResult(one); break;
    case StatementKind::Declare: break;
    }
}

void CodeLowering::assign(const Statement& assignment) {
    const Expr& target = assignment.target;
    if (target.kind == ExprKind::Local) {
        Node stored = storable(assignment.value);
        return builder_.add(set(frame_.locals[target.symbol], std::move(stored)));
    }
    if (target.kind == ExprKind::Index)
        return assignItem(assignment);
    const vm::Cell& cell = tables_.variables[target.symbol];
    if (cell.isCollection())
        return assignItems(assignment);
    Bounds limits = limitsOf(cell);
    // The variable is within its limits already.
    if (const auto stride = language::strideOf(assignment))
        limits = *stride > 0 ? Bounds{-HUGE_VAL, limits.high} : Bounds{limits.low, HUGE_VAL};
    Node stored = storable(assignment.value);
    builder_.add(set(load(Storage::Variable, typeOf(cell.type), target.symbol),
                     limited(at(target.span), cell, std::move(stored), limits)));
}

void CodeLowering::perform(const Expr& call) {
    switch (call.kind) {
    case ExprKind::Raise:
    case ExprKind::Emit:
    case ExprKind::Send: post(call); break;
    case ExprKind::Log: log(call); break;
    case ExprKind::Cancel:
        if (tables_.layout.delayedCapacity > 0)
            builder_.add(service(Service::CancelEvents, cancelId(call.operands[0])));
        break;
    default: builder_.add(value(call));
    }
}

Node CodeLowering::cancelId(const Expr& id) const {
    const auto found = std::ranges::lower_bound(tables_.cancelIds, id.text, vm::NameOrder());
    return constant(cancelIdType, static_cast<double>(found - tables_.cancelIds.begin()));
}

void CodeLowering::post(const Expr& call) {
    const std::vector<Expr>& parts = call.operands;
    const vm::Event& event = tables_.events[call.symbol];
    // A function may put an event together too, so it must have run before this one is begun.
    const bool isDelayedEmit = call.kind == ExprKind::Emit && parts.size() > 1;
    const bool keepsValues = callsOwnFunction(call) || isDelayedEmit;
    Node filling = block(isDelayedEmit ? Node() : service(Service::BeginEvent, eventValue(call.symbol)),
                         defaultFields(event, Storage::NewField));
    for (const Expr& given : parts[0].operands) {
        const vm::Cell& field = event.fields[given.symbol];
        Node stored = storable(given.operands[0]);
        stored = limited(at(given.span), field, std::move(stored), limitsOf(field));
        append(filling, set(load(Storage::NewField, typeOf(field.type), field.key),
                            keepsValues ? keep(std::move(stored)) : std::move(stored)));
    }
    Node now = service(Service::EmitEvent);
    if (call.kind == ExprKind::Raise)
        now = at(call.span).require(service(Service::RaiseEvent), FaultKind::RaisedQueueFull, event.name);
    else if (call.kind == ExprKind::Send)
        now = at(call.span).require(service(Service::SendEvent), FaultKind::SentQueueFull, event.name);
    if (parts.size() == 1)
        return builder_.add(block(std::move(filling), std::move(now)));
    if (!keepsValues)
        builder_.add(std::exchange(filling, {}));
    const Node delay = builder_.declare("delay", nanosecondsOf(parts[1], call.span));
    if (isDelayedEmit)
        builder_.add(service(Service::BeginEvent,
                             select(equal(delay, 0), eventValue(call.symbol), eventValue(event.delayedEmit))));
    Node later =
        service(Service::DelayEvent, delay, parts.size() > 2 ? cancelId(parts[2]) : constant(cancelIdType, -1));
    builder_.add(block(std::move(filling),
                       when(equal(delay, 0), std::move(now),
                            builder_.require(std::move(later), FaultKind::TooManyDelayedEvents, event.name))));
}

Node CodeLowering::declare(std::string_view name, Node first) {
    return first.type == textType ? builder_.declareText(name, std::move(first))
                                  : builder_.declare(name, std::move(first));
}

// Only generated code shows the name. Any other module outlives the tree that holds it.
Node CodeLowering::declareNamed(const std::string& name, Node first) {
    Node local = declare(context_.isForSource ? std::string_view(name) : "local", std::move(first));
    builder_.function.locals[local.symbol].isNamedByDesigner = true;
    return local;
}

void CodeLowering::bind(const Expr& local, Node first) {
    frame_.locals.resize(std::max<std::size_t>(frame_.locals.size(), local.symbol + 1));
    frame_.locals[local.symbol] = declareNamed(local.text, std::move(first));
}

// A set or a list that changes meanwhile is gone through as it is at each turn.
void CodeLowering::forOf(const Statement& loop) {
    const Expr& source = loop.value;
    const Collection collection =
        source.kind == ExprKind::Variable ? tables_.variables[source.symbol].collection : Collection::None;
    const Node position = builder_.declare("position", constant(intType, -1));
    addLoop(loop, [&] {
        const bool isList = collection == Collection::List;
        builder_.add(block(set(position, position + 1),
                           when(position >= (isList ? lengthOf(source.symbol) : intValue(loop.mostTurns)), jumpOut())));
        if (collection == Collection::Set)
            builder_.add(when(!itemOf(source.symbol, position), make(Op::Continue, voidType)));
        bind(loop.target, isList ? itemOf(source.symbol, position) : convert(typeOf(loop.target.type), position));
    });
}

void CodeLowering::countedLoop(const Statement& loop) {
    addStatements(std::span(loop.otherwise).first(1));
    addLoop(loop, [&] { builder_.add(when(!value(loop.value), jumpOut())); });
}

// The head runs once more than the body.
void CodeLowering::addLoop(const Statement& loop, const std::function<void()>& addHead) {
    frame_.loops.push_back(&loop);
    builder_.add(repeatAtMost(loop.mostTurns + 1.0, builder_.apart([&] {
        addHead();
        builder_.add(statements(loop.then));
        if (loop.kind == StatementKind::For)
            assign(loop.otherwise[1]);
    })));
    frame_.loops.pop_back();
    if (hasStatement(loop.then, StatementKind::Return))
        builder_.add(when(frame_.hasReturned, jumpOut()));
}

void CodeLowering::giveResult(const Statement& one) {
    if (one.hasValue) {
        Node result = storable(one.value);
        builder_.add(set(frame_.result, std::move(result)));
    }
    if (!frame_.loops.empty())
        builder_.add(set(frame_.hasReturned, 1));
    if (frame_.canLeave)
        builder_.add(jumpOut());
}

Node CodeLowering::ownCall(const Expr& call) {
    const language::OwnFunction& function = tables_.ownFunctions->all[call.symbol];
    const language::Block& body = function.body;
    const bool wasAhead = std::exchange(isWriteAhead_, false);
    Node result;
    Node whole = builder_.apart([&] {
        Frame own{.canLeave = returnsEarly(body, true)};
        for (const Expr& argument : call.operands)
            own.locals.push_back(
                declareNamed(function.signature.parameters[own.locals.size()].name, storable(argument)));
        Frame outer = std::exchange(frame_, std::move(own));
        const CodeSite outerSite = std::exchange(builder_.site, {CodePart::Function, function.position});
        if (!frame_.canLeave && !body.empty() && body.back().hasValue) {
            addStatements(std::span(body).first(body.size() - 1));
            result = storable(body.back().value);
        } else {
            if (const Type type = typeOf(call.type); function.signature.result)
                result = frame_.result = declare("result", type == textType ? context_.text("") : constant(type, 0));
            if (returnsFromLoop(body))
                frame_.hasReturned = builder_.declare("hasReturned", boolean(false));
            builder_.add(frame_.canLeave ? repeatAtMost(1, block(statements(body), jumpOut())) : statements(body));
        }
        builder_.site = outerSite;
        frame_ = std::move(outer);
    });
    isWriteAhead_ = wasAhead;
    return function.signature.result ? withValue(std::move(whole), std::move(result)) : whole;
}

} // namespace stateyard::lower
