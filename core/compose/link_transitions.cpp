#include "core/compose/steps.h"
#include "core/model/event_names.h"

namespace stateyard::compose {
namespace {

std::vector<std::string> sharedEventsOf(const EventInterface& events) {
    std::vector<std::string> names = events.inputs;
    std::ranges::copy_if(events.automatic, std::back_inserter(names),
                         [&](const std::string& name) { return !events.hidden.contains(name); });
    return names;
}

class TransitionLinker {
public:
    explicit TransitionLinker(Expansion& expansion) : expansion_(expansion), whole_(expansion.whole) {}

    void link(ScopeId id) {
        const Scope& scope = expansion_[id];
        for (const StateHandle state : scope.machine->subtree()) {
            const State& own = (*scope.machine)[state];
            std::vector<StateRef>& initial = whole_.states[scope.states[indexOf(state)]].initial;
            // A using state can choose where its machine starts.
            if (id == outermostScope || state != rootState || initial.empty()) {
                initial = own.initial;
                for (StateRef& start : initial)
                    start = stateFor(id, start, state);
            }
            for (const TransitionHandle transition : own.transitions)
                link(id, (*scope.machine)[transition], whole_.transitions[scope.transitions[indexOf(transition)]]);
        }
    }

private:
    StateRef stateFor(ScopeId id, const StateRef& own, StateHandle from) const {
        if (const auto* state = std::get_if<StateHandle>(&own))
            return expansion_[id].states[indexOf(*state)];
        const auto found = expansion_.findState(id, std::get<std::string>(own), from);
        return found ? StateRef(*found) : own;
    }

    void link(ScopeId id, const Transition& own, Transition& copy) const {
        const Scope& scope = expansion_[id];
        for (StateRef& target : copy.targets)
            target = stateFor(id, target, own.source);
        if (!own.inside.empty() && scope.children.contains(std::get<StateHandle>(own.targets.front()))) {
            copy.targets = {stateFor(id, scope.names->spellTargets(own).front(), own.source)};
            copy.inside.clear();
        }
        if (own.isWire())
            copy.wireTo = expansion_.eventName(id, *own.wireTo);
        auto* const on = std::get_if<OnEvents>(&copy.trigger);
        if (on == nullptr)
            return;
        on->patterns.clear();
        for (const EventPattern& pattern : own.patterns()) {
            if (const auto* done = std::get_if<DoneEvent>(&pattern))
                on->patterns.emplace_back(DoneEvent{stateFor(id, done->state, own.source)});
            else
                addPatterns(id, std::get<std::string>(pattern), on->patterns);
        }
    }

    void addPatterns(ScopeId id, const std::string& pattern, std::vector<EventPattern>& patterns) const {
        const ScopeId object = expansion_.objectAround(id);
        const bool hearsDoneEvents = matchesAllOf(pattern, doneEventPrefix);
        if (pattern == "*" && object != outermostScope)
            addAllOf(object, patterns);
        else if (id == outermostScope || !isEventName(familyOf(pattern)))
            patterns.emplace_back(pattern);
        else
            addFamily(id, std::string(familyOf(pattern)), patterns);
        if (hearsDoneEvents && object != outermostScope) {
            for (const StateHandle state : whole_.subtree(expansion_[object].state)) {
                if (state != expansion_[object].state && !whole_.outcomesOf(state).empty())
                    patterns.emplace_back(DoneEvent{state});
            }
        }
    }

    // Some members of a family can be private while others are shared.
    void addFamily(ScopeId id, const std::string& family, std::vector<EventPattern>& patterns) const {
        const Scope& scope = expansion_[id];
        if (id == outermostScope) {
            patterns.emplace_back(family);
            return;
        }
        const auto isMember = [&](const std::string& name) { return isInFamily(name, family); };
        if (std::ranges::any_of(scope.events->hidden, isMember))
            patterns.emplace_back(scope.prefix + family);
        const std::string lead = scope.objectName.empty() ? "" : scope.objectName + ".";
        if (!scope.events->hidden.contains(family))
            return addFamily(scope.parent, lead + family, patterns);
        for (const std::string& input : sharedEventsOf(*scope.events)) {
            if (isMember(input))
                addFamily(scope.parent, lead + input, patterns);
        }
    }

    // As its holder writes them.
    NameSet eventsSentTo(const Scope& object) const {
        NameSet names;
        for (const std::string& own : sharedEventsOf(*object.events))
            names.insert(object.objectName + "." + own);
        const EventInterface& holder = *expansion_[object.parent].events;
        for (const NameSet* known : {&holder.declared, &holder.hidden, &holder.automatic}) {
            std::ranges::copy_if(*known, std::inserter(names, names.end()), [&](const std::string& name) {
                return name.starts_with(object.objectName + ".") &&
                       !object.events->emitted.contains(name.substr(object.objectName.size() + 1));
            });
        }
        return names;
    }

    // An object's `*` hears its own events, but not what it emits.
    void addAllOf(ScopeId object, std::vector<EventPattern>& patterns) const {
        const Scope& scope = expansion_[object];
        if (scope.events->emitted.empty())
            addFamily(scope.parent, scope.objectName, patterns);
        else
            for (const std::string& name : eventsSentTo(scope))
                addFamily(scope.parent, name, patterns);
        for (const Scope& inner : std::span(expansion_.scopes).subspan(indexOf(object))) {
            if (!whole_.isAtOrInside(inner.state, scope.state))
                break;
            for (const std::string& name : inner.events->hidden)
                patterns.emplace_back(inner.prefix + name);
        }
        // A trigger needs an event, and nothing sends this one.
        if (patterns.empty())
            patterns.emplace_back(scope.prefix + "any");
    }

    const Expansion& expansion_;
    Machine& whole_;
};

} // namespace

void linkTransitions(Expansion& expansion) {
    TransitionLinker linker(expansion);
    for (std::uint32_t scope = 0; scope < expansion.scopes.size(); ++scope)
        linker.link(ScopeId{scope});
}

} // namespace stateyard::compose
