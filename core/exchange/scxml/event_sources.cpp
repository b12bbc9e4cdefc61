#include "core/exchange/scxml/event_sources.h"

#include "core/edit/symbols.h"

namespace stateyard::exchange::scxml {

EventSources::EventSources(const Machine& machine) : machine_(machine), incoming_(machine.states.extent()) {
    for (const TransitionHandle handle : machine.allTransitions()) {
        for (const std::string& event : edit::eventsOf(machine[handle]))
            known_.insert(event);
        for (const StateHandle target : resolvedStates(machine[handle].targets))
            incoming_[indexOf(target)].push_back(handle);
    }
}

std::set<std::string> EventSources::of(const Place& place) const {
    std::vector<TransitionHandle> pending;
    if (const auto* own = std::get_if<TransitionHandle>(&place.element);
        own != nullptr && place.part != CodePart::Delay)
        pending = {*own};
    else if (place.part != CodePart::Exit && place.part != CodePart::Update)
        pending = entering(scopeOf(machine_, place.element));

    std::set<std::string> events;
    std::set<StateHandle> passed;
    while (!pending.empty()) {
        const Transition& transition = machine_[pending.back()];
        pending.pop_back();
        const State& source = machine_[transition.source];
        const bool handsEventOn = transition.isEventless() && (source.kind == StateKind::Choice || source.isHistory());
        if (handsEventOn && passed.insert(transition.source).second)
            std::ranges::copy(entering(transition.source), std::back_inserter(pending));
        for (const std::string& family : edit::eventsOf(transition)) {
            events.insert(family);
            events.insert(known_.lower_bound(family + '.'), known_.lower_bound(family + '/'));
        }
    }
    return events;
}

std::vector<TransitionHandle> EventSources::entering(StateHandle state) const {
    std::vector<TransitionHandle> found;
    if (state == rootState)
        return found;
    for (const StateHandle inner : machine_.subtree(state)) {
        std::ranges::copy_if(incoming_[indexOf(inner)], std::back_inserter(found), [&](TransitionHandle handle) {
            return inner == state || !machine_.isInside(machine_[handle].source, state);
        });
    }
    for (StateHandle inner = state; inner != rootState && isEnteredWithParent(inner); inner = machine_[inner].parent)
        std::ranges::copy(incoming_[indexOf(machine_[inner].parent)], std::back_inserter(found));
    return found;
}

bool EventSources::isEnteredWithParent(StateHandle state) const {
    const StateHandle parent = machine_[state].parent;
    return machine_[parent].kind == StateKind::Parallel ||
           std::ranges::any_of(machine_.startsOf(parent),
                               [&](StateHandle start) { return machine_.isAtOrInside(start, state); });
}

} // namespace stateyard::exchange::scxml
