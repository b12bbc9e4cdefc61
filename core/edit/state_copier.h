// Copies states and transitions from one machine into another, with their references pointing at the copies.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"

namespace stateyard::edit {

class StateCopier {
public:
    StateCopier(Draft& draft, const Machine& from) : draft_(draft), from_(from) {}

    // With all inside it. It is renamed if a sibling has its name.
    StateHandle copy(StateHandle state, StateHandle parent);
    TransitionHandle copy(TransitionHandle transition, StateHandle source);
    // Call once, last. A reference to a state that was not copied becomes that state's full path.
    void finish();

private:
    friend void copyMachine(Draft& draft, const Machine& from);

    StateRef translate(const StateRef& reference) const;

    Draft& draft_;
    const Machine& from_;
    std::map<Element, Element> copies_;
};

// Two edits, one after the other, make the machine the same as another.
void clearMachine(Draft& draft);
void copyMachine(Draft& draft, const Machine& from);

} // namespace stateyard::edit
