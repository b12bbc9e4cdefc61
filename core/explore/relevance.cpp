#include "core/explore/relevance.h"

#include "core/explore/limits.h"

#include <ranges>

namespace stateyard::explore {
namespace {

bool canLeaveItsLimits(const Statement& assignment, const vm::Cell& cell) {
    if (cell.clamp)
        return false;
    if (const auto constant = constantOf(assignment.value))
        return *constant < cell.min || *constant > cell.max;
    if (const auto stride = strideOf(assignment))
        return *stride > 0 ? hasMax(cell) : hasMin(cell);
    return hasMin(cell) || hasMax(cell);
}

} // namespace

Relevance::Relevance(const Build& build, Operations mayOverflow, bool followsRisks)
    : mayOverflow_(std::move(mayOverflow)), followsRisks_(followsRisks), tables_(build.tables),
      fieldsCanBeMissing_(std::ranges::count(build.isOnlyFamilyName, true) > 0), variables_(tables_.variables.size()),
      fields_(tables_.fieldNames.size()) {
    const auto progress = [this] { return expressions_.size() + beforeWhatMatters_.size(); };
    std::size_t known = 0;
    do {
        known = progress();
        for (const ParsedCode& code : build.code) {
            failureMatters_ = true;
            if (const auto* block = std::get_if<Block>(&code.tree))
                weigh(*block, false);
            else
                need(std::get<Expr>(code.tree));
        }
    } while (known != progress());
}

void Relevance::need(const Expr& expression) {
    if (!expressions_.insert(&expression).second)
        return;
    if (expression.kind == ExprKind::Variable)
        variables_[expression.symbol] = true;
    else if (expression.kind == ExprKind::Field)
        fields_[expression.symbol] = true;
    else if (expression.kind == ExprKind::EventName)
        eventName_ = true;
    // The game may answer anything, whatever it is asked.
    if (expression.kind == ExprKind::HostCall)
        needWhatCanFail(expression);
    else
        std::ranges::for_each(expression.operands, [this](const Expr& operand) { need(operand); });
}

bool Relevance::needWhatCanFail(const Expr& expression) {
    const std::vector<Expr>& parts = expression.operands;
    bool failsLater = false;
    for (std::size_t part = 1; part < parts.size(); ++part)
        failsLater = needWhatCanFail(parts[part]) || failsLater;
    const bool failsWithin = (!parts.empty() && needWhatCanFail(parts[0])) || failsLater;
    const bool isText = expression.kind == ExprKind::HostCall && expression.type.kind == TypeKind::String;
    if (followsRisks_ && (mayOverflow(expression) || (isText && failureMatters_))) {
        need(expression);
        return true;
    }
    switch (expression.kind) {
    case ExprKind::Field: return fieldsCanBeMissing_;
    case ExprKind::Divide:
    case ExprKind::Remainder:
        if (constantOf(parts[1]).value_or(0) != 0)
            break;
        need(parts[1]);
        return true;
    case ExprKind::RandomInt:
        if (constantOf(parts[0]) && constantOf(parts[0]) <= constantOf(parts[1]))
            break;
        [[fallthrough]];
    case ExprKind::Pow: need(expression); return true;
    case ExprKind::And:
    case ExprKind::Or:
    case ExprKind::Conditional:
        if (failsLater)
            need(parts[0]);
        break;
    default: break;
    }
    return failsWithin;
}

bool Relevance::weigh(const Block& block, bool restMatters) {
    bool any = false;
    for (const Statement& statement : block | std::views::reverse) {
        if (weigh(statement, restMatters || any)) {
            statements_.insert(&statement);
            any = true;
        }
        if (restMatters || any)
            beforeWhatMatters_.insert(&statement);
    }
    return any;
}

bool Relevance::weigh(const Statement& statement, bool restMatters) {
    const Expr& value = statement.value;
    failureMatters_ = failureMatters(statement);
    const bool mayFail = needWhatCanFail(value);
    if (statement.kind == StatementKind::Call) {
        if (value.kind == ExprKind::Raise || value.kind == ExprKind::Send) {
            weighEvent(value);
            return true;
        }
        return mayFail || value.kind == ExprKind::Cancel || value.kind == ExprKind::Foreign;
    }
    bool hasEffect = false;
    if (statement.kind == StatementKind::Assign) {
        const std::uint32_t target = statement.target.symbol;
        hasEffect = variables_[target] || canLeaveItsLimits(statement, tables_.variables[target]);
    } else {
        hasEffect = weigh(statement.then, restMatters);
        hasEffect = weigh(statement.otherwise, restMatters) || hasEffect;
    }
    if (hasEffect)
        need(value);
    return hasEffect || mayFail;
}

void Relevance::weighEvent(const Expr& call) {
    for (const Expr& given : call.operands[0].operands) {
        const vm::Cell& field = tables_.events[call.symbol].fields[given.symbol];
        if (fields_[field.key] || hasMin(field) || hasMax(field))
            need(given.operands[0]);
    }
    if (call.operands.size() > 1)
        need(call.operands[1]);
}

} // namespace stateyard::explore
