#include "core/explore/magnitudes.h"

#include "core/explore/limits.h"

#include <cmath>

namespace stateyard::explore {
namespace {

// Anything that multiplies has overflowed by then, and the rest is taken to grow as it did in the second half.
constexpr int roundsRun = 500;
constexpr double roundsForeseen = 1500;
// For a number from the game that has no limits.
constexpr double usualAmount = 1000;
constexpr double beyondAnyInt = 1e12;

double amountIn(const vm::Cell& cell) {
    return hasMin(cell) && hasMax(cell) ? std::max(std::abs(cell.min), std::abs(cell.max)) : usualAmount;
}

double heldBy(const vm::Cell& cell, double magnitude) {
    return std::min(magnitude, hasMin(cell) && hasMax(cell) ? amountIn(cell) : beyondAnyInt);
}

} // namespace

Magnitudes::Magnitudes(const Build& build) : tables_(build.tables), fields_(tables_.fieldNames.size()) {
    for (const Variable& variable : build.machine.declarations.variables) {
        const double initial = std::abs(valueOf(variable.initial.value_or(variable.min.value_or(0))).asFloat());
        variables_.push_back(std::max(initial, variable.input ? amountIn(tables_.variables[variables_.size()]) : 0));
    }
    for (const vm::Event& event : tables_.events) {
        for (const vm::Cell& field : event.fields)
            fields_[field.key] = std::max(fields_[field.key], amountIn(field));
    }
    const std::vector<const Statement*> assignments = assignmentsOf(build);
    assignAll(assignments, roundsRun / 2);
    const std::vector<double> halfway = variables_;
    assignAll(assignments, roundsRun / 2);
    for (std::size_t variable = 0; variable < variables_.size(); ++variable) {
        const double growth = (variables_[variable] - halfway[variable]) * 2 / roundsRun;
        variables_[variable] = heldBy(tables_.variables[variable], variables_[variable] + growth * roundsForeseen);
    }
}

// All at once in each round, so that many small rewards do not add up to one huge one.
void Magnitudes::assignAll(const std::vector<const Statement*>& assignments, int rounds) {
    while (rounds-- > 0) {
        std::vector<double> next = variables_;
        for (const Statement* assignment : assignments) {
            const std::uint32_t target = assignment->target.symbol;
            next[target] = std::max(next[target], heldBy(tables_.variables[target], of(assignment->value)));
        }
        variables_ = std::move(next);
    }
}

double Magnitudes::of(const Expr& expression) const {
    const std::vector<Expr>& parts = expression.operands;
    double largest = 0;
    switch (expression.kind) {
    case ExprKind::IntLiteral:
    case ExprKind::FloatLiteral: return std::abs(expression.number);
    case ExprKind::Variable: return variables_[expression.symbol];
    case ExprKind::Field: return fields_[expression.symbol];
    case ExprKind::HostCall: return usualAmount;
    case ExprKind::Dt:
    case ExprKind::Random: return 1;
    case ExprKind::Add:
    case ExprKind::Subtract: return of(parts[0]) + of(parts[1]);
    case ExprKind::Multiply: return std::min(of(parts[0]) * of(parts[1]), beyondAnyInt);
    case ExprKind::Divide: return of(parts[0]) / std::max(std::abs(constantOf(parts[1]).value_or(1)), 1 / beyondAnyInt);
    case ExprKind::Remainder: return std::min(of(parts[0]), of(parts[1]));
    case ExprKind::Clamp: return std::max(of(parts[1]), of(parts[2]));
    case ExprKind::Pow: return std::min(std::pow(of(parts[0]), of(parts[1])), beyondAnyInt);
    default:
        for (const Expr& part : parts)
            largest = std::max(largest, of(part));
    }
    return largest;
}

bool Magnitudes::mayOverflow(const Expr& expression) const {
    constexpr std::array widening{ExprKind::Add, ExprKind::Subtract, ExprKind::Multiply, ExprKind::Floor,
                                  ExprKind::Round};
    return expression.type.kind == TypeKind::Int && std::ranges::count(widening, expression.kind) > 0 &&
           of(expression) >= 0x1p31;
}

} // namespace stateyard::explore
