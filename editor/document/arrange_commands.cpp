#include "editor/document/arrange_commands.h"

#include "core/edit/grouping.h"
#include "core/edit/push_aside.h"
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/stage/compiled_stage.h"
#include "core/support/containers.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/use_commands.h"

namespace stateyard::document {
namespace {

using edit::Draft;

std::vector<StateHandle> outermostSelected(const Document& document) {
    return edit::outermost(document.machine(), document.selectedStates());
}

// The selected items of the stage, or else the selected states.
void moveEach(Document& document, const QString& title,
              const std::function<std::vector<Point>(const std::vector<Box>&)>& movesFor) {
    const Machine& machine = document.machine();
    const std::vector<std::size_t> items = document.selectedStageItems();
    const std::vector<StateHandle> states = outermostSelected(document);
    const auto boxOf = [&](StateHandle state) {
        return edit::drawnBox(machine, document.textLayout(), state)
            .movedBy(edit::originOf(machine, machine[state].parent));
    };
    const std::vector<Point> moves =
        movesFor(items.empty() ? mapTo<Box>(states, boxOf) : mapTo<Box>(items, document.boxOfStageItem));
    document.edit(title, [&](Draft& draft) {
        for (std::size_t position = 0; position < moves.size(); ++position) {
            if (items.empty())
                edit::moveStates(draft, {states[position]}, moves[position]);
            else
                stage::moveItem(draft.stage().items[items[position]], moves[position]);
        }
    });
}

} // namespace

std::optional<StateHandle> groupSelection(Document& document, EditSeries series) {
    const Machine& machine = document.machine();
    const std::vector<StateHandle> states = outermostSelected(document);
    if (const auto refusal = edit::whyNotGroup(machine, states)) {
        document.showMessage(*refusal);
        return std::nullopt;
    }
    Box members = edit::drawnBox(machine, document.textLayout(), states.front());
    const Point origin = edit::originOf(machine, machine[states.front()].parent);
    for (const StateHandle state : states) {
        members = members.united(edit::drawnBox(machine, document.textLayout(), state));
        for (const TransitionHandle transition : machine[state].transitions) {
            const route::Route* route = document.diagram().route(transition);
            if (route != nullptr && std::ranges::find(states, route->needs.target()) != states.end())
                members =
                    members.united(Box::between(edit::snapped(route->bounds.corner()),
                                                edit::snapped(Point{route->bounds.right(), route->bounds.bottom()}))
                                       .movedBy(Point{} - origin));
        }
    }
    const Box around =
        members.grownBy(parentPadding).united(members.movedBy({0, -edit::snappedUp(titleHeight) - parentPadding}));
    StateHandle made{};
    const auto changes = [&](Draft& draft) {
        made = edit::group(draft, states, around);
        std::vector<StateHandle> others = machine[machine[made].parent].children;
        std::erase(others, made);
        edit::pushAside(draft, document.textLayout(), machine[made].parent, others, members, around);
        // A state that lay among the members would look like one of them.
        for (const StateHandle other : others) {
            const auto overlapsSibling = [&](StateHandle sibling) {
                return sibling != other && edit::drawnBox(machine, document.textLayout(), sibling)
                                               .grownBy(parentPadding)
                                               .overlaps(edit::drawnBox(machine, document.textLayout(), other));
            };
            for (bool stuck = edit::drawnBox(machine, document.textLayout(), other).overlaps(around); stuck;
                 stuck = std::ranges::any_of(machine[machine[made].parent].children, overlapsSibling))
                edit::shiftInParent(draft, other, {0, 4 * gridStep});
        }
    };
    document.edit("Group", changes, series);
    document.select({made});
    return made;
}

void ungroupSelection(Document& document) {
    const StateHandle state = document.selectedStates().front();
    if (const auto refusal = edit::whyNotUngroup(document.machine(), state))
        return document.showMessage(*refusal);
    const State old = document.machine()[state];
    document.edit("Ungroup", [state](Draft& draft) { edit::ungroup(draft, state); });
    document.select({old.children.begin(), old.children.end()});
    document.showMessage("Arrows into " + toQt(old.name) + " now lead to its initial state" +
                         (old.transitions.empty() ? "." : ", and each child has a copy of its transitions."));
}

void moveSelectionInTree(Document& document, StateHandle parent, std::optional<StateHandle> before) {
    const Machine& machine = document.machine();
    const TextLayout& metrics = document.textLayout();
    document.edit("Move in the outline", [&](Draft& draft) {
        for (const StateHandle state : outermostSelected(document)) {
            if (machine[state].parent != parent) {
                Point corner{parentPadding,
                             edit::snappedUp(metrics.heading(parent, machine[parent].view.value_or(Box{}).w).h) +
                                 parentPadding};
                for (const StateHandle sibling : machine[parent].children)
                    corner.y =
                        std::max(corner.y, edit::drawnBox(machine, metrics, sibling).bottom() + 2 * parentPadding);
                edit::reparent(draft, state, parent);
                edit::shiftInParent(draft, state, corner - machine[state].view->corner());
            }
            std::vector<StateHandle> others = machine[parent].children;
            std::erase(others, state);
            edit::reorder(draft, state, static_cast<std::size_t>(std::ranges::find(others, before) - others.begin()));
        }
    });
}

void alignSelection(Document& document, Axis axis, layout::Anchor anchor) {
    const int grid = document.selectedStageItems().empty() ? gridStep : 1;
    moveEach(document, "Align",
             [&](const std::vector<Box>& boxes) { return layout::alignmentMoves(boxes, axis, anchor, grid); });
}

void distributeSelection(Document& document, Axis axis) {
    moveEach(document, "Distribute",
             [&](const std::vector<Box>& boxes) { return layout::distributionMoves(boxes, axis); });
}

void colourSelection(Document& document, std::optional<Colour> colour) {
    document.edit("Colour", [&](Draft& draft) {
        for (const StateHandle state : document.selectedStates())
            draft.state(state).colour = colour;
        for (const AnnotationRef annotation : document.allSelected<AnnotationRef>())
            edit::annotationAt(draft, annotation).colour = colour;
    });
}

void toggleCollapsed(Document& document, const std::vector<StateHandle>& states) {
    const Machine& machine = document.machine();
    const bool collapse = std::ranges::any_of(states, [&](StateHandle state) {
        return machine[state].use ? machine[state].expanded
                                  : !machine[state].children.empty() && !machine[state].collapsed;
    });
    // After a look inside, the neighbours that made room go back.
    const auto isClosedUse = [&](StateHandle state) { return machine[state].use && !machine[state].expanded; };
    if (collapse && document.history().undoText() == "Expand" &&
        std::ranges::all_of(states, [&](StateHandle state) { return machine[state].expanded; })) {
        const Selection selection = document.selection();
        document.history().undo();
        const bool wasTheirs = std::ranges::all_of(states, isClosedUse);
        if (!wasTheirs)
            document.history().redo();
        document.select(selection);
        if (wasTheirs)
            return;
    }
    document.edit(collapse ? "Collapse" : "Expand", [&](Draft& draft) {
        for (const StateHandle state : states) {
            if (machine[state].use)
                setExpanded(draft, state, !collapse);
            else if (!machine[state].children.empty())
                edit::setCollapsed(draft, document.textLayout(), state, collapse);
        }
    });
}

void straightenSelection(Document& document) {
    document.edit("Route automatically", [&](Draft& draft) {
        for (const Element& element : document.selection()) {
            if (const auto* transition = std::get_if<TransitionHandle>(&element))
                edit::unpin(draft.transition(*transition));
        }
    });
}

} // namespace stateyard::document
