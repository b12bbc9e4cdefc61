#include "core/check/quick_fix.h"

#include "core/check/lint.h"
#include "core/check/reentry_loops.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/language/lexer.h"
#include "core/model/state_names.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <cmath>

namespace stateyard::check {
namespace {

using edit::Draft;

// For "50 %, 30 %, and otherwise this".
std::optional<QuickFix> giveRestOfHundred(const Machine& machine, TransitionHandle transition,
                                          TransitionHandle weighted) {
    double rest = 100;
    for (const TransitionHandle other : machine.alternativesOf(weighted))
        rest -= machine[other].fixedWeight().value_or(100);
    if (rest <= 0)
        return std::nullopt;
    const std::string weight = toText(std::round(rest * 1e6) / 1e6);
    return QuickFix{"Give it the other " + weight + " %",
                    [=](Draft& draft) { draft.transition(transition).weight = weight; }};
}

std::optional<QuickFix> fixShadow(const Machine& machine, TransitionHandle transition) {
    const auto shadow = valueAt(shadowedTransitions(machine, machine[transition].source), transition);
    if (!shadow)
        return std::nullopt;
    if (machine[*shadow].isWeighted() && !machine[transition].isWeighted())
        return giveRestOfHundred(machine, transition, *shadow);
    if (machine[transition].trigger == machine[*shadow].trigger &&
        trimmed(machine[transition].guard) == trimmed(machine[*shadow].guard))
        return QuickFix{"Delete it", [transition](Draft& draft) { draft.removeTransition(transition); }};
    const std::vector<TransitionHandle>& order = machine[machine[transition].source].transitions;
    const std::size_t position = std::ranges::find(order, *shadow) - order.begin();
    return QuickFix{"Try it first", [=](Draft& draft) { edit::reorder(draft, transition, position); }};
}

std::optional<QuickFix> makeFinal(const Machine& machine, StateHandle handle) {
    const State& state = machine[handle];
    if (state.kind != StateKind::Plain || state.parent != rootState || !state.children.empty() ||
        !state.transitions.empty() || machine[rootState].kind == StateKind::Parallel)
        return std::nullopt;
    return QuickFix{"Make " + quote(state.name) + " final",
                    [handle](Draft& draft) { draft.state(handle).kind = StateKind::Final; }};
}

std::optional<QuickFix> makeEnding(const Machine& machine, StateHandle handle) {
    if (handle == rootState || machine[handle].use)
        return std::nullopt;
    return QuickFix{"This is an ending", [handle](Draft& draft) { draft.state(handle).isEnding = true; }};
}

// The state that the transition leads to, if no arrow leads on from there.
std::optional<StateHandle> lastStateAfter(const Machine& machine, const Element& cause) {
    const auto* transition = std::get_if<TransitionHandle>(&cause);
    const auto targets =
        transition != nullptr ? resolvedStates(machine[*transition].targets) : std::vector<StateHandle>();
    const auto leadsOn = [&](TransitionHandle own) { return !machine[own].targets.empty(); };
    if (targets.size() != 1 || !machine[targets.front()].children.empty() ||
        std::ranges::any_of(machine[targets.front()].transitions, leadsOn))
        return std::nullopt;
    return targets.front();
}

std::vector<std::optional<QuickFix>> fixLoop(const Machine& machine, const Element& element) {
    const auto* handle = std::get_if<TransitionHandle>(&element);
    if (handle == nullptr || !reentersForEver(machine, *handle))
        return {};
    const Transition& transition = machine[*handle];
    const StateHandle target = resolvedStates(transition.targets).front();
    std::string guard = "!In(" + language::stringLiteral(StateNames(machine).spell(target, transition.source)) + ")";
    if (const std::string old(trimmed(transition.guard)); old.find_first_of("|?") != std::string::npos)
        guard += " && (" + old + (old.find("//") == std::string::npos ? ")" : "\n)");
    else if (!old.empty())
        guard += " && " + old;
    return {QuickFix{"Skip it while in " + quote(machine[target].name),
                     [guard, handle = *handle](Draft& draft) { draft.transition(handle).guard = guard; }},
            makeFinal(machine, target)};
}

std::optional<QuickFix> fixChoice(const Machine& machine, const State& choice) {
    if (choice.transitions.size() < 2 || !std::holds_alternative<Eventless>(machine[choice.transitions.back()].trigger))
        return std::nullopt;
    return QuickFix{"Remove the last guard",
                    [last = choice.transitions.back()](Draft& draft) { draft.transition(last).guard.clear(); }};
}

std::optional<QuickFix> fixTypo(const Machine& machine, const Place& place) {
    const compile::Compilation compilation = compile::compile(machine);
    for (const UnhandledEvent& event :
         compilation.program ? unhandledEvents(compilation) : std::vector<UnhandledEvent>()) {
        if (event.place == place && event.meant)
            return QuickFix{"Change it to " + quote(*event.meant), [event](Draft& draft) {
                                edit::renameEverywhere(draft, {Section::Events, event.name}, *event.meant);
                            }};
    }
    return std::nullopt;
}

std::vector<std::optional<QuickFix>> candidateFixes(const Machine& machine, const Problem& problem) {
    const Element& element = problem.place.element;
    const StateHandle state = scopeOf(machine, element);
    switch (problem.rule.value_or(LintRule::RuntimeError)) {
    case LintRule::Shadowed: return {fixShadow(machine, std::get<TransitionHandle>(element))};
    case LintRule::NoWayOut:
    case LintRule::DeadEnd: return {makeEnding(machine, state), makeFinal(machine, state)};
    case LintRule::SoftLock: return {makeEnding(machine, lastStateAfter(machine, element).value_or(rootState))};
    case LintRule::EventlessCycle:
    case LintRule::EndlessLoop: return fixLoop(machine, element);
    case LintRule::NoFallback: return {fixChoice(machine, machine[state])};
    case LintRule::UnhandledEvent: return {fixTypo(machine, problem.place)};
    case LintRule::Unused:
        return {QuickFix{"Remove it", [declared = std::get<DeclarationRef>(element)](Draft& draft) {
                             removeDeclaration(draft.declarations(), declared);
                         }}};
    default: return {};
    }
}

} // namespace

std::vector<QuickFix> quickFixesFor(const Machine& machine, const Problem& problem) {
    std::vector<QuickFix> fixes;
    for (std::optional<QuickFix>& fix : candidateFixes(machine, problem)) {
        if (fix)
            fixes.push_back(std::move(*fix));
    }
    return fixes;
}

void setSilenced(Draft& draft, const Element& element, LintRule rule, bool silenced) {
    const auto set = [&](LintRules& rules) {
        if (silenced)
            rules.insert(rule);
        else
            rules.erase(rule);
    };
    const auto* declared = std::get_if<DeclarationRef>(&element);
    if (const auto* transition = std::get_if<TransitionHandle>(&element))
        set(draft.transition(*transition).silenced);
    else if (declared != nullptr && declared->section == Section::Variables)
        set(draft.declarations().variables[declared->position].silenced);
    else if (declared != nullptr && declared->section == Section::Events)
        set(draft.declarations().events[declared->position].silenced);
    else if (declared != nullptr && declared->section == Section::Functions)
        set(draft.declarations().functions[declared->position].silenced);
    else
        set(draft.state(scopeOf(draft.machine(), element)).silenced);
}

} // namespace stateyard::check
