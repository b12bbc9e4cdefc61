// Checks loops, and works out the most turns that each can take.
#include "core/language/built_ins.h"
#include "core/language/type_checker.h"
#include "core/support/containers.h"

#include <fmt/core.h>

namespace stateyard::language {
namespace {

using ir::Bounds;

// So many turns come from the limits of a type, and not from any that the designer gave.
constexpr double turnsWithoutBound = 0x1p20;
constexpr Bounds unbounded{-HUGE_VAL, HUGE_VAL};

bool isNumberConstant(const vm::Cell& cell) {
    return cell.isConstant && (cell.type.kind == TypeKind::Int || cell.type.kind == TypeKind::Float);
}

bool isLocal(const Expr& expression, const Expr& local) {
    const Expr& plain = expression.kind == ExprKind::ToFloat ? expression.operands[0] : expression;
    return plain.kind == ExprKind::Local && plain.symbol == local.symbol;
}

// The 2 of `i += 2`. Zero for a step of any other form.
double stepOf(const Statement& step, const Expr& counter) {
    const Expr& sum = step.value;
    if (step.kind != StatementKind::Assign || !isLocal(step.target, counter) ||
        (sum.kind != ExprKind::Add && sum.kind != ExprKind::Subtract) || !isLocal(sum.operands[0], counter))
        return 0;
    return constantOf(sum.operands[1]).value_or(0) * (sum.kind == ExprKind::Add ? 1 : -1);
}

Bounds boundsOfBuiltIn(std::string_view name, const std::vector<Bounds>& given) {
    const auto pick = [](Bounds a, Bounds b, bool isMin) {
        return isMin ? Bounds{std::min(a.low, b.low), std::min(a.high, b.high)}
                     : Bounds{std::max(a.low, b.low), std::max(a.high, b.high)};
    };
    if (name == "min" || name == "max") {
        Bounds all = given[0];
        for (const Bounds one : given)
            all = pick(all, one, name == "min");
        return all;
    }
    if (name == "clamp")
        return pick(pick(given[0], given[1], false), given[2], true);
    if (name == "floor" || name == "round" || name == "ceil")
        return {std::floor(given[0].low), std::ceil(given[0].high)};
    if (name == "abs")
        return {0, given[0].size()};
    if (name == "random" || name == "sign" || name == "sin" || name == "cos")
        return {name == "random" ? 0.0 : -1.0, 1};
    return name == "randomInt" ? given[0] | given[1] : unbounded;
}

} // namespace

bool TypeChecker::checkForOf(Statement& loop) {
    Expr& source = loop.value;
    ValueType type;
    double turns = 0;
    const auto enumeration = vm::findByName(tables_.enumerations, source.text, &vm::Enumeration::name);
    if (const vm::Cell* cell = asCollection(source)) {
        if (cell->collection == Collection::Table)
            return fail(source.span, fmt::format("to go through a table, go through its keys: for (const key of {})",
                                                 tables_.enumerations[cell->keyEnum].name));
        type = cell->collection == Collection::Set ? ValueType{TypeKind::Enum, cell->keyEnum} : cell->type;
        turns = cell->capacity;
    } else if (source.kind == ExprKind::Name && enumeration != tables_.enumerations.end()) {
        source.kind = ExprKind::EnumValue;
        type = source.type = {TypeKind::Enum, static_cast<std::uint32_t>(enumeration - tables_.enumerations.begin())};
        turns = static_cast<double>(enumeration->values.size());
    } else {
        Names known = namesOf(tables_.enumerations);
        for (const vm::Cell& variable : tables_.variables) {
            if (variable.isCollection())
                known.emplace_back(variable.name);
        }
        return fail(source.span, "'of' needs the name of a set, a list or an enum" + didYouMean(source.text, known));
    }
    return declare(loop.target, type, Local::Counter, knownBoundsOf(source)) && checkLoopBody(loop, turns);
}

bool TypeChecker::checkFor(Statement& loop) {
    Statement& start = loop.otherwise[0];
    const Expr& counter = start.target;
    const Expr& condition = loop.value;
    if (start.isConstant)
        return fail(counter.span, quote(counter.text) + " changes with each turn; declare it with 'let'");
    if (!checkAs(start.value, {TypeKind::Int}, "the first value of a loop's counter") ||
        !declare(start.target, {TypeKind::Int}, Local::Mutable, KnownBounds::fixed(unbounded)))
        return false;
    const double turnsBeforeHead = summary_.loopTurns;
    const double workBeforeHead = summary_.work;
    if (!checkAs(loop.value, {TypeKind::Bool}, "the condition") || !checkStatement(loop.otherwise[1]))
        return false;
    const double step = stepOf(loop.otherwise[1], counter);
    if (step == 0)
        return fail(
            loop.target.span,
            fmt::format("this loop has no known bound; end its head with {0}++, {0}-- or a fixed step such as {0} += 2",
                        counter.text));
    // More conditions can only end the loop sooner.
    const Expr* test = &condition;
    while (test->kind == ExprKind::And)
        test = test->operands.data();
    const bool rises = test->kind == ExprKind::Less || test->kind == ExprKind::LessOrEqual;
    const bool falls = test->kind == ExprKind::Greater || test->kind == ExprKind::GreaterOrEqual;
    if (!(step > 0 ? rises : falls) || !isLocal(test->operands[0], counter))
        return fail(test->span, fmt::format("this loop has no known bound; begin its condition like {} {}",
                                            counter.text, step > 0 ? "< 10" : ">= 0"));

    Bounds values;
    const std::optional<double> turns = mostTurnsOf(start.value, *test, step, values);
    if (!turns)
        return false;
    locals_.back().kind = Local::Counter;
    locals_.back().bounds = KnownBounds::fixed({values.low, std::max(values.low, values.high)});
    // The head runs again after each turn.
    summary_.loopTurns += (summary_.loopTurns - turnsBeforeHead) * *turns;
    summary_.work += (summary_.work - workBeforeHead) * *turns;
    return checkLoopBody(loop, *turns);
}

// Also gives the values that the counter can have.
std::optional<double> TypeChecker::mostTurnsOf(const Expr& start, const Expr& test, double step, Bounds& values) {
    const bool rises = step > 0;
    const bool takesEnd = test.kind == ExprKind::LessOrEqual || test.kind == ExprKind::GreaterOrEqual;
    const std::array ends{knownBoundsOf(start), knownBoundsOf(test.operands[1])};
    double turns = HUGE_VAL;
    for (const Limiting limiting : {Limiting::Nothing, Limiting::Max, Limiting::MinAndMax}) {
        const Bounds first = ends[0].byLimiting[limiting];
        const Bounds end = ends[1].byLimiting[limiting];
        values = rises ? Bounds{first.low, end.high} : Bounds{end.low, first.high};
        const double steps = (values.high - values.low) / std::abs(step);
        turns = std::max(takesEnd ? std::floor(steps) + 1 : std::ceil(steps), 0.0);
        if (turns >= turnsWithoutBound)
            continue;
        for (const KnownBounds& side : std::span(ends).first(limiting == Limiting::Nothing ? 0 : 2))
            std::ranges::for_each(side.constants, [&](std::uint32_t one) {
                surroundings_.limitConstant(one, limiting == Limiting::MinAndMax);
            });
        break;
    }
    if (const bool endIsOpen = std::abs(rises ? values.high : values.low) >= turnsWithoutBound;
        turns >= turnsWithoutBound && !constantOf(endIsOpen ? test.operands[1] : start)) {
        const bool needsMax = rises == endIsOpen;
        fail((endIsOpen ? test.operands[1] : start).span,
             fmt::format("this loop has no known bound, since this number can be very {}; write it like {}, or "
                         "if it is a variable, give it a {}",
                         needsMax ? "large" : "small", needsMax ? "min(count, 100)" : "max(first, 0)",
                         needsMax ? "max" : "min"));
        return std::nullopt;
    }
    return turns;
}

// The loop's own local is the last in scope.
bool TypeChecker::checkLoopBody(Statement& loop, double turns) {
    if (!addTurns(loop.target.span, turns))
        return false;
    loop.mostTurns = static_cast<std::uint32_t>(turns);
    const double outerRepeats = std::exchange(repeats_, repeats_ * std::max(turns, 1.0));
    ++loops_;
    const bool fine = checkNested(loop.then, 2);
    --loops_;
    repeats_ = outerRepeats;
    locals_.pop_back();
    return fine && checkWork(loop.target.span);
}

bool TypeChecker::addTurns(Span span, double turns) {
    summary_.loopTurns += repeats_ * turns;
    return summary_.loopTurns <= mostLoopTurns ||
           fail(span, fmt::format("the loops in this code can take {} turns in all, and the limit is {}; use lower "
                                  "bounds or capacities, or spread the work over several updates",
                                  withCommas(summary_.loopTurns), withCommas(mostLoopTurns)));
}

bool TypeChecker::checkWork(Span span) {
    return summary_.work <= mostWork ||
           fail(span, fmt::format("with its loops, this code can do {} operations, and the limit is {}; use lower "
                                  "bounds, or spread the work over several updates",
                                  withCommas(summary_.work), withCommas(mostWork)));
}

KnownBounds TypeChecker::knownBoundsOf(const Expr& value) const {
    KnownBounds known{
        {boundsOf(value, Limiting::Nothing), boundsOf(value, Limiting::Max), boundsOf(value, Limiting::MinAndMax)}};
    const auto addConstants = [&](const Expr& node) {
        const auto add = [&known](const KnownBounds& part) {
            known.constants.insert(part.constants.begin(), part.constants.end());
        };
        if (node.kind == ExprKind::Variable && isNumberConstant(tables_.variables[node.symbol]))
            known.constants.insert(node.symbol);
        else if (node.kind == ExprKind::Local)
            add(findLocal(node.text)->bounds);
        else if (node.kind == ExprKind::OwnCall)
            add(tables_.ownFunctions->all[node.symbol].summary.results.value_or(KnownBounds()));
    };
    forEachExpr(value, addConstants);
    return known;
}

Bounds TypeChecker::boundsOfVariable(std::uint32_t variable, Limiting limiting) const {
    const vm::Cell& cell = tables_.variables[variable];
    if (!isNumberConstant(cell) || limiting == Limiting::Nothing || !surroundings_.boundsAtStart)
        return {cell.min, cell.max};
    const Bounds atStart = surroundings_.boundsAtStart(variable);
    return {limiting == Limiting::Max ? cell.min : atStart.low, atStart.high};
}

// A result that its type cannot hold is a run-time error, which ends the loop.
Bounds TypeChecker::boundsOf(const Expr& value, Limiting limiting) const {
    const Bounds ofType = ir::limitsOf(ir::typeOf(value.type));
    const bool isNumber = value.type.kind == TypeKind::Int || value.type.kind == TypeKind::Float;
    return isNumber ? boundsByKind(value, limiting).within(ofType) : ofType;
}

Bounds TypeChecker::boundsByKind(const Expr& value, Limiting limiting) const {
    switch (value.kind) {
    case ExprKind::IntLiteral:
    case ExprKind::FloatLiteral: return {value.number, value.number};
    case ExprKind::Local: return findLocal(value.text)->bounds.byLimiting[limiting];
    case ExprKind::Variable: return boundsOfVariable(value.symbol, limiting);
    case ExprKind::Size: return {0, static_cast<double>(tables_.variables[value.operands[0].symbol].capacity)};
    case ExprKind::OwnCall:
        return tables_.ownFunctions->all[value.symbol].summary.results.value_or(KnownBounds()).byLimiting[limiting];
    case ExprKind::Index:
    case ExprKind::Method:
        if (value.is(Method::IndexOf))
            return {-1, tables_.variables[value.operands[0].symbol].capacity - 1.0};
        return boundsOfVariable(value.operands[0].symbol, limiting);
    case ExprKind::Field: {
        Bounds all{HUGE_VAL, -HUGE_VAL};
        for (const vm::Event& event : tables_.events) {
            if (const auto field = std::ranges::find(event.fields, value.symbol, &vm::Cell::key);
                field != event.fields.end())
                all = all | Bounds{field->min, field->max};
        }
        return all;
    }
    case ExprKind::HostCall: return unbounded;
    default: break;
    }
    const auto parts = mapTo<Bounds>(value.operands, [&](const Expr& operand) { return boundsOf(operand, limiting); });
    switch (value.kind) {
    case ExprKind::ToFloat: return parts[0];
    case ExprKind::Negate: return -parts[0];
    case ExprKind::Add: return parts[0] + parts[1];
    case ExprKind::Subtract: return parts[0] + -parts[1];
    case ExprKind::Multiply: return atCorners(parts[0], parts[1], std::multiplies());
    case ExprKind::Divide:
        return parts[1].low > 0 || parts[1].high < 0 ? atCorners(parts[0], parts[1], std::divides()) : unbounded;
    case ExprKind::Remainder: return (parts[0] | Bounds()).within({-parts[1].size(), parts[1].size()});
    case ExprKind::Conditional: return parts[1] | parts[2];
    case ExprKind::BuiltIn: return boundsOfBuiltIn(builtIns()[value.symbol].name, parts);
    default: return unbounded;
    }
}

} // namespace stateyard::language
