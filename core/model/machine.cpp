#include "core/model/machine.h"

#include "core/model/transition_groups.h"
#include "core/support/number_text.h"
#include "core/support/text.h"

#include <map>
#include <set>

namespace stateyard::inline model {

StateHandle Machine::addState(StateHandle parent, State state) {
    state.parent = parent;
    const StateHandle handle = states.add(std::move(state));
    states[parent].children.push_back(handle);
    return handle;
}

TransitionHandle Machine::addTransition(StateHandle source, Transition transition) {
    transition.source = source;
    const TransitionHandle handle = transitions.add(std::move(transition));
    std::vector<TransitionHandle>& all = states[source].transitions;
    auto place = all.end();
    while (!transitions[handle].isWire() && place != all.begin() && transitions[place[-1]].isWire())
        --place;
    all.insert(place, handle);
    return handle;
}

std::vector<StateHandle> Machine::subtree(StateHandle top) const {
    std::vector<StateHandle> order;
    for (std::vector<StateHandle> pending{top}; !pending.empty();) {
        order.push_back(pending.back());
        pending.pop_back();
        const auto& children = states[order.back()].children;
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
    return order;
}

std::vector<TransitionHandle> Machine::allTransitions() const {
    std::vector<TransitionHandle> all;
    for (const StateHandle state : subtree())
        all.insert(all.end(), states[state].transitions.begin(), states[state].transitions.end());
    return all;
}

bool Machine::isInside(StateHandle inner, StateHandle outer) const {
    while (inner != rootState) {
        inner = states[inner].parent;
        if (inner == outer)
            return true;
    }
    return false;
}

StateHandle Machine::commonAncestor(StateHandle a, StateHandle b) const {
    while (a != b && !isInside(b, a))
        a = states[a].parent;
    return a;
}

StateHandle Machine::childToward(StateHandle outer, StateHandle inner) const {
    while (states[inner].parent != outer)
        inner = states[inner].parent;
    return inner;
}

int Machine::depth(StateHandle state) const {
    return state == rootState ? 0 : 1 + depth(states[state].parent);
}

std::string Machine::path(StateHandle state) const {
    if (state == rootState)
        return {};
    const State& own = states[state];
    return own.parent == rootState ? own.name : path(own.parent) + "/" + own.name;
}

std::vector<StateHandle> Machine::startsOf(StateHandle state) const {
    const State& own = states[state];
    if (!own.initial.empty() || own.kind == StateKind::Parallel)
        return resolvedStates(own.initial);
    for (const StateHandle child : own.children) {
        if (!states[child].isHistory())
            return {child};
    }
    return {};
}

std::vector<NamedTimer> Machine::timersOf(StateHandle state) const {
    std::vector<NamedTimer> timers;
    std::map<std::string, int> uses;
    std::optional<TransitionGroups> groups;
    for (const TransitionHandle handle : states[state].transitions) {
        const Timer* timer = transitions[handle].timer();
        if (timer != nullptr && transitions[handle].isWeighted() && !groups)
            groups.emplace(*this, state);
        if (timer != nullptr &&
            (!transitions[handle].isWeighted() || groups->alternativesOf(handle).front() == handle)) {
            const std::string trigger = (timer->repeats ? "every " : "after ") + timer->seconds;
            const int use = ++uses[trigger];
            timers.push_back({handle, trigger, use == 1 ? trigger : trigger + "#" + std::to_string(use)});
        }
    }
    return timers;
}

std::vector<TransitionHandle> Machine::alternativesOf(TransitionHandle transition) const {
    return transitions[transition].isWeighted()
               ? TransitionGroups(*this, transitions[transition].source).alternativesOf(transition)
               : std::vector<TransitionHandle>();
}

const UsedFile* Machine::fileUsedBy(StateHandle state) const {
    const auto found = states[state].use ? usedFiles.find(states[state].use->file) : usedFiles.end();
    return found == usedFiles.end() ? nullptr : found->second.get();
}

const Machine* Machine::usedBy(StateHandle state) const {
    const UsedFile* const file = fileUsedBy(state);
    return file == nullptr ? nullptr : file->machine.get();
}

std::vector<const UsedFile*> Machine::allUsedFiles() const {
    std::vector<const UsedFile*> all;
    std::set<std::string_view> paths;
    const auto addThoseOf = [&](const Machine& user) {
        for (const StateHandle state : user.usedFiles.empty() ? std::vector<StateHandle>() : user.subtree()) {
            if (const UsedFile* file = user.fileUsedBy(state); file != nullptr && paths.insert(file->path).second)
                all.push_back(file);
        }
    };
    addThoseOf(*this);
    for (std::size_t next = 0; next < all.size();) {
        if (const UsedFile* file = all[next++]; file->machine)
            addThoseOf(*file->machine);
    }
    return all;
}

std::vector<std::string> Machine::outcomesOf(StateHandle state) const {
    if (const Machine* used = usedBy(state))
        return used->outcomesOf(rootState);
    std::vector<std::string> outcomes;
    for (const StateHandle child : states[state].children) {
        if (states[child].kind == StateKind::Final)
            outcomes.push_back(states[child].name);
    }
    return outcomes;
}

UseChain chainOfUses(const Machine& outermost, std::span<const StateHandle> uses) {
    UseChain chain{&outermost};
    for (const StateHandle use : uses) {
        if (chain.machine == nullptr || !chain.machine->states.has(use))
            return {};
        chain.names.push_back((*chain.machine)[use].name);
        chain.machine = chain.machine->usedBy(use);
    }
    return chain;
}

std::vector<StateHandle> resolvedStates(const std::vector<StateRef>& references) {
    std::vector<StateHandle> found;
    for (const StateRef& reference : references) {
        if (const auto* state = std::get_if<StateHandle>(&reference))
            found.push_back(*state);
    }
    return found;
}

std::span<const EventPattern> Transition::patterns() const {
    const auto* on = std::get_if<OnEvents>(&trigger);
    return on != nullptr ? std::span(on->patterns) : std::span<const EventPattern>();
}

std::span<EventPattern> Transition::patterns() {
    auto* on = std::get_if<OnEvents>(&trigger);
    return on != nullptr ? std::span(on->patterns) : std::span<EventPattern>();
}

bool Transition::isWeighted() const {
    return !weight.empty() && !trimmed(weight).empty();
}

std::optional<double> Transition::fixedWeight() const {
    return numberIn(weight);
}

bool Transition::canBeDisabled() const {
    return !trimmed(guard).empty() || (isWeighted() && fixedWeight().value_or(0) <= 0);
}

} // namespace stateyard::inline model
