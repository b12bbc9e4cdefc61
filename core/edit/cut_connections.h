// Remembers the links between cut states and the rest of the machine, so that pasting them back restores those.
#pragma once

#include "core/edit/edit.h"
#include "core/edit/identity.h"

namespace stateyard::edit {

class CutConnections {
public:
    // Before the cut. `tops` are in document order, and none lies inside another.
    CutConnections(const Machine& machine, const std::vector<StateHandle>& tops);

    // False once the cut has been undone.
    bool isStillCut(const Machine& machine) const { return !machine.states.has(states_.front()); }
    StateHandle formerParent() const { return parent_; }
    // `copies` stand for `tops`. Gives them their incoming arrows, their mentions in code, their ids, their place among
    // their siblings, and that as initial state.
    void rejoin(Draft& draft, const std::vector<StateHandle>& copies, PasteOrigins& pasteOrigins) const;

private:
    struct Arrow {
        TransitionHandle handle;
        Transition transition;
        std::size_t position;
    };
    struct SavedIds {
        std::string id;
        std::vector<std::pair<TransitionHandle, std::string>> transitionIds;
        StateHandle parent;
        std::size_t position;
    };
    using CopyMap = std::map<StateHandle, StateHandle>;

    static void restoreIdentity(Draft& draft, StateHandle pasted, const SavedIds& identity, PasteOrigins& pasteOrigins);
    static TransitionHandle rejoinArrow(Draft& draft, const Arrow& arrow, const CopyMap& copyOf);
    static void rejoinMentions(Draft& draft, const std::map<std::string, StateHandle>& byOldPath);

    std::vector<StateHandle> states_; // with all inside them
    std::vector<SavedIds> identities_;
    std::vector<std::string> paths_;
    std::vector<Arrow> arrows_;
    StateHandle parent_;
    std::vector<StateHandle> starts_; // of the parent
};

} // namespace stateyard::edit
