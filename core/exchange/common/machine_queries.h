// Questions about a machine and its code that both SCXML and XState need answered.
#pragma once

#include "core/language/syntax.h"
#include "core/model/machine.h"

namespace stateyard::exchange::inline common {

// The innermost state that a transition with targets does not leave here, history aside.
StateHandle domainOf(const Machine& machine, const Transition& transition);
// The innermost state that strictly holds the source and the targets. XState leaves no more, even if it is parallel.
StateHandle enclosingStateOf(const Machine& machine, const Transition& transition);
bool leavesSource(const Machine& machine, const Transition& transition);
bool isNeverLeft(const Machine& machine, StateHandle state);
// The first child, or every region of a parallel state. History states do not count.
std::vector<StateRef> defaultChildrenOf(const Machine& machine, StateHandle parent);

inline bool isNumberLiteral(const language::Expr& node) {
    return node.kind == language::ExprKind::IntLiteral || node.kind == language::ExprKind::FloatLiteral;
}

inline bool isCallOf(const language::Expr& node, std::string_view function) {
    return node.kind == language::ExprKind::Call && node.text == function;
}

} // namespace stateyard::exchange::inline common
