#include "core/edit/edit.h"

#include "core/edit/state_references.h"
#include "core/edit/use_references.h"

namespace stateyard::edit {
namespace {

State withoutAppearance(State state) {
    state.view.reset();
    state.colour.reset();
    state.collapsed = state.expanded = false;
    state.caption.clear();
    state.note.clear();
    state.annotations.clear();
    return state;
}

Transition withoutAppearance(Transition transition) {
    transition.label.reset();
    transition.bends.clear();
    transition.caption.clear();
    transition.note.clear();
    return transition;
}

template <typename Changes>
bool anyChangeOfMeaning(const Changes& changes) {
    return std::ranges::any_of(changes, [](const auto& entry) {
        const auto& [before, after] = entry.second;
        return !before || !after || withoutAppearance(*before) != withoutAppearance(*after);
    });
}

template <typename Changes>
void appendChanges(Changes& earlier, const Changes& later) {
    for (const auto& [handle, change] : later)
        earlier.try_emplace(handle, change).first->second.after = change.after;
}

template <typename Changes, typename Table>
Changes realChanges(const Changes& touched, Table& table) {
    Changes changes;
    for (const auto& [handle, change] : touched) {
        if (change.before != table.slot(handle))
            changes[handle] = {change.before, table.slot(handle)};
    }
    return changes;
}

// They are errors, which keep the machine from running.
bool hasUnknownKeys(const Stage& stage) {
    const auto anyUnknown = [](const ExtraKeys& keys) { return !std::ranges::all_of(keys, &ExtraKey::isUsersOwn); };
    return anyUnknown(stage.extra) || std::ranges::any_of(stage.items, anyUnknown, &StageItem::extra);
}

} // namespace

bool Edit::changesMeaning() const {
    return changesUsedFiles || declarations ||
           (stage && (hasUnknownKeys(*stage->before) || hasUnknownKeys(*stage->after))) || anyChangeOfMeaning(states) ||
           anyChangeOfMeaning(transitions);
}

bool Edit::changesLookups() const {
    const auto movedOrRenamed = [](const auto& entry) {
        const auto& [before, after] = entry.second;
        return !before || !after || before->name != after->name || before->parent != after->parent ||
               before->use.has_value() != after->use.has_value() || before->isObject() != after->isObject();
    };
    const auto hasNewSource = [](const auto& entry) {
        const auto& [before, after] = entry.second;
        return before && after && before->source != after->source;
    };
    return changesUsedFiles || std::ranges::any_of(states, movedOrRenamed) ||
           std::ranges::any_of(transitions, hasNewSource);
}

bool Edit::changesUses() const {
    return std::ranges::any_of(states, [](const auto& entry) {
        const auto& [before, after] = entry.second;
        return (before ? before->use : std::nullopt) != (after ? after->use : std::nullopt);
    });
}

void Edit::undo(Machine& machine) const {
    for (const auto& [handle, change] : states)
        machine.states.slot(handle) = change.before;
    for (const auto& [handle, change] : transitions)
        machine.transitions.slot(handle) = change.before;
    if (declarations)
        machine.declarations = *declarations->before;
    if (stage)
        machine.stage = *stage->before;
}

void Edit::redo(Machine& machine) const {
    for (const auto& [handle, change] : states)
        machine.states.slot(handle) = change.after;
    for (const auto& [handle, change] : transitions)
        machine.transitions.slot(handle) = change.after;
    if (declarations)
        machine.declarations = *declarations->after;
    if (stage)
        machine.stage = *stage->after;
}

void Edit::append(const Edit& later) {
    appendChanges(states, later.states);
    appendChanges(transitions, later.transitions);
    if (later.declarations)
        declarations = {declarations.value_or(*later.declarations).before, later.declarations->after};
    if (later.stage)
        stage = {stage.value_or(*later.stage).before, later.stage->after};
}

State& Draft::state(StateHandle handle) {
    if (!touched_.states.contains(handle))
        touched_.states[handle].before = machine_[handle];
    return machine_.states[handle];
}

Transition& Draft::transition(TransitionHandle handle) {
    if (!touched_.transitions.contains(handle))
        touched_.transitions[handle].before = machine_[handle];
    return machine_.transitions[handle];
}

Declarations& Draft::declarations() {
    if (!touched_.declarations)
        touched_.declarations = {machine_.declarations, std::nullopt};
    return machine_.declarations;
}

Stage& Draft::stage() {
    if (!touched_.stage)
        touched_.stage = {machine_.stage, std::nullopt};
    return machine_.stage;
}

StateHandle Draft::addState(StateHandle parent, State state) {
    this->state(parent);
    const StateHandle handle = machine_.addState(parent, std::move(state));
    touched_.states[handle] = {};
    return handle;
}

TransitionHandle Draft::addTransition(StateHandle source, Transition transition) {
    state(source);
    const TransitionHandle handle = machine_.addTransition(source, std::move(transition));
    touched_.transitions[handle] = {};
    return handle;
}

void Draft::removeTransition(TransitionHandle handle) {
    std::erase(state(transition(handle).source).transitions, handle);
    machine_.transitions.slot(handle).reset();
}

void Draft::removeEmptyState(StateHandle handle) {
    std::erase(state(state(handle).parent).children, handle);
    machine_.states.slot(handle).reset();
}

Edit Draft::changes() const {
    Edit edit{realChanges(touched_.states, machine_.states), realChanges(touched_.transitions, machine_.transitions),
              std::nullopt, std::nullopt};
    if (touched_.declarations && touched_.declarations->before != machine_.declarations)
        edit.declarations = {touched_.declarations->before, machine_.declarations};
    if (touched_.stage && touched_.stage->before != machine_.stage)
        edit.stage = {touched_.stage->before, machine_.stage};
    return edit;
}

Edit makeEdit(Machine& machine, const std::function<void(Draft&)>& change) {
    Draft draft(machine);
    change(draft);
    Edit edit = draft.changes();
    if (!edit.changesLookups()) {
        followUses(draft, edit);
        return draft.changes();
    }
    edit.undo(machine);
    const std::vector<CodeReferences> references = findCodeReferences(machine);
    edit.redo(machine);
    keepCodeReferences(draft, references);
    followDoneNames(draft, edit);
    followUses(draft, edit);
    bindLooseReferences(draft);
    return draft.changes();
}

} // namespace stateyard::edit
