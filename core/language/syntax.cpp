#include "core/language/syntax.h"

#include <algorithm>

namespace stateyard::language {

bool hasStatement(const Block& block, StatementKind kind) {
    return std::ranges::any_of(block, [kind](const Statement& one) {
        return one.kind == kind || hasStatement(one.then, kind) || hasStatement(one.otherwise, kind);
    });
}

const Statement* elseIfOf(const Statement& statement) {
    const Block& rest = statement.otherwise;
    return rest.size() == 1 && rest.front().kind == StatementKind::If ? rest.data() : nullptr;
}

std::optional<double> constantOf(const Expr& expression) {
    switch (expression.kind) {
    case ExprKind::IntLiteral:
    case ExprKind::FloatLiteral: return expression.number;
    case ExprKind::ToFloat: return constantOf(expression.operands[0]);
    case ExprKind::Negate: {
        const auto inner = constantOf(expression.operands[0]);
        return inner ? std::optional(-*inner) : std::nullopt;
    }
    default: return std::nullopt;
    }
}

std::optional<double> strideOf(const Statement& assignment) {
    const Expr& sum = assignment.value;
    if ((sum.kind != ExprKind::Add && sum.kind != ExprKind::Subtract) || sum.operands[0].kind != ExprKind::Variable ||
        assignment.target.kind != ExprKind::Variable || sum.operands[0].symbol != assignment.target.symbol)
        return std::nullopt;
    const auto stride = constantOf(sum.operands[1]);
    return stride && sum.kind == ExprKind::Subtract ? -*stride : stride;
}

} // namespace stateyard::language
