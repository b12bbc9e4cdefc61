#include "editor/tools/inserting.h"

#include "editor/canvas/canvas_view.h"
#include "editor/document/editing.h"
#include "editor/tools/in_place_editor.h"

namespace stateyard {
namespace {

StateHandle stateInFocus(const Document& document) {
    if (const auto transition = document.onlySelectedTransition()) {
        const std::vector<StateHandle> targets = resolvedStates(document.machine()[*transition].targets);
        return targets.empty() ? document.machine()[*transition].source : targets.front();
    }
    return document.selectedStates().empty() ? document.top() : document.selectedStates().front();
}

void insertNear(const Workbench& bench, StateHandle parent, std::optional<Point> wish, StateKind kind) {
    const EditSeries series = bench.document.newSeries();
    if (const auto state = addStateNear(bench.document, parent, wish, kind, series))
        bench.typing.edit({*state}, series);
}

} // namespace

void insertStateAt(const Workbench& bench, StateHandle parent, Point centre, StateKind kind) {
    const State& holder = bench.document.machine()[parent];
    const EditSeries series = bench.document.newSeries();
    if (const auto state =
            addState(bench.document, holder.canHoldStates() ? parent : holder.parent, centre, kind, series))
        bench.typing.edit({*state}, series);
}

void insertStateBeside(const Workbench& bench, StateKind kind) {
    const Document& document = bench.document;
    const StateHandle state = stateInFocus(document);
    const auto box = document.boxOf(state);
    const StateHandle parent = document.machine()[state].parent;
    // A new region lines up with the first, however large the others have grown.
    if (state != document.top() && box)
        insertNear(bench, parent,
                   parent != rootState && document.machine()[parent].kind == StateKind::Parallel
                       ? std::nullopt
                       : std::optional(box->centre()),
                   kind);
    else if (document.top() == rootState)
        insertNear(bench, rootState, bench.view.toCanvas({bench.view.width() / 4, bench.view.height() / 3}), kind);
    else
        insertNear(bench, document.top(), std::nullopt, kind);
}

void insertStateInside(const Workbench& bench, StateHandle parent, StateKind kind) {
    insertNear(bench, parent, std::nullopt, kind);
}

void insertReaction(const Workbench& bench) {
    const EditSeries series = bench.document.newSeries();
    bench.typing.edit({addTransition(bench.document, stateInFocus(bench.document), std::nullopt, series)}, series);
}

void insertTransition(const Workbench& bench) {
    bench.typing.connectFrom(stateInFocus(bench.document));
}

} // namespace stateyard
