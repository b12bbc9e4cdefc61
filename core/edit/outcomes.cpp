#include "core/edit/outcomes.h"

#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/model/domain.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"
#include "core/support/text.h"

namespace stateyard::edit {
namespace {

std::vector<TransitionHandle> arrowsOutOf(const Machine& machine, StateHandle state) {
    std::vector<TransitionHandle> all = machine.allTransitions();
    std::erase_if(all, [&](TransitionHandle handle) {
        const Transition& transition = machine[handle];
        return !machine.isInside(transition.source, state) || transition.targets.empty() ||
               machine.isAtOrInside(domainOf(machine, transition), state);
    });
    return all;
}

// With itself.
template <typename Test>
bool anyAround(const Machine& machine, StateHandle state, Test test) {
    while (!test(state) && state != rootState)
        state = machine[state].parent;
    return test(state);
}

bool mentions(const Machine& machine, std::string_view word) {
    return std::ranges::any_of(allCode(machine), [&](const Place& place) {
        return std::ranges::any_of(language::tokenize(codeAt(machine, place)),
                                   [&](const language::Token& token) { return token.isWord(word); });
    });
}

// An action runs after all exit code, so then it must move to the second step.
bool movesAction(const Machine& machine, StateHandle state, const Transition& transition) {
    const StateHandle domain = domainOf(machine, transition);
    return !trimmed(transition.action).empty() && anyAround(machine, state, [&](StateHandle left) {
        return machine.isInside(left, domain) && !trimmed(machine[left].exit).empty();
    });
}

bool hearsDoneOf(const Machine& machine, const Transition& transition, StateHandle state) {
    if (transition.source == state && transition.trigger == Trigger(Done{}))
        return true;
    return !machine.isInside(transition.source, state) &&
           std::ranges::any_of(transition.patterns(), [&](const EventPattern& pattern) {
               const auto* name = std::get_if<std::string>(&pattern);
               return name != nullptr ? matchesAllOf(*name, doneEventPrefix)
                                      : pattern == EventPattern(DoneEvent{state});
           });
}

// Raised events and eventless transitions go before a done event. A guard alone is tried before all of them.
bool canWaitForDone(const Machine& machine, StateHandle state) {
    const auto hasEventless = [&](StateHandle outer) {
        return std::ranges::any_of(machine[outer].transitions,
                                   [&](TransitionHandle one) { return machine[one].isEventless(); });
    };
    const auto isInnerFinal = [&](StateHandle one) {
        return machine[one].kind == StateKind::Final && machine[one].parent != rootState;
    };
    return !anyAround(machine, state, hasEventless) && !mentions(machine, "raise") &&
           std::ranges::none_of(machine.subtree(), isInnerFinal);
}

Box placeForOutcome(const Machine& machine, StateHandle state, int number) {
    Box all{};
    for (const StateHandle child : machine[state].children) {
        if (const State& own = machine[child]; own.view && own.kind != StateKind::Final)
            all = all.united(*own.view);
    }
    return {snappedUp(all.right()) + 160, 70 + 100 * number, 140, 60};
}

} // namespace

std::optional<std::string> whyNoOutcomes(const Machine& machine, StateHandle state) {
    const std::vector<TransitionHandle> arrows = arrowsOutOf(machine, state);
    if (arrows.empty())
        return std::nullopt;
    const std::string lead = "An arrow leaves these states from " +
                             quote(machine[machine[arrows.front()].source].name) +
                             ". It would have to go through a final state, ";
    const auto isParallel = [&](StateHandle one) { return machine[one].kind == StateKind::Parallel; };
    const auto remembersIt = [&](StateHandle outer) {
        return std::ranges::any_of(machine[outer].children, [&](StateHandle child) {
            return machine[child].kind == StateKind::DeepHistory || (outer == state && machine[child].isHistory());
        });
    };
    if (anyAround(machine, state, isParallel))
        return lead + "and the regions of a parallel state would then run in another order. Select whole regions.";
    if (anyAround(machine, state, remembersIt))
        return lead + "and a history state would then remember that one.";
    if (mentions(machine, "eventName") || std::ranges::any_of(machine.allTransitions(), [&](TransitionHandle one) {
            return hearsDoneOf(machine, machine[one], state);
        }))
        return lead + "and the machine would notice the done event that this sends.";
    for (const TransitionHandle arrow : arrows) {
        if (movesAction(machine, state, machine[arrow]) && std::ranges::any_of(machine.subtree(state), isParallel))
            return lead + "and its action would then run in another order.";
    }
    return std::nullopt;
}

void leaveThroughOutcomes(Draft& draft, StateHandle state) {
    const Machine& machine = draft.machine();
    const bool usesDone = canWaitForDone(machine, state);
    const std::vector<CodeReferences> references = findCodeReferences(machine);
    std::vector<CodeReferences> movedCode;
    std::vector<std::pair<Transition, StateHandle>> outcomes;
    for (const TransitionHandle arrow : arrowsOutOf(machine, state)) {
        const bool isMoved = movesAction(machine, state, machine[arrow]);
        Transition& inner = draft.transition(arrow);
        const Transition onward{.action = isMoved ? std::exchange(inner.action, {}) : "",
                                .targets = inner.targets,
                                .inside = std::exchange(inner.inside, {})};
        auto known = std::ranges::find(outcomes, onward, &std::pair<Transition, StateHandle>::first);
        if (known == outcomes.end()) {
            const std::vector<StateHandle> targets = resolvedStates(onward.targets);
            const std::string name =
                freeStateName(machine, state, "To" + (targets.empty() ? "" : machine[targets.front()].name));
            const auto number = static_cast<int>(outcomes.size());
            const StateHandle outcome = draft.addState(
                state, {.name = name, .kind = StateKind::Final, .view = placeForOutcome(machine, state, number)});
            Transition outer = onward;
            if (usesDone)
                outer.trigger = Done{name};
            else
                outer.guard = "In(" + language::stringLiteral(name) + ")";
            const TransitionHandle added = draft.addTransition(state, outer);
            reorder(draft, added, outcomes.size());
            for (const CodeReferences& piece : references) {
                if (isMoved && piece.place == Place{arrow, CodePart::Action})
                    movedCode.emplace_back(piece).place.element = added;
            }
            known = outcomes.emplace(outcomes.end(), onward, outcome);
        }
        inner.targets = {known->second};
        unpin(inner);
    }
    keepCodeReferences(draft, movedCode);
    keepCodeReferences(draft, references);
}

} // namespace stateyard::edit
