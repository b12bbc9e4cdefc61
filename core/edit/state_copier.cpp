#include "core/edit/state_copier.h"

#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/model/state_names.h"

namespace stateyard::edit {
namespace {

State withoutLinks(State state) {
    state.children.clear();
    state.transitions.clear();
    return state;
}

} // namespace

StateHandle StateCopier::copy(StateHandle state, StateHandle parent) {
    State made = withoutLinks(from_[state]);
    if (!copies_.contains(from_[state].parent))
        made.name = made.isObject() ? freeObjectName(draft_.machine(), parent, made.name)
                                    : freeStateName(draft_.machine(), parent, made.name);
    const StateHandle handle = draft_.addState(parent, std::move(made));
    copies_[state] = handle;
    for (const StateHandle child : from_[state].children)
        copy(child, handle);
    for (const TransitionHandle transition : from_[state].transitions)
        copy(transition, handle);
    return handle;
}

TransitionHandle StateCopier::copy(TransitionHandle transition, StateHandle source) {
    const TransitionHandle handle = draft_.addTransition(source, from_[transition]);
    copies_[transition] = handle;
    return handle;
}

StateRef StateCopier::translate(const StateRef& reference) const {
    const auto* state = std::get_if<StateHandle>(&reference);
    if (state == nullptr)
        return reference;
    const auto found = copies_.find(*state);
    return found != copies_.end() ? StateRef(std::get<StateHandle>(found->second)) : "/" + from_.path(*state);
}

void StateCopier::finish() {
    const auto repoint = [this](StateRef& reference) { reference = translate(reference); };
    for (const auto& [original, made] : copies_) {
        if (const auto* state = std::get_if<StateHandle>(&made)) {
            std::ranges::for_each(draft_.state(*state).initial, repoint);
            continue;
        }
        Transition& transition = draft_.transition(std::get<TransitionHandle>(made));
        std::ranges::for_each(transition.targets, repoint);
        if (auto* loose = transition.inside.empty() ? nullptr : std::get_if<std::string>(transition.targets.data()))
            *loose += "/" + std::exchange(transition.inside, {});
        for (EventPattern& pattern : transition.patterns()) {
            if (auto* done = std::get_if<DoneEvent>(&pattern))
                repoint(done->state);
        }
    }
    const StateNames names(draft_.machine());
    for (CodeReferences piece : findCodeReferences(from_)) {
        const auto found = copies_.find(piece.place.element);
        if (found == copies_.end())
            continue;
        piece.place.element = found->second;
        const StateHandle scope = scopeOf(draft_.machine(), found->second);
        rewriteReferences(draft_, piece, [&](const CodeReferences::Reference& reference) {
            const StateRef state = translate(reference.state);
            return std::holds_alternative<StateHandle>(state) && names.resolve(reference.text, scope) == state
                       ? reference.text
                       : names.spell(state, scope) + (reference.inside.empty() ? "" : "/" + reference.inside);
        });
    }
    bindLooseReferences(draft_);
}

void clearMachine(Draft& draft) {
    const Machine& machine = draft.machine();
    while (!machine[rootState].transitions.empty())
        draft.removeTransition(machine[rootState].transitions.back());
    removeStates(draft, std::vector(machine[rootState].children));
    draft.state(rootState) = {};
    draft.declarations() = {};
    draft.stage() = {};
}

void copyMachine(Draft& draft, const Machine& from) {
    draft.state(rootState) = withoutLinks(from[rootState]);
    draft.declarations() = from.declarations;
    draft.stage() = from.stage;
    for (Variable& variable : draft.declarations().variables)
        variable.handle = draft.newVariableHandle();
    StateCopier copier(draft, from);
    copier.copies_[rootState] = rootState;
    for (const StateHandle state : from[rootState].children)
        copier.copy(state, rootState);
    for (const TransitionHandle transition : from[rootState].transitions)
        copier.copy(transition, rootState);
    copier.finish();
}

} // namespace stateyard::edit
