#include "core/compose/expansion.h"

#include "core/format/machine_file.h"
#include "core/support/containers.h"

namespace stateyard::compose {

Origin Expansion::originOf(const Element& element) const {
    return valueAt(origins, element).value_or(Origin{outermostScope, element});
}

std::optional<Element> Expansion::inWhole(const Origin& origin) const {
    const Scope& scope = (*this)[origin.scope];
    if (const auto* state = std::get_if<StateHandle>(&origin.element);
        state != nullptr && scope.machine->states.has(*state))
        return scope.states[indexOf(*state)];
    const auto* transition = std::get_if<TransitionHandle>(&origin.element);
    if (transition != nullptr && scope.machine->transitions.has(*transition))
        return scope.transitions[indexOf(*transition)];
    return std::nullopt;
}

std::optional<ScopeId> Expansion::scopeAt(std::span<const StateHandle> uses) const {
    std::optional<ScopeId> scope = outermostScope;
    for (const StateHandle use : uses)
        scope = scope ? valueAt((*this)[*scope].children, use) : std::nullopt;
    return scope;
}

std::vector<StateHandle> Expansion::usesLeadingTo(ScopeId scope) const {
    std::vector<StateHandle> uses;
    for (; scope != outermostScope; scope = (*this)[scope].parent)
        uses.insert(uses.begin(), (*this)[scope].use);
    return uses;
}

Place Expansion::inSource(const Place& place) const {
    const auto [scope, element] = originOf(place.element);
    if (scope != outermostScope)
        return {usesLeadingTo(scope).front()};
    const auto* transition = std::get_if<TransitionHandle>(&element);
    const auto* state = std::get_if<StateHandle>(&element);
    const bool isMadeUp = (transition != nullptr && source[*transition].isWire()) || element != place.element ||
                          (state != nullptr && place.part != CodePart::None &&
                           (place.span.offset >= pastedOffset || codeAt(source, place).empty()));
    return isMadeUp ? Place{element} : place;
}

Problem Expansion::inSource(Problem problem) const {
    if (const auto [scope, element] = originOf(problem.place.element); scope != outermostScope) {
        const UsedFile& file = *(*this)[scope].file;
        problem.inUse = {file.path, format::linesOf(*file.machine, file.text).lineOf({element, problem.place.part}),
                         describe(whole, *wholeNames, problem.place)};
    }
    problem.place = inSource(problem.place);
    return problem;
}

// The file's own states come first, so that what it uses can never take over one of its references.
std::optional<StateHandle> Expansion::findState(ScopeId id, std::string_view reference, StateHandle from) const {
    const Scope& scope = (*this)[id];
    if (const auto own = scope.names->find(reference, from))
        return scope.states[indexOf(*own)];
    if (const auto inUse = scope.names->findInUse(reference, from)) {
        const auto inner = valueAt(scope.children, inUse->first);
        return inner ? findState(*inner, inUse->second, rootState) : std::nullopt;
    }
    if (reference.starts_with('/'))
        return std::nullopt;
    if (const auto inner = valueAt(scope.children, from)) {
        if (const auto found = findState(*inner, reference, rootState))
            return found;
    }
    std::vector<StateHandle> found;
    for (auto inner = scope.children.begin(); inner != scope.children.end() && found.size() < 2; ++inner) {
        if (const auto state = findState(inner->second, reference, rootState))
            found.push_back(*state);
    }
    return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::string Expansion::eventName(ScopeId id, const std::string& name) const {
    const Scope& scope = (*this)[id];
    if (id == outermostScope || name.starts_with(doneEventPrefix))
        return name;
    if (scope.events->hidden.contains(name))
        return scope.prefix + name;
    return eventName(scope.parent, scope.objectName.empty() ? name : scope.objectName + "." + name);
}

std::string Expansion::emittedName(ScopeId scope, const std::string& name) const {
    const Scope& object = (*this)[objectAround(scope)];
    return object.objectName.empty() ? name : eventName(object.parent, object.objectName + "." + name);
}

ScopeId Expansion::objectAround(ScopeId scope) const {
    while (scope != outermostScope && (*this)[scope].objectName.empty())
        scope = (*this)[scope].parent;
    return scope;
}

} // namespace stateyard::compose
