// One version of a machine, made ready to be compared with others.
#pragma once

#include "core/edit/identity.h"
#include "core/model/problem.h"

namespace stateyard::compare {

// How an In() was written, and the path that stands for its state if that is gone.
struct Spelling {
    std::string written;
    std::string path;

    bool operator==(const Spelling&) const = default;
};
using Spellings = std::map<StateHandle, Spelling>;
using StateMap = std::map<StateHandle, StateHandle>;

// Versions that are compared have one *shared handle* for each state. In a version's code, each In() has the shared
// handle in place of the name, so that code is the same through renames and moves.
struct Version {
    Version(Machine original, StateMap shared);

    Machine machine;
    StateMap sharedHandles; // of all its states
    std::map<Element, Spellings> spellings;
    edit::Identities identities;
};

// Each of its states for itself.
StateMap ownHandlesOf(const Machine& machine);
// `matched` with a new handle, from `next` on, for each other state of the machine.
StateMap withNewHandles(StateMap matched, const Machine& machine, std::uint32_t& next);

// The shared handles in a version's code.
std::vector<StateHandle> statesNamedIn(std::string_view code);
// Gives such code its names again. The machine's handles are the shared ones.
void spellStatesInCode(Machine& machine, const std::map<Element, Spellings>& spellings);

} // namespace stateyard::compare
