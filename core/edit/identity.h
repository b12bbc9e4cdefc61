// Keeps what a machine and its parts are known by from one save to the next, so that saved games still fit.
#pragma once

#include "core/model/machine.h"
#include "core/support/containers.h"

#include <map>

namespace stateyard::edit {

// For each state and transition that was cut and pasted back, the one that it stands for.
struct PasteOrigins {
    std::map<StateHandle, StateHandle> states;
    std::map<TransitionHandle, TransitionHandle> transitions;
};

class Identities {
public:
    // The machine as it should be written: with an `id` just where an identity would otherwise change or clash.
    Machine pinned(Machine machine) const;
    // Notes the identities in a machine as its file has it. What it lacks is kept, since an undo can bring it back.
    void remember(const Machine& saved);
    // A copy under another file name is a machine of its own, with no saved games yet.
    void forgetMachine() { machine_.clear(); }
    // Of what it has remembered. Empty for a transition without a timer.
    std::string of(StateHandle state) const { return valueAt(states_, state).value_or(""); }
    std::string of(TransitionHandle transition) const { return valueAt(timers_, transition).value_or(""); }
    std::string of(VariableHandle variable) const { return valueAt(variables_, variable).value_or(""); }
    Identities afterPaste(const PasteOrigins& pasteOrigins) const;

private:
    std::string machine_;
    std::map<StateHandle, std::string> states_;
    std::map<TransitionHandle, std::string> timers_;
    std::map<VariableHandle, std::string> variables_;
};

} // namespace stateyard::edit
