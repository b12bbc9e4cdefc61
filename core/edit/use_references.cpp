#include "core/edit/use_references.h"

#include "core/edit/code_tokens.h"
#include "core/edit/symbols.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"

namespace stateyard::edit {
namespace {

void followOutcome(Draft& draft, const State& before, const State& after) {
    for (const TransitionHandle handle : draft.machine()[after.parent].transitions) {
        if (before.parent == after.parent && draft.machine()[handle].trigger == Trigger(Done{before.name}))
            draft.transition(handle).trigger = Done{after.name};
    }
}

void followObject(Draft& draft, const std::string& old, const std::string& name) {
    renameEverywhere(draft, {Section::Events, old}, name);
    if (isDeclared(draft.machine(), {Section::Variables, old}) || !language::isIdentifier(name))
        return;
    for (const Place& place : allCode(draft.machine())) {
        rewriteCode(draft, place, [&](const std::vector<language::Token>& tokens, std::size_t position) {
            const bool isIt = tokens[position].isWord(old) && tokenAt(tokens, position + 1).is(".") &&
                              !tokenAt(tokens, position - 1).is(".");
            return isIt ? std::optional(name) : std::nullopt;
        });
    }
}

void removeWiresOf(Draft& draft, const std::string& object) {
    for (const TransitionHandle handle : draft.machine().allTransitions()) {
        if (const Transition& wire = draft.machine()[handle];
            wire.isWire() && (isInFamily(wire.wireFrom(), object) || isInFamily(*wire.wireTo, object)))
            draft.removeTransition(handle);
    }
}

void followOnStage(Draft& draft, StateHandle state, const std::string& old) {
    const Machine& machine = draft.machine();
    for (std::size_t item = 0; item < machine.stage.items.size(); ++item) {
        const std::string& reference = machine.stage.items[item].state;
        if (reference.empty() || reference.substr(reference.rfind('/') + 1) != old)
            continue;
        if (const StateNames names(machine); !names.find(reference, rootState))
            draft.stage().items[item].state = names.spell(state, rootState);
    }
}

} // namespace

void followUses(Draft& draft, const Edit& edit) {
    for (const auto& [handle, change] : edit.transitions) {
        const auto& [before, after] = change;
        if (before && after && !after->inside.empty() && before->inside == after->inside &&
            before->targets != after->targets)
            draft.transition(handle).inside.clear();
    }
    // Objects that have moved into a machine of their own are still there for the wires.
    const bool makesAUse = std::ranges::any_of(edit.states, [](const auto& entry) {
        return entry.second.after && entry.second.after->use && !(entry.second.before && entry.second.before->use);
    });
    for (const auto& [handle, change] : edit.states) {
        const auto& [before, after] = change;
        if (!before)
            continue;
        if (before->isObject() && !after && !makesAUse && !objectOf(draft.machine(), before->name))
            removeWiresOf(draft, before->name);
        if (!after || (before->name == after->name && before->parent == after->parent))
            continue;
        if (after->kind == StateKind::Final)
            followOutcome(draft, *before, *after);
        if (before->isObject() && after->isObject() && !objectOf(draft.machine(), before->name))
            followObject(draft, before->name, after->name);
        if (after->use)
            followOnStage(draft, handle, before->name);
    }
}

std::optional<StateHandle> objectOf(const Machine& machine, std::string_view event) {
    for (const StateHandle state : machine.subtree()) {
        if (machine[state].isObject() && isInFamily(event, machine[state].name))
            return state;
    }
    return std::nullopt;
}

int wiredEndsAmong(const Machine& machine, TransitionHandle transition, const std::vector<StateHandle>& states) {
    const auto isAmong = [&](std::optional<StateHandle> state) {
        return state && std::ranges::any_of(states, [&](StateHandle top) { return machine.isAtOrInside(*state, top); });
    };
    const Transition& wire = machine[transition];
    if (!wire.isWire() || isAmong(wire.source))
        return 0;
    return (isAmong(objectOf(machine, wire.wireFrom())) ? 1 : 0) + (isAmong(objectOf(machine, *wire.wireTo)) ? 1 : 0);
}

void moveUsedFiles(Draft& draft, const std::function<std::string(const std::string&)>& moved) {
    for (const StateHandle state : draft.machine().subtree()) {
        if (const auto& use = draft.machine()[state].use; use && moved(use->file) != use->file)
            draft.state(state).use->file = moved(use->file);
    }
}

} // namespace stateyard::edit
