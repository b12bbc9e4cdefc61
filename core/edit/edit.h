// The one way to change an open machine. Whatever is done to a Draft becomes a reversible Edit.
#pragma once

#include "core/model/machine.h"

#include <functional>
#include <map>

namespace stateyard::edit {

// Absent before: it was added. Absent after: it was removed.
template <typename T>
struct Change {
    std::optional<T> before;
    std::optional<T> after;
};

struct Edit {
    std::map<StateHandle, Change<State>> states;
    std::map<TransitionHandle, Change<Transition>> transitions;
    std::optional<Change<Declarations>> declarations;
    std::optional<Change<Stage>> stage;
    bool changesUsedFiles = false; // only in a notification, since that is nothing to undo

    bool empty() const { return states.empty() && transitions.empty() && !declarations && !stage; }
    // Whether it goes beyond where things are drawn, their captions and notes, and the stage.
    bool changesMeaning() const;
    // Whether a reference that is written the same could now find another state.
    bool changesLookups() const;
    // Whether a state has begun or ceased to use a machine, or uses it in another way.
    bool changesUses() const;
    void undo(Machine& machine) const;
    void redo(Machine& machine) const;
    // Makes this edit do `later` as well.
    void append(const Edit& later);
};

class Draft {
public:
    const Machine& machine() const { return machine_; }

    State& state(StateHandle handle);
    Transition& transition(TransitionHandle handle);
    Declarations& declarations();
    Stage& stage();

    StateHandle addState(StateHandle parent, State state);
    TransitionHandle addTransition(StateHandle source, Transition transition);
    VariableHandle newVariableHandle() { return machine_.newVariableHandle(); }
    void removeTransition(TransitionHandle handle);
    // Unlinks one state that has no children or transitions left. `removeStates` is the whole job.
    void removeEmptyState(StateHandle handle);

private:
    friend Edit makeEdit(Machine& machine, const std::function<void(Draft&)>& change);

    explicit Draft(Machine& machine) : machine_(machine) {}
    Edit changes() const;

    Machine& machine_;
    Edit touched_; // only `before` is filled in
};

// Applies `change`, then rewrites the references in code that it would have broken or sent elsewhere.
Edit makeEdit(Machine& machine, const std::function<void(Draft&)>& change);

} // namespace stateyard::edit
