#include "editor/document/use_commands.h"

#include "core/edit/paste_use.h"
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/edit/use_references.h"
#include "core/layout/layout.h"
#include "editor/document/edit_commands.h"

namespace stateyard::document {
namespace {

using edit::Draft;

constexpr Size firstSizeOfUse{160, 60};

// A machine with outcomes is a step of its holder. One that talks, or runs beside others, is a thing in a level.
bool suitsAnObject(const Machine& machine, StateHandle parent, const Machine& used) {
    return machine[parent].kind == StateKind::Parallel || !compose::EventInterfaces().of(used).outputs.empty() ||
           (machine[parent].children.empty() && used.outcomesOf(rootState).empty());
}

std::vector<StateHandle> selectedInOrder(const Document& document) {
    std::vector<StateHandle> states = document.machine().subtree();
    std::erase_if(states, [&](StateHandle state) { return !document.isSelected(state); });
    return edit::outermost(document.machine(), states);
}

} // namespace

void addUse(Document& document, StateHandle parent, Point centre, const std::string& file, const Machine& used) {
    const Machine& machine = document.machine();
    if (!edit::canAddState(machine, parent))
        return;
    const bool isObject = suitsAnObject(machine, parent, used);
    std::string name = edit::storedName(StateHandle{1}, used.name());
    // Its name begins the names of its events and variables.
    std::erase_if(name, [&](char letter) { return isObject && (letter == ' ' || letter == '.' || letter == '*'); });
    name = edit::freeObjectName(machine, parent, name.empty() ? "Object" : name);
    const Point corner = edit::snapped(
        Box::around(clearSpot(document, parent, centre, firstSizeOfUse, {40, 40}), firstSizeOfUse).corner() -
        edit::originOf(machine, parent));
    StateHandle made{};
    document.edit("Use a machine", [&](Draft& draft) {
        // Objects live side by side.
        if (isObject && machine[parent].children.empty())
            draft.state(parent).kind = StateKind::Parallel;
        made = draft.addState(
            parent,
            {.name = name, .use = Use{.file = file, .isObject = isObject}, .view = Box::at(corner, firstSizeOfUse)});
    });
    document.select({made});
    if (isObject)
        document.showMessage(name + " is an object, with events of its own" +
                             (machine[parent].kind == StateKind::Parallel ? ", in a parallel state." : "."));
}

std::vector<Port> allPorts(const Document& document) {
    std::vector<Port> ports;
    for (const StateHandle state : document.machine().subtree()) {
        if (document.machine()[state].isObject())
            std::ranges::copy(document.textLayout().headingBlock(state, 0).ports, std::back_inserter(ports));
    }
    return ports;
}

void addWire(Document& document, const std::string& from, const std::string& to) {
    const Machine& machine = document.machine();
    const Transition wire{.trigger = OnEvents{{from}}, .wireTo = to};
    for (const TransitionHandle other : machine.allTransitions()) {
        if (machine[other].trigger == wire.trigger && machine[other].wireTo == to) {
            document.select({other});
            return document.showMessage("These two are wired already.");
        }
    }
    const auto [one, other] = *document.textLayout().objectsOf(wire);
    const StateHandle holder = machine.commonAncestor(machine[one].parent, machine[other].parent);
    TransitionHandle made{};
    document.edit("Add wire", [&](Draft& draft) { made = draft.addTransition(holder, wire); });
    document.select({made});
    if (one != other && machine[machine.commonAncestor(one, other)].kind != StateKind::Parallel)
        document.showMessage(
            "These objects are never active at the same time. To let them talk, put them in a parallel state.");
}

void setExpanded(Draft& draft, StateHandle use, bool isExpanded) {
    State& state = draft.state(use);
    state.expanded = isExpanded;
    // It grows again to what its heading needs.
    if (!isExpanded)
        state.view = Box::at(state.view->corner(), firstSizeOfUse);
}

void replaceUsedFile(Document& document, const std::string& file, const std::string& replacement) {
    document.edit("Locate a machine", [&](Draft& draft) {
        edit::moveUsedFiles(draft, [&](const std::string& written) { return written == file ? replacement : written; });
    });
}

edit::MachineExtraction planExtraction(const Document& document, const std::string& name, const std::string& file) {
    const std::vector<StateHandle> states = selectedInOrder(document);
    return {states, name, file, Box::at(document.machine()[states.front()].view->corner(), firstSizeOfUse)};
}

Machine extractedMachine(const Document& document, const edit::MachineExtraction& extraction) {
    Machine copy = document.machine();
    Machine made;
    edit::makeEdit(copy, [&](Draft& draft) { made = edit::extractMachine(draft, extraction).machine; });
    layout::placeMissingStates(made, TextLayout(made));
    return made;
}

void extractMachine(Document& document, const edit::MachineExtraction& extraction) {
    StateHandle use{};
    document.edit("Make a machine", [&](Draft& draft) {
        use = edit::extractMachine(draft, extraction).use;
        setExpanded(draft, use, false);
    });
    document.select({use});
}

void pasteContents(Document& document, StateHandle use) {
    if (!document.requireNoErrors())
        return;
    // A file need not have places for its states, so they are found on a copy.
    Machine placed = document.machine();
    const Box before = *placed[use].view;
    edit::makeEdit(placed, [use](Draft& draft) { edit::pasteUse(draft, use); });
    layout::placeMissingStates(placed, TextLayout(placed));
    document.edit("Paste its contents", [&](Draft& draft) {
        edit::pasteUse(draft, use);
        for (const StateHandle state : placed.subtree(use))
            draft.state(state).view = state == use ? before : placed[state].view;
    });
    document.select({use});
}

} // namespace stateyard::document
