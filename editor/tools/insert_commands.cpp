#include "editor/tools/insert_commands.h"

#include "editor/canvas/canvas_view.h"
#include "editor/document/annotation_commands.h"
#include "editor/document/edit_commands.h"
#include "editor/tools/in_place_editor.h"

namespace stateyard::tools {
namespace {

StateHandle stateInFocus(const document::Document& document) {
    if (const auto transition = document.onlySelected<TransitionHandle>()) {
        const std::vector<StateHandle> targets = resolvedStates(document.machine()[*transition].targets);
        return targets.empty() ? document.machine()[*transition].source : targets.front();
    }
    return document.selectedStates().empty() ? document.top() : document.selectedStates().front();
}

} // namespace

void insertStateAt(const ToolContext& context, StateHandle parent, Point centre, StateKind kind) {
    const State& holder = context.document.machine()[parent];
    const document::EditSeries series = context.document.newSeries();
    if (const auto state =
            document::addState(context.document, holder.canHoldStates() ? parent : holder.parent, centre, kind, series))
        context.inPlaceEditor.edit({*state}, series);
}

void insertStateBeside(const ToolContext& context, StateKind kind) {
    const document::Document& document = context.document;
    const StateHandle state = stateInFocus(document);
    const auto box = document.boxOf(state);
    const StateHandle parent = document.machine()[state].parent;
    // A new region lines up with the first, however large the others have grown.
    if (state != document.top() && box)
        insertStateNear(context, parent,
                        parent != rootState && document.machine()[parent].kind == StateKind::Parallel
                            ? std::nullopt
                            : std::optional(box->centre()),
                        kind);
    else if (document.top() == rootState)
        insertStateNear(context, rootState,
                        context.view.toCanvas({context.view.width() / 4, context.view.height() / 3}), kind);
    else
        insertStateNear(context, document.top(), std::nullopt, kind);
}

void insertStateNear(const ToolContext& context, StateHandle parent, std::optional<Point> wish, StateKind kind) {
    const document::EditSeries series = context.document.newSeries();
    if (const auto state = document::addStateNear(context.document, parent, wish, kind, series))
        context.inPlaceEditor.edit({*state}, series);
}

void insertAnnotation(const ToolContext& context, AnnotationKind kind, std::optional<Point> centre) {
    document::Document& document = context.document;
    const auto beside = document.selection().empty() ? std::nullopt : document.boxOf(document.selection().front());
    centre = centre.value_or(beside.value_or(context.view.visibleArea()).centre());
    StateHandle holder = canvas::stateAt(document, *centre);
    if (holder != document.top() && !document.diagram().frames()[holder].showsChildren)
        holder = document.machine()[holder].parent;
    const document::EditSeries series = document.newSeries();
    const auto add = kind == AnnotationKind::Frame ? document::addFrame : document::addNote;
    context.inPlaceEditor.edit({add(document, holder, *centre, series)}, series);
}

void insertTargetlessTransition(const ToolContext& context) {
    const document::EditSeries series = context.document.newSeries();
    context.inPlaceEditor.edit(
        {document::addTransition(context.document, stateInFocus(context.document), std::nullopt, series)}, series);
}

void insertTransition(const ToolContext& context) {
    context.inPlaceEditor.connectFrom(stateInFocus(context.document));
}

} // namespace stateyard::tools
