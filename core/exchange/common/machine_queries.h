// Questions about a machine and its code that both SCXML and XState need answered.
#pragma once

#include "core/language/syntax.h"
#include "core/model/domain.h"

#include <algorithm>
#include <set>

namespace stateyard::exchange::inline common {

bool leavesSource(const Machine& machine, const Transition& transition);
bool isNeverLeft(const Machine& machine, StateHandle state);
// Whether it stands between two alternatives of a weighted choice, and so must give way once one of them is drawn.
bool isAmongAlternatives(const Machine& machine, TransitionHandle transition);
// Itself and the alternatives that come after it.
std::vector<TransitionHandle> alternativesFrom(const Machine& machine, TransitionHandle transition);
// What an engine that runs JavaScript does otherwise with this machine's lists and weights.
std::vector<std::string> languageDifferences(const Machine& machine);
// The first child, or every region of a parallel state. History states do not count.
std::vector<StateRef> defaultChildrenOf(const Machine& machine, StateHandle parent);

inline bool mayDifferInLastDigits(std::string_view function) {
    return function == "pow" || function == "hypot" || function == "sin" || function == "cos" || function == "atan2";
}
// The names that it declares, at any depth.
std::set<std::string> localsIn(const language::Block& block);
// An export writes a guard and a weight as one expression, `guard ? weight : 0`.
language::Expr guardedWeight(language::Expr guard, language::Expr weight);
bool isGuardedWeight(const language::Expr& node);
// Whether working it out twice could do anything twice.
inline bool hasCall(const language::Expr& node) {
    return node.kind == language::ExprKind::Call || node.kind == language::ExprKind::Method ||
           std::ranges::any_of(node.operands, hasCall);
}
inline bool isNumberLiteral(const language::Expr& node) {
    return node.kind == language::ExprKind::IntLiteral || node.kind == language::ExprKind::FloatLiteral;
}

inline bool isCallOf(const language::Expr& node, std::string_view function) {
    return node.kind == language::ExprKind::Call && node.text == function;
}

} // namespace stateyard::exchange::inline common
