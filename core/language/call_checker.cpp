// Checks calls of the built-in functions, the machine's own and the game's.
#include "core/language/built_ins.h"
#include "core/language/type_checker.h"
#include "core/model/state_names.h"
#include "runtime/vm/tables.h"
#include "runtime/vm/unicode.h"

#include <fmt/core.h>

namespace stateyard::language {
namespace {

std::string notInCondition(std::string_view function) {
    return quote(function) + " cannot be called here: checking a condition must change nothing";
}

// Such text needs no string to hold it, so it can be as long as a line of the log.
void markLogged(Expr& piece) {
    if (piece.kind == ExprKind::Join)
        piece.symbol = 1;
    if (piece.kind == ExprKind::Join || piece.kind == ExprKind::Conditional)
        std::ranges::for_each(std::span(piece.operands).last(2), markLogged);
}

} // namespace

bool TypeChecker::checkCall(Expr& call, bool resultNeeded) {
    const auto* const builtIn = findBuiltIn(call.text);
    if (call.symbol == 1 && (builtIn == nullptr || builtIn->kind != ExprKind::BuiltIn))
        return fail(call.span,
                    "unknown function " + quote("Math." + call.text) + didYouMean(call.text, namesOf(builtIns())));
    if (const auto own = call.symbol == 1 ? std::nullopt : symbols_.ownFunction(call.text))
        return checkOwnCall(call, *own, resultNeeded);
    if (builtIn == nullptr || (call.symbol != 1 && !builtIn->isReserved && symbols_.function(call.text)))
        return checkHostCall(call, resultNeeded);
    std::vector<Expr>& arguments = call.operands;
    if (arguments.size() < builtIn->fewest || arguments.size() > builtIn->most)
        return fail(call.span, fmt::format("wrong number of arguments; write it like {}", builtIn->example));
    if (builtIn->effect == BuiltIn::Acts && resultNeeded)
        return fail(call.span, quote(call.text) + " gives no value");
    if (builtIn->effect == BuiltIn::Draws && onlyObserves())
        return fail(call.span, notInCondition(call.text));
    if (builtIn->effect == BuiltIn::Computes && !resultNeeded)
        warnings_.push_back({call.span, "the result of " + quote(call.text) + " is not used; assign it to a variable"});

    summary_.needsStep = summary_.needsStep || builtIn->effect != BuiltIn::Computes;
    summary_.writes = summary_.writes || (builtIn->effect == BuiltIn::Acts && builtIn->kind != ExprKind::Log);
    call.kind = builtIn->kind;
    switch (call.kind) {
    case ExprKind::In: return checkIn(call);
    case ExprKind::Raise:
    case ExprKind::Emit:
    case ExprKind::Send: return checkEventCall(call);
    case ExprKind::Cancel: return checkQuoted(arguments[0], "the id");
    case ExprKind::Log: return checkLog(call);
    default: break;
    }
    call.symbol = static_cast<std::uint32_t>(builtIn - builtIns().data());
    // About what the longest of them, such as sin and pow, take.
    constexpr double workOfMathematics = 100;
    summary_.work += builtIn->types == BuiltIn::Floats ? repeats_ * workOfMathematics : 0;
    if (builtIn->types == BuiltIn::Alike || builtIn->types == BuiltIn::Floats)
        return checkNumbers(call, builtIn->types == BuiltIn::Floats);
    call.type = {TypeKind::Int};
    const ValueType wanted{builtIn->types == BuiltIn::Ints ? TypeKind::Int : TypeKind::Float};
    return std::ranges::all_of(
        arguments, [&](Expr& argument) { return checkAs(argument, wanted, "a value for " + quote(call.text)); });
}

bool TypeChecker::checkHostCall(Expr& call, bool resultNeeded) {
    const auto found = symbols_.function(call.text);
    if (!found) {
        Names known = namesOf(tables_.declaredFunctionNames);
        for (const BuiltIn& builtIn : builtIns())
            known.push_back(builtIn.name);
        const std::string suggestion = didYouMean(call.text, known);
        return fail(call.span, "unknown function " + quote(call.text) +
                                   (suggestion.empty() ? "; declare it among the machine's functions" : suggestion));
    }
    if (onlyObserves())
        return fail(call.span, notInCondition(call.text));
    summary_.needsStep = true;
    call.kind = ExprKind::HostCall;
    call.symbol = *found;
    return checkArguments(call, tables_.functions[*found], resultNeeded);
}

bool TypeChecker::checkOwnCall(Expr& call, std::uint32_t function, bool resultNeeded) {
    // A call takes about this much of the compiler's stack, and this many brackets in generated code.
    constexpr std::uint32_t depthOfCall = 12;
    constexpr std::uint32_t nestingOfCall = 2;
    const OwnFunction& own = tables_.ownFunctions->all[function];
    const CodeSummary& called = own.summary;
    call.kind = ExprKind::OwnCall;
    call.symbol = function;
    if (called.writes && !noteWrite(call.span, quote(call.text) + " changes a variable or sends an event"))
        return false;
    if (called.needsStep && onlyObserves())
        return fail(
            call.span,
            quote(call.text) +
                " cannot be called here, since it uses a host function, a random number, the log, dt or eventName");
    summary_.logs = summary_.logs || called.logs;
    summary_.needsStep = summary_.needsStep || called.needsStep;
    summary_.calledParts += 1 + called.ownParts + called.calledParts;
    summary_.depth = std::max(summary_.depth, depth_ + depthOfCall + called.depth);
    summary_.nesting = std::max(summary_.nesting, nesting_ + nestingOfCall + called.nesting);
    if (summary_.calledParts > mostCalledParts)
        return fail(call.span, fmt::format("the functions that this code calls come to more than {} operations, as "
                                           "each call is a copy of its function; call the large ones from fewer places",
                                           withCommas(mostCalledParts)));
    if (depth_ + depthOfCall + called.depth > maxExpressionDepth + maxChainLength ||
        nesting_ + nestingOfCall + called.nesting > maxExpressionDepth)
        return fail(call.span, "nested too deeply: with the functions that it calls, code can have 200 levels");
    if (!resultNeeded && own.signature.result && !called.writes && !called.needsStep)
        warnings_.push_back({call.span, "the result of " + quote(call.text) + " is not used; assign it to a variable"});
    summary_.work += repeats_ * called.work;
    return addTurns(call.span, called.loopTurns) && checkWork(call.span) &&
           checkArguments(call, own.signature, resultNeeded);
}

bool TypeChecker::checkArguments(Expr& call, const vm::Function& function, bool resultNeeded) {
    if (resultNeeded && !function.result)
        return fail(call.span, quote(call.text) + " gives no value; declare what it returns");
    if (call.operands.size() != function.parameters.size())
        return fail(call.span, fmt::format("{} takes {}, not {}", quote(call.text),
                                           counted(function.parameters.size(), "argument"), call.operands.size()));
    call.type = function.result ? function.result->type : ValueType{};
    for (std::size_t position = 0; position < call.operands.size(); ++position) {
        const vm::Cell& parameter = function.parameters[position];
        if (!checkAs(call.operands[position], parameter.type, "the value for " + quote(parameter.name)))
            return false;
    }
    return true;
}

bool TypeChecker::checkQuoted(const Expr& argument, std::string_view role) {
    return argument.kind == ExprKind::StringLiteral ||
           fail(argument.span, fmt::format("{} must be written in quotes", role));
}

bool TypeChecker::checkIn(Expr& call) {
    const Expr& reference = call.operands[0];
    if (!checkQuoted(reference, "the name of the state"))
        return false;
    const auto state = surroundings_.findState(reference.text);
    if (!state)
        return fail(reference.span, state.error());
    call.symbol = *state;
    call.type = {TypeKind::Bool};
    return true;
}

// Leaves the operands as the fields, then any delay, then any id.
bool TypeChecker::checkEventCall(Expr& call) {
    std::vector<Expr>& arguments = call.operands;
    if (!checkQuoted(arguments[0], "the name of the event"))
        return false;
    const Expr name = std::move(arguments[0]);
    arguments.erase(arguments.begin());
    if (name.text.starts_with(doneEventPrefix))
        return fail(name.span, "'done.state' events come only from reaching a final state");
    const auto event = symbols_.event(name.text);
    if (!event || name.text.empty())
        return fail(name.span, quote(name.text) + " cannot be the name of an event");
    call.symbol = *event;

    if (arguments.empty() || arguments[0].kind != ExprKind::Record)
        arguments.insert(arguments.begin(), Expr{.kind = ExprKind::Record, .span = name.span});
    if (!checkRecord(arguments[0], tables_.events[*event]))
        return false;
    if (arguments.size() == 1)
        return true;
    if (call.kind == ExprKind::Raise)
        return fail(arguments[1].span, "'raise' takes only fields in { }; for a delay, use 'send'");
    if (arguments[1].kind == ExprKind::StringLiteral && arguments.size() == 2) {
        warnings_.push_back({arguments[1].span, "an event without a delay cannot be cancelled, so its id is not used"});
        arguments.pop_back();
        return true;
    }
    if (arguments.size() > 3)
        return fail(arguments[3].span, "too many arguments; write it like send('hit', {damage: 3}, 2s, 'id')");
    return checkAs(arguments[1], {TypeKind::Float}, "the delay") &&
           (arguments.size() == 2 || checkQuoted(arguments[2], "the id"));
}

bool TypeChecker::checkRecord(Expr& record, const vm::Event& event) {
    std::vector<bool> given(event.fields.size());
    for (Expr& entry : record.operands) {
        const auto field = vm::findByName(event.fields, entry.text, &vm::Cell::name);
        if (field == event.fields.end())
            return fail(entry.span, "event " + quote(event.name) + " declares no field " + quote(entry.text) +
                                        suggestOrList(entry.text, namesOf(event.fields)));
        entry.symbol = static_cast<std::uint32_t>(field - event.fields.begin());
        if (given[entry.symbol])
            return fail(entry.span, "the field " + quote(entry.text) + " is given twice");
        given[entry.symbol] = true;
        if (!checkAs(entry.operands[0], field->type, "the value for " + quote(entry.text)))
            return false;
    }
    for (std::size_t field = 0; field < given.size(); ++field) {
        if (!given[field])
            warnings_.push_back({record.span, "no value is given for the field " + quote(event.fields[field].name)});
    }
    return true;
}

bool TypeChecker::checkLog(Expr& call) {
    summary_.logs = true;
    if (!std::ranges::all_of(call.operands, [this](Expr& argument) { return checkPrintable(argument); }))
        return false;
    std::ranges::for_each(call.operands, markLogged);
    return true;
}

} // namespace stateyard::language
