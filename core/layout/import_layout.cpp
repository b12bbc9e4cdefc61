#include "core/layout/import_layout.h"

#include "core/layout/frames.h"
#include "core/layout/layout.h"

namespace stateyard {
namespace {

// A thorough layout of more would keep the user waiting for the file to open.
constexpr std::size_t mostToImportThoroughly = 400;

bool holdsItsContent(const Machine& machine, const Metrics& metrics, StateHandle state) {
    const Box inside = Box::at({}, machine[state].view->size());
    const Size text = metrics.heading(state, inside.w);
    const Box heading{0, 0, metrics.widthTaken(state, inside.w), text.h};
    return inside.contains(Box::at({}, text)) && std::ranges::all_of(machine[state].children, [&](StateHandle child) {
               const Box box = drawnBox(machine, metrics, child);
               return inside.contains(box) && !box.overlaps(heading);
           });
}

} // namespace

void layOutImported(Machine& machine, const Metrics& metrics) {
    std::vector<StateHandle> states = machine.subtree();
    states.erase(states.begin());
    const auto isPlaced = [&machine](StateHandle state) { return machine[state].view.has_value(); };
    if (!states.empty() && states.size() <= mostToImportThoroughly && std::ranges::none_of(states, isPlaced)) {
        layOut(machine, metrics, std::array{rootState});
        return;
    }
    placeMissingStates(machine, metrics);
    Edit cramped;
    for (const StateHandle state : states) {
        if (!holdsItsContent(machine, metrics, state))
            cramped.states[state].after = machine[state];
    }
    makeEdit(machine, [&](Draft& draft) { growToFit(draft, metrics, cramped); });
}

} // namespace stateyard
