#include "core/edit/grouping.h"

#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/support/text.h"

namespace stateyard::edit {
namespace {

std::size_t positionOf(const Machine& machine, StateHandle state) {
    const std::vector<StateHandle>& siblings = machine[machine[state].parent].children;
    return static_cast<std::size_t>(std::ranges::find(siblings, state) - siblings.begin());
}

void replaceIn(std::vector<StateRef>& references, StateHandle state, const std::vector<StateHandle>& replacements) {
    if (const auto found = std::ranges::find(references, StateRef(state)); found != references.end())
        references.insert(references.erase(found), replacements.begin(), replacements.end());
}

bool isNamedInCode(const Machine& machine, StateHandle state) {
    const auto waitsForItsDoneEvent = [&](TransitionHandle handle) {
        return std::ranges::count(machine[handle].patterns(), EventPattern(DoneEvent{state})) > 0;
    };
    return std::ranges::any_of(machine.allTransitions(), waitsForItsDoneEvent) ||
           std::ranges::any_of(findCodeReferences(machine), [&](const CodeReferences& piece) {
               return std::ranges::find(piece.references, state, &CodeReferences::Reference::state) !=
                      piece.references.end();
           });
}

// Finishing and remembering are both about a state's own parent.
std::optional<std::string> whyTiedToParent(const Machine& machine, const std::vector<StateHandle>& states) {
    for (const StateHandle state : states) {
        if (machine[state].kind == StateKind::Final || machine[state].isHistory())
            return quote(machine[state].name) + (machine[state].isHistory() ? " remembers" : " finishes") +
                   " its parent state, so a new parent would change what it does. If you want that, drag it there.";
    }
    return std::nullopt;
}

// `copiedCode` gets the references in the copies, which must still find the same states from their new source.
void copyTransitions(Draft& draft, StateHandle parent, StateHandle child, const std::vector<CodeReferences>& code,
                     std::vector<CodeReferences>& copiedCode) {
    const Machine& machine = draft.machine();
    for (const TransitionHandle transition : machine[parent].transitions) {
        Transition copy = machine[transition];
        // A choice is never there to receive an event.
        if (machine[child].kind == StateKind::Choice && !copy.isEventless())
            continue;
        copy.id.clear();
        unpin(copy);
        copy.internal = false;
        const TransitionHandle made = draft.addTransition(child, copy);
        for (const CodeReferences& piece : code) {
            if (piece.place.element == Element(transition))
                copiedCode.emplace_back(piece).place.element = made;
        }
    }
}

std::optional<std::string> whyLevelMatters(const Machine& machine, StateHandle parent) {
    for (const StateHandle child : machine[parent].children) {
        if (machine[child].kind == StateKind::History)
            return quote(machine[child].name) +
                   " remembers only the direct children of its parent. Make it a deep history first.";
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> whyNotGroup(const Machine& machine, const std::vector<StateHandle>& states) {
    for (const StateHandle state : states) {
        if (machine[state].parent != machine[states.front()].parent)
            return "Only states with the same parent can be grouped.";
        if (std::ranges::any_of(machine.subtree(state),
                                [&](StateHandle inner) { return machine.depth(inner) == maxStateDepth; }))
            return "A machine can have 100 levels of states.";
    }
    if (!canAddState(machine, machine[states.front()].parent))
        return "No more states fit here.";
    if (auto reason = whyTiedToParent(machine, states))
        return reason;
    return whyLevelMatters(machine, machine[states.front()].parent);
}

StateHandle group(Draft& draft, const std::vector<StateHandle>& states, const Box& view) {
    const Machine& machine = draft.machine();
    const StateHandle parent = machine[states.front()].parent;
    const std::vector<StateHandle> starts = machine.startsOf(parent);
    const std::vector<StateRef> initial = machine[parent].initial;
    std::vector<StateHandle> inOrder = states;
    std::ranges::sort(inOrder, {}, [&](StateHandle state) { return positionOf(machine, state); });
    const std::size_t position = positionOf(machine, inOrder.front());

    const StateHandle made = draft.addState(
        parent, {.name = freeStateName(machine, parent, "Group"), .kind = machine[parent].kind, .view = view});
    for (const StateHandle state : inOrder)
        reparent(draft, state, made);
    std::vector<StateHandle>& siblings = draft.state(parent).children;
    std::rotate(siblings.begin() + static_cast<std::ptrdiff_t>(position), siblings.end() - 1, siblings.end());
    draft.state(parent).initial = initial;
    if (starts.size() == 1 && machine[parent].kind != StateKind::Parallel && machine.isInside(starts[0], made)) {
        setStarts(draft, made, {starts[0]});
        setStarts(draft, parent, {made});
    }
    return made;
}

std::optional<std::string> whyNotUngroup(const Machine& machine, StateHandle handle) {
    const State& state = machine[handle];
    const std::string name = quote(state.name);
    if (!trimmed(state.entry + state.initialAction + state.update + state.exit).empty() ||
        std::ranges::any_of(state.foreign, &Foreign::isCode))
        return name + " has code of its own, which would be lost. Move or delete that first.";
    if (state.kind != machine[state.parent].kind && state.children.size() > 1)
        return "Either " + name + " or its parent is parallel, so its children would run differently.";
    if (std::ranges::any_of(state.transitions,
                            [&](TransitionHandle own) { return std::holds_alternative<Timer>(machine[own].trigger); }))
        return name + " has a timer that runs across all its children. Move or delete that first.";
    if (state.kind == StateKind::Parallel && !state.transitions.empty())
        return name + " has transitions of its own. Move or delete them first.";
    if (state.staysReachable)
        return name + " must always stay reachable, which Check could no longer prove. Turn that off first.";
    if (isNamedInCode(machine, handle))
        return name + " is named in an In() or a done event. Change that first.";
    if (auto reason = whyTiedToParent(machine, state.children))
        return reason;
    return whyLevelMatters(machine, state.parent);
}

void ungroup(Draft& draft, StateHandle handle) {
    const Machine& machine = draft.machine();
    const State state = machine[handle];
    const std::vector<StateHandle> starts = machine.startsOf(handle);
    const std::vector<StateHandle> replacements = starts.empty() ? state.children : starts;
    const std::vector<CodeReferences> code = findCodeReferences(machine);
    const std::vector<StateHandle> parentStarts = machine.startsOf(state.parent);
    for (const TransitionHandle transition : machine.allTransitions()) {
        if (std::ranges::find(machine[transition].targets, StateRef(handle)) != machine[transition].targets.end())
            replaceIn(draft.transition(transition).targets, handle, replacements);
    }
    for (StateHandle outer = handle; outer != rootState;) {
        outer = machine[outer].parent;
        replaceIn(draft.state(outer).initial, handle, replacements);
    }
    for (const std::string& text : {state.note, state.caption}) {
        if (std::string& note = draft.state(state.children.front()).note; !text.empty())
            note.insert(0, note.empty() ? text : text + "\n");
    }
    std::vector<Annotation> annotations = state.annotations;
    shiftAnnotations(annotations, state.view.value_or(Box{}).corner());
    std::ranges::move(annotations, std::back_inserter(draft.state(state.parent).annotations));
    // Its name is about to be free, for a child that has the same.
    draft.state(handle).name.clear();
    std::vector<StateHandle> order = machine[state.parent].children;
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(positionOf(machine, handle)), state.children.begin(),
                 state.children.end());
    std::vector<CodeReferences> copiedCode;
    for (const StateHandle child : state.children) {
        copyTransitions(draft, handle, child, code, copiedCode);
        reparent(draft, child, state.parent);
        if (state.isEnding && !machine[child].isHistory())
            draft.state(child).isEnding = true;
    }
    draft.state(state.parent).children = order;
    for (const TransitionHandle transition : state.transitions)
        draft.removeTransition(transition);
    draft.removeEmptyState(handle);
    keepCodeReferences(draft, copiedCode);
    if (parentStarts == std::vector{handle})
        setStarts(draft, state.parent, {replacements.begin(), replacements.end()});
}

} // namespace stateyard::edit
