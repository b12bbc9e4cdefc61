#include "core/model/state_names.h"

#include "core/support/containers.h"
#include "core/support/text.h"

namespace stateyard::inline model {

StateNames::StateNames(const Machine& machine) : machine_(machine) {
    for (const StateHandle handle : machine.subtree()) {
        if (handle == rootState)
            continue;
        const std::string_view name = names_.emplace_back(machine[handle].name);
        children_.emplace(std::pair(machine[handle].parent, name), handle);
        if (!vm::isAscii(name) && !byName_.contains(name))
            beyondAscii_.insert(name);
        byName_[name].push_back(handle);
    }
}

std::optional<StateHandle> StateNames::childCalled(StateHandle parent, std::string_view name) const {
    auto child = children_.find({parent, name});
    if (child == children_.end() && !vm::isAscii(name)) {
        for (auto [same, end] = beyondAscii_.equal_range(name); same != end && child == children_.end(); ++same)
            child = children_.find({parent, *same});
    }
    return child == children_.end() ? std::nullopt : std::optional(child->second);
}

std::optional<StateHandle> StateNames::follow(StateHandle scope, std::string_view path) const {
    while (true) {
        const std::size_t slash = path.find('/');
        const auto child = childCalled(scope, path.substr(0, slash));
        if (!child || slash == std::string_view::npos)
            return child;
        scope = *child;
        path.remove_prefix(slash + 1);
    }
}

std::vector<StateHandle> StateNames::findAnywhere(std::string_view path, std::size_t most) const {
    std::vector<StateHandle> found;
    const std::string_view first = path.substr(0, path.find('/'));
    auto starts = byName_.find(first);
    if (const auto same = beyondAscii_.find(first); starts == byName_.end() && same != beyondAscii_.end())
        starts = byName_.find(*same);
    if (starts == byName_.end())
        return found;
    for (const StateHandle start : starts->second) {
        if (const auto state = follow(machine_[start].parent, path))
            found.push_back(*state);
        if (found.size() == most)
            break;
    }
    return found;
}

std::optional<StateHandle> StateNames::find(std::string_view reference, StateHandle from) const {
    if (reference.starts_with('/'))
        return follow(rootState, reference.substr(1));
    for (StateHandle scope = from;; scope = machine_[scope].parent) {
        if (const auto state = follow(scope, reference))
            return state;
        if (scope == rootState)
            break;
    }
    const auto anywhere = findAnywhere(reference, 2);
    return anywhere.size() == 1 ? std::optional(anywhere.front()) : std::nullopt;
}

std::optional<std::pair<StateHandle, std::string>> StateNames::findInUse(std::string_view reference,
                                                                         StateHandle from) const {
    for (std::size_t slash = reference.find('/', 1); slash != std::string_view::npos;
         slash = reference.find('/', slash + 1)) {
        if (const auto state = find(reference.substr(0, slash), from); state && machine_[*state].use)
            return std::pair(*state, std::string(reference.substr(slash + 1)));
    }
    return std::nullopt;
}

std::vector<std::string> StateNames::spellTargets(const Transition& transition) const {
    return mapTo<std::string>(transition.targets, [&](const StateRef& target) {
        return spell(target, transition.source) + (transition.inside.empty() ? "" : "/" + transition.inside);
    });
}

void StateNames::aim(Transition& transition, const std::vector<std::string>& references) const {
    transition.targets =
        mapTo<StateRef>(references, [&](const std::string& one) { return resolve(one, transition.source); });
    transition.inside.clear();
    const bool isLoose = references.size() == 1 && std::holds_alternative<std::string>(transition.targets.front());
    if (const auto inUse = isLoose ? findInUse(references.front(), transition.source) : std::nullopt)
        std::tie(transition.targets.front(), transition.inside) = *inUse;
}

StateRef StateNames::resolve(std::string_view reference, StateHandle from) const {
    if (const auto state = find(reference, from))
        return *state;
    return std::string(reference);
}

EventPattern StateNames::resolvePattern(std::string_view pattern, StateHandle from) const {
    if (pattern.starts_with(doneEventPrefix)) {
        const std::string_view reference = pattern.substr(doneEventPrefix.size());
        if (find(reference, from) || (reference != "*" && !reference.empty()))
            return DoneEvent{resolve(reference, from)};
    }
    return std::string(pattern);
}

std::string StateNames::spell(const StateRef& state, StateHandle from) const {
    const auto* target = std::get_if<StateHandle>(&state);
    if (target == nullptr)
        return std::get<std::string>(state);
    std::string reference = machine_[*target].name;
    for (StateHandle outer = machine_[*target].parent; find(reference, from) != *target;
         outer = machine_[outer].parent) {
        reference.insert(0, "/");
        if (outer == rootState)
            break;
        reference.insert(0, machine_[outer].name);
    }
    return reference;
}

std::string StateNames::spellPattern(const EventPattern& pattern, StateHandle from) const {
    if (const auto* done = std::get_if<DoneEvent>(&pattern))
        return std::string(doneEventPrefix) + spell(done->state, from);
    return std::get<std::string>(pattern);
}

std::string StateNames::whyNotFound(std::string_view reference) const {
    if (const auto candidates = findAnywhere(reference, 4); candidates.size() > 1) {
        auto paths = mapTo<std::string>(candidates, [&](StateHandle candidate) { return machine_.path(candidate); });
        return quote(reference) + " is ambiguous; write " + listOfChoices(namesOf(paths));
    }
    std::string message = "unknown state " + quote(reference);
    const std::string_view lastName = reference.substr(reference.rfind('/') + 1);
    if (const auto earlierUses = byName_.find(lastName); earlierUses != byName_.end())
        return message + "; did you mean " + quote(machine_.path(earlierUses->second.front())) + "?";
    if (suggestionsLeft_-- <= 0)
        return message;
    Names names;
    for (const auto& child : children_)
        names.push_back(child.first.second);
    return message + didYouMean(lastName, names);
}

} // namespace stateyard::inline model
