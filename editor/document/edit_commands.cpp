#include "editor/document/edit_commands.h"

#include "core/edit/label_syntax.h"
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/layout/layout.h"
#include "core/model/transition_groups.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <array>

namespace stateyard::document {
namespace {

using edit::Draft;

constexpr Size roomForLabel{160, 100};

Size sizeFor(StateKind kind) {
    if (kind == StateKind::Parallel)
        return {320, 200};
    return kind == StateKind::Plain || kind == StateKind::Final ? layout::defaultStateSize : Size{120, 40};
}

template <typename Declaration>
std::size_t addNamed(std::vector<Declaration>& all, Declaration made) {
    const std::string stem = made.name;
    for (int number = 2; std::ranges::find(all, made.name, &Declaration::name) != all.end(); ++number)
        made.name = stem + std::to_string(number);
    all.push_back(std::move(made));
    return all.size() - 1;
}

std::size_t appendDeclaration(Draft& draft, Section section) {
    Declarations& declarations = draft.declarations();
    switch (section) {
    case Section::Enums: return addNamed(declarations.enums, {.name = "Enum", .values = {"first", "second"}});
    case Section::Variables:
        return addNamed(declarations.variables,
                        {.handle = draft.newVariableHandle(), .name = "variable", .clamp = true});
    case Section::Events: return addNamed(declarations.events, {.name = "happening"});
    case Section::Functions: return addNamed(declarations.functions, {.name = "act"});
    case Section::Invariants: break;
    }
    declarations.invariants.emplace_back("true");
    return declarations.invariants.size() - 1;
}

void removeFromStage(Stage& stage, StageRef removed) {
    if (removed.item)
        stage.items.erase(stage.items.begin() + static_cast<std::ptrdiff_t>(*removed.item));
}

} // namespace

bool isClear(const Document& document, StateHandle parent, const Box& box) {
    const Machine& machine = document.machine();
    const Point origin = edit::originOf(machine, parent);
    const auto isInTheWay = [&](const Annotation& one) { return one.isInTheWayOf(box.movedBy(Point{} - origin)); };
    return std::ranges::none_of(machine[parent].annotations, isInTheWay) &&
           std::ranges::none_of(machine[parent].children, [&](StateHandle child) {
               return edit::drawnBox(machine, document.textLayout(), child).movedBy(origin).overlaps(box);
           });
}

Point clearSpot(const Document& document, StateHandle parent, Point wish, Size size, Size gap) {
    // Windows are wider than they are tall.
    for (int distance = 0;; distance += gridStep) {
        for (const Point centre : {wish + Point{2 * distance, 0}, wish + Point{0, distance}}) {
            if (isClear(document, parent, Box::around(centre, {size.w + 2 * gap.w, size.h + 2 * gap.h})))
                return centre;
        }
    }
}

std::optional<StateHandle> addState(Document& document, StateHandle parent, Point centre, StateKind kind,
                                    EditSeries series) {
    const Machine& machine = document.machine();
    if (!edit::canAddState(machine, parent))
        return std::nullopt;
    constexpr std::array names{"State", "Parallel", "Done", "History", "Deep history", "Choice"};
    const Size size = sizeFor(kind);
    const Point corner =
        edit::snapped(Box::around(clearSpot(document, parent, centre, size, {gridStep, gridStep}), size).corner() -
                      edit::originOf(machine, parent));
    const State state{.name = edit::freeStateName(machine, parent, names[static_cast<std::size_t>(kind)]),
                      .kind = kind,
                      .view = Box{corner.x, corner.y, size.w, size.h}};
    StateHandle made{};
    document.edit(
        "Add state", [&](Draft& draft) { made = draft.addState(parent, state); }, series);
    document.select({made});
    return made;
}

std::optional<StateHandle> addStateNear(Document& document, StateHandle parent, std::optional<Point> wish,
                                        StateKind kind, EditSeries series) {
    const Machine& machine = document.machine();
    const Size size = sizeFor(kind);
    const int heading = parent == rootState ? 0 : document.textLayout().heading(parent, machine[parent].view->w).h;
    const Point first = edit::originOf(machine, parent) +
                        Point{parentPadding + size.w / 2, edit::snappedUp(heading) + parentPadding + size.h / 2};
    return addState(document, parent, clearSpot(document, parent, wish.value_or(first), size, roomForLabel), kind,
                    series);
}

TransitionHandle addTransition(Document& document, StateHandle source, std::optional<StateHandle> target,
                               EditSeries series) {
    Transition transition;
    if (target)
        transition.targets = {*target};
    TransitionHandle made{};
    document.edit(
        "Add transition", [&](Draft& draft) { made = draft.addTransition(source, transition); }, series);
    document.select({made});
    return made;
}

void addDeclaration(Document& document, Section section) {
    DeclarationRef made{section};
    document.edit("Add declaration", [&](Draft& draft) { made.position = appendDeclaration(draft, section); });
    document.reveal({made});
}

void makeInitial(Document& document, StateHandle state) {
    document.edit("Set initial state",
                  [state](Draft& draft) { edit::setStarts(draft, draft.machine()[state].parent, {state}); });
}

void deleteSelection(Document& document) {
    Selection removed = document.selection();
    // Some go by position, so the later ones go first.
    std::ranges::sort(removed, std::greater());
    const Machine& machine = document.machine();
    const std::size_t statesBefore = machine.subtree().size();
    const auto count = [&machine](bool wires) {
        return static_cast<std::size_t>(std::ranges::count(
            machine.allTransitions(), wires, [&](TransitionHandle one) { return machine[one].isWire(); }));
    };
    const std::size_t transitionsBefore = count(false);
    const std::size_t wiresBefore = count(true);
    document.edit("Delete", [&](Draft& draft) {
        for (const Element& element : removed) {
            std::visit(Overloaded{[](StateHandle) {},
                                  [&](TransitionHandle transition) { draft.removeTransition(transition); },
                                  [&](DeclarationRef declared) { removeDeclaration(draft.declarations(), declared); },
                                  [&](StageRef shown) { removeFromStage(draft.stage(), shown); },
                                  [&](AnnotationRef annotation) { edit::removeAnnotation(draft, annotation); }},
                       element);
        }
        edit::removeStates(draft, document.selectedStates());
    });
    document.select({});
    if (const std::size_t states = statesBefore - machine.subtree().size(); states > 0)
        document.showMessage("Removed " + counted(states, "state") +
                             (wiresBefore > count(true) ? ", " + counted(wiresBefore - count(true), "wire") : "") +
                             " and " + counted(transitionsBefore - count(false), "transition") + ".");
}

void shiftPriority(Document& document, TransitionHandle transition, int by) {
    const Machine& machine = document.machine();
    const std::vector<TransitionHandle> competitors = competingTransitions(machine, transition);
    const auto rank = std::clamp<std::ptrdiff_t>(std::ranges::find(competitors, transition) - competitors.begin() + by,
                                                 0, std::ssize(competitors) - 1);
    const std::vector<TransitionHandle>& all = machine[machine[transition].source].transitions;
    const auto position = static_cast<std::size_t>(std::ranges::find(all, competitors[rank]) - all.begin());
    document.edit("Change priority", [&](Draft& draft) { edit::reorder(draft, transition, position); });
}

std::optional<std::string> renameState(Document& document, StateHandle state, const std::string& name,
                                       EditSeries series) {
    const std::string stored = edit::storedName(state, name);
    auto refusal = edit::whyNotRename(document.machine(), state, stored);
    if (!refusal)
        document.edit(
            "Rename", [&](Draft& draft) { draft.state(state).name = stored; }, series);
    if (!refusal && stored != name)
        document.showMessage("A name cannot contain /, so it was replaced with the similar character ∕ (U+2215).");
    return refusal;
}

std::optional<std::string> relabel(Document& document, TransitionHandle transition, const std::string& line,
                                   EditSeries series) {
    const auto labelled = edit::withLabel(document.names(), document.machine()[transition], line);
    if (!labelled)
        return labelled.error();
    document.edit(
        "Edit label", [&](Draft& draft) { setLabelled(draft, transition, *labelled); }, series);
    return std::nullopt;
}

void setLabelled(Draft& draft, TransitionHandle transition, const Transition& labelled) {
    const Machine& machine = draft.machine();
    draft.transition(transition) = labelled;
    const std::vector<TransitionHandle>& all = machine[labelled.source].transitions;
    const auto fallback = std::ranges::find_if(all, [&](TransitionHandle other) {
        return other == transition ||
               (machine[other].guard.empty() && !(machine[other].isWeighted() && labelled.isWeighted()) &&
                machine[other].trigger == labelled.trigger);
    });
    if (!labelled.guard.empty())
        edit::reorder(draft, transition, static_cast<std::size_t>(fallback - all.begin()));
}

} // namespace stateyard::document
