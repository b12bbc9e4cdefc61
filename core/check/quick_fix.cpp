#include "core/check/quick_fix.h"

#include "core/check/lint.h"
#include "core/check/reentry_loops.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/language/lexer.h"
#include "core/language/parser.h"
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

std::string bothOf(const std::string& first, const std::string& second) {
    if (second.find_first_of("|?") != std::string::npos)
        return first + " && (" + second + (second.find("//") == std::string::npos ? ")" : "\n)");
    return second.empty() ? first : first + " && " + second;
}

std::vector<std::optional<QuickFix>> fixLoop(const Machine& machine, const Element& element) {
    const auto* handle = std::get_if<TransitionHandle>(&element);
    if (handle == nullptr || !reentersForEver(machine, *handle))
        return {};
    const Transition& transition = machine[*handle];
    const StateHandle target = resolvedStates(transition.targets).front();
    const std::string isOutside =
        "!In(" + language::stringLiteral(StateNames(machine).spell(target, transition.source)) + ")";
    return {QuickFix{"Skip it while in " + quote(machine[target].name),
                     [isOutside, handle = *handle](Draft& draft) {
                         std::string& guard = draft.transition(handle).guard;
                         guard = bothOf(isOutside, std::string(trimmed(guard)));
                     }},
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

// For `hp <= 0` without its brackets, which is the name of an event.
std::optional<QuickFix> makeGuard(const Machine& machine, const Place& place) {
    const auto* handle = std::get_if<TransitionHandle>(&place.element);
    if (handle == nullptr || place.part != CodePart::None || machine[*handle].patterns().size() != 1 ||
        !machine[*handle].guard.empty())
        return std::nullopt;
    const auto* name = std::get_if<std::string>(&machine[*handle].patterns().front());
    if (name == nullptr || name->find_first_of("<>=!") == std::string::npos || !language::parseExpression(*name))
        return std::nullopt;
    return QuickFix{"Make it the guard", [handle = *handle, guard = *name](Draft& draft) {
                        draft.transition(handle).trigger = {};
                        draft.transition(handle).guard = guard;
                    }};
}

std::optional<QuickFix> quoteEnumValue(const Machine& machine, const Place& place) {
    if (place.part == CodePart::None || place.part == CodePart::Stage || !edit::exists(machine, place))
        return std::nullopt;
    const std::string code = codeAt(machine, place);
    const std::string name = code.substr(std::min<std::size_t>(place.span.offset, code.size()), place.span.length);
    const auto hasIt = [&](const Enumeration& one) { return std::ranges::count(one.values, name) > 0; };
    if (std::ranges::none_of(machine.declarations.enums, hasIt) ||
        std::ranges::count(machine.declarations.variables, name, &Variable::name) > 0)
        return std::nullopt;
    return QuickFix{
        "Put " + name + " in quotes", [place, name](Draft& draft) {
            edit::editCode(draft, place).replace(place.span.offset, place.span.length, language::stringLiteral(name));
        }};
}

// Uses side by side, with no arrow between them, are more likely a crowd than a sequence.
std::optional<QuickFix> runAllAtOnce(const Machine& machine, StateHandle state) {
    const StateHandle parent = machine[state].parent;
    const auto isLoneUse = [&](StateHandle one) { return machine[one].use && machine[one].transitions.empty(); };
    if (machine[parent].kind != StateKind::Plain || !std::ranges::all_of(machine[parent].children, isLoneUse))
        return std::nullopt;
    return QuickFix{"Run them all at once", [parent](Draft& draft) {
                        draft.state(parent).kind = StateKind::Parallel;
                        draft.state(parent).initial.clear();
                    }};
}

std::vector<std::optional<QuickFix>> candidateFixes(const Machine& machine, const Problem& problem) {
    const Element& element = problem.place.element;
    const StateHandle state = scopeOf(machine, element);
    if (!problem.rule)
        return {makeGuard(machine, problem.place),
                problem.severity == Severity::Error ? quoteEnumValue(machine, problem.place) : std::nullopt};
    switch (*problem.rule) {
    case LintRule::NoWayIn: return {runAllAtOnce(machine, state)};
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
