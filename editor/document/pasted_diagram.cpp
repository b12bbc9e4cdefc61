#include "editor/document/pasted_diagram.h"

#include "core/edit/structure.h"
#include "core/exchange/exchange.h"
#include "core/layout/import_layout.h"
#include "editor/document/text_layout.h"

namespace stateyard::document {
namespace {

// A paste takes only the states of a machine. What the machine itself has needs a state around them.
void moveOwnPartsIntoState(Machine& machine) {
    State& root = machine.states[rootState];
    const std::vector<StateHandle> starts = machine.startsOf(rootState);
    const bool startsInChild = starts.size() == 1 && machine[starts.front()].parent == rootState;
    if (root.kind == StateKind::Plain && startsInChild && !root.hasCode() && root.note.empty() &&
        root.transitions.empty()) {
        std::ranges::stable_partition(root.children, [&](StateHandle child) { return child == starts.front(); });
        root.initial.clear();
        return;
    }
    const StateHandle holder = machine.addState(rootState, std::exchange(root, {.name = root.name}));
    machine.states[holder].name = edit::storedName(holder, machine.name());
    for (const StateHandle child : machine[holder].children)
        machine.states[child].parent = holder;
    for (const TransitionHandle transition : machine[holder].transitions)
        machine.transitions[transition].source = holder;
}

} // namespace

std::optional<Expected<format::Imported, json::ReadError>> importPastedDiagram(const std::string& text) {
    if (exchange::formatToRead({}, text) != exchange::InputFormat::Diagram)
        return std::nullopt;
    auto imported = exchange::importMachine("Diagram.mmd", text);
    if (imported) {
        moveOwnPartsIntoState(imported->machine);
        layout::layOutImported(imported->machine, TextLayout(imported->machine));
    }
    return imported;
}

} // namespace stateyard::document
