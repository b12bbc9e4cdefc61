#include "core/exchange/common/machine_queries.h"

#include "core/support/text.h"

#include <algorithm>
#include <set>

namespace stateyard::exchange::inline common {

bool leavesSource(const Machine& machine, const Transition& transition) {
    return !transition.targets.empty() && domainOf(machine, transition) != transition.source;
}

bool isNeverLeft(const Machine& machine, StateHandle state) {
    return state == rootState || (machine[state].kind == StateKind::Final && machine[state].parent == rootState);
}

bool isAmongAlternatives(const Machine& machine, TransitionHandle transition) {
    const Transition& own = machine[transition];
    if (own.isWeighted() || own.timer() != nullptr)
        return false;
    const std::vector<TransitionHandle>& all = machine[own.source].transitions;
    const auto here = std::ranges::find(all, transition);
    return std::any_of(all.begin(), here, [&](TransitionHandle earlier) {
        return machine[earlier].isWeighted() && machine[earlier].trigger.index() == own.trigger.index() &&
               std::ranges::find(all, machine.alternativesOf(earlier).back()) > here;
    });
}

std::vector<TransitionHandle> alternativesFrom(const Machine& machine, TransitionHandle transition) {
    std::vector<TransitionHandle> all = machine.alternativesOf(transition);
    all.erase(all.begin(), std::ranges::find(all, transition));
    return all;
}

std::set<std::string> localsIn(const language::Block& block) {
    std::set<std::string> names;
    const auto add = [&names](const language::Statement& one) {
        if (one.kind == language::StatementKind::Declare || one.kind == language::StatementKind::ForOf)
            names.insert(one.target.text);
    };
    language::forEachStatement(block, add);
    return names;
}

language::Expr guardedWeight(language::Expr guard, language::Expr weight) {
    return {.kind = language::ExprKind::Conditional,
            .operands = {std::move(guard), std::move(weight), {.kind = language::ExprKind::IntLiteral}}};
}

bool isGuardedWeight(const language::Expr& node) {
    return node.kind == language::ExprKind::Conditional && isNumberLiteral(node.operands[2]) &&
           node.operands[2].number == 0;
}

std::vector<std::string> languageDifferences(const Machine& machine) {
    std::set<std::string> found;
    for (const Variable& variable : machine.declarations.variables) {
        if (variable.type.collection == Collection::List)
            found.emplace("on other engines a list has no capacity, and a bad index or an empty list is not an error");
    }
    const auto isParallel = [&machine](StateHandle state) { return machine[state].kind == StateKind::Parallel; };
    for (const TransitionHandle handle : machine.allTransitions()) {
        const Transition& transition = machine[handle];
        if (!transition.isWeighted())
            continue;
        found.emplace("other engines draw among weighted transitions with random numbers of their own");
        if (!transition.fixedWeight())
            found.emplace("on other engines a negative weight is not an error, and counts as zero");
        if (std::ranges::any_of(machine.subtree(transition.source), isParallel))
            found.insert("on other engines each region inside " + quote(machine[transition.source].name) +
                         " can draw among its weighted transitions again");
    }
    return {found.begin(), found.end()};
}

std::vector<StateRef> defaultChildrenOf(const Machine& machine, StateHandle parent) {
    std::vector<StateRef> children;
    for (const StateHandle child : machine[parent].children) {
        if (!machine[child].isHistory() && (children.empty() || machine[parent].kind == StateKind::Parallel))
            children.emplace_back(child);
    }
    return children;
}

} // namespace stateyard::exchange::inline common
