#include "editor/document/editing.h"

#include "core/edit/label_syntax.h"
#include "core/edit/structure.h"
#include "core/layout/frames.h"
#include "core/layout/placement.h"
#include "core/support/overloaded.h"

#include <array>

namespace stateyard {
namespace {

Size sizeFor(StateKind kind) {
    if (kind == StateKind::Parallel)
        return {320, 200};
    return kind == StateKind::Plain || kind == StateKind::Final ? usualStateSize : Size{120, 40};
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

void removeDeclaration(Declarations& declarations, DeclarationRef doomed) {
    const auto eraseFrom = [doomed](auto& all) {
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(doomed.position));
    };
    switch (doomed.section) {
    case Section::Enums: eraseFrom(declarations.enums); break;
    case Section::Variables: eraseFrom(declarations.variables); break;
    case Section::Events: eraseFrom(declarations.events); break;
    case Section::Functions: eraseFrom(declarations.functions); break;
    case Section::Invariants: eraseFrom(declarations.invariants); break;
    }
}

} // namespace

std::optional<StateHandle> addState(Document& document, StateHandle parent, Point centre, StateKind kind,
                                    EditSeries series) {
    const Machine& machine = document.machine();
    if (!canAddState(machine, parent))
        return std::nullopt;
    constexpr std::array names{"State", "Parallel", "Done", "History", "Deep history", "Choice"};
    const Size size = sizeFor(kind);
    const Point corner = snapped(Box::around(centre, size).corner() - originOf(machine, parent));
    const State state{.name = freeStateName(machine, parent, names[static_cast<std::size_t>(kind)]),
                      .kind = kind,
                      .view = Box{corner.x, corner.y, size.w, size.h}};
    StateHandle made{};
    document.edit(
        "Add state", [&](Draft& draft) { made = draft.addState(parent, state); }, series);
    document.select({made});
    return made;
}

std::optional<StateHandle> addStateNear(Document& document, StateHandle parent, Point wish, StateKind kind,
                                        EditSeries series) {
    const Diagram& diagram = document.diagram();
    const Size size = sizeFor(kind);
    if (parent != rootState) {
        const StateFrame& frame = diagram.states.at(parent);
        wish = frame.box.corner() +
               Point{parentPadding + size.w / 2, snappedUp(frame.heading.h) + parentPadding + size.h / 2};
    }
    const auto isTaken = [&](StateHandle sibling) {
        return diagram.states.at(sibling).box.overlaps(Box::around(wish, size).grownBy(2 * parentPadding));
    };
    while (std::ranges::any_of(document.machine()[parent].children, isTaken))
        wish.x += 2 * gridStep;
    return addState(document, parent, wish, kind, series);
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
                  [state](Draft& draft) { draft.state(draft.machine()[state].parent).initial = {state}; });
}

void deleteSelection(Document& document) {
    Selection doomed = document.selection();
    // Declarations go by position, so the later ones go first.
    std::ranges::sort(doomed, std::greater());
    document.edit("Delete", [&](Draft& draft) {
        for (const Element& element : doomed) {
            std::visit(Overloaded{[](StateHandle) {},
                                  [&](TransitionHandle transition) { draft.removeTransition(transition); },
                                  [&](DeclarationRef declared) { removeDeclaration(draft.declarations(), declared); }},
                       element);
        }
        removeStates(draft, document.selectedStates());
    });
    document.select({});
}

std::optional<std::string> renameState(Document& document, StateHandle state, const std::string& name,
                                       EditSeries series) {
    auto refusal = whyNotRename(document.machine(), state, name);
    if (!refusal)
        document.edit(
            "Rename", [&](Draft& draft) { draft.state(state).name = name; }, series);
    return refusal;
}

std::optional<std::string> relabel(Document& document, TransitionHandle transition, const std::string& line,
                                   EditSeries series) {
    const auto labelled = withLabel(document.names(), document.machine()[transition], line);
    if (!labelled)
        return labelled.error();
    document.edit(
        "Edit label", [&](Draft& draft) { draft.transition(transition) = *labelled; }, series);
    return std::nullopt;
}

} // namespace stateyard
