// The content of a diagram, in no tool's syntax: the text of each state, and the arrows.
#pragma once

#include "core/model/machine.h"
#include "core/model/state_names.h"
#include "core/model/transition_groups.h"

#include <map>
#include <set>

namespace stateyard::exchange::diagrams {

// No line is empty or holds a control character.
using TextLines = std::vector<std::string>;

struct DiagramState {
    std::string title;
    TextLines code; // and the transitions that lead to no state
    TextLines note;
    std::vector<StateHandle> starts; // none in a parallel state that enters its regions as they are
};

struct DiagramArrow {
    StateHandle from{};
    StateHandle to{};
    TextLines label;
};

class DiagramContent {
public:
    explicit DiagramContent(const Machine& machine);

    static std::string idOf(StateHandle state) { return "s" + std::to_string(indexOf(state)); }

    const DiagramState& operator[](StateHandle state) const { return states_.at(state); }
    // A parallel machine is drawn as a state around all the others. Any other is a card beside them, if it has anything
    // to say.
    bool isFramed() const { return machine_[rootState].kind == StateKind::Parallel && isBlock(rootState); }
    bool hasCard() const;
    bool isBlock(StateHandle state) const { return !machine_[state].children.empty(); }
    // An arrow between siblings belongs to their parent, unless they are regions. The rest come after all the states.
    const std::vector<DiagramArrow>& arrowsInside(StateHandle parent) const;
    const std::vector<DiagramArrow>& arrowsAcross() const { return across_; }
    // The children in groups to be drawn apart: one for each region of a parallel state, else one for all.
    std::vector<std::vector<StateHandle>> areasOf(StateHandle parent) const;

    // What every one of these formats leaves out of this machine.
    std::vector<std::string> losses() const;

private:
    void addState(const StateNames& names, StateHandle handle);
    void addTransition(const StateNames& names, TransitionHandle handle, const TransitionGroups& groups);
    std::string shown(std::string_view code);

    const Machine& machine_;
    std::map<StateHandle, DiagramState> states_;
    std::map<StateHandle, std::vector<DiagramArrow>> inside_;
    std::vector<DiagramArrow> across_;
    bool hasForeignCode_ = false;
};

TextLines operator+(TextLines first, const TextLines& second);

// A state's colour as the pale fill that dark text can be read on: "#f9d6d7".
std::string fillTextOf(Colour colour);

} // namespace stateyard::exchange::diagrams
