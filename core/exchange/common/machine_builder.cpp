#include "core/exchange/common/machine_builder.h"

#include "core/compile/compiler.h"
#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/model/state_names.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <cmath>
#include <fmt/core.h>
#include <ranges>

namespace stateyard::exchange::inline common {

MachineBuilder::MachineBuilder(std::string name) : imported_{Machine(name.empty() ? "Untitled" : std::move(name))} {}

StateHandle MachineBuilder::addState(StateHandle parent, std::string_view name, std::uint32_t line, StateKind kind) {
    if (machine().states.extent() > maxStates)
        throw ImportFailure(line, "too many states: a machine can have 50,000");
    if (machine().depth(parent) >= maxStateDepth)
        throw ImportFailure(line, "nested too deeply: a machine can have 100 levels of states");
    const std::string wanted =
        trimmed(name).empty() ? "State" : edit::storedName(StateHandle{1}, std::string(trimmed(name)));
    std::string free = wanted;
    for (int& count = nameCounts_[{parent, wanted}]; nameCounts_[{parent, free}] > 0;)
        free = fmt::format("{} {}", wanted, ++count);
    nameCounts_[{parent, free}] = 1;
    lines_.push_back(line);
    return machine().addState(parent, {.name = free, .kind = kind});
}

TransitionHandle MachineBuilder::addTransition(StateHandle source, StateHandle target, Trigger trigger) {
    return machine().addTransition(source, {.trigger = std::move(trigger), .targets = {target}});
}

void MachineBuilder::addCode(const Element& element, CodePart part, std::string text, std::uint32_t line) {
    if (!trimmed(text).empty())
        code_.push_back({{element, part}, std::move(text), line});
}

std::string MachineBuilder::isActive(StateHandle state) const {
    return "In(" + language::stringLiteral("/" + imported_.machine.path(state)) + ")";
}

std::string MachineBuilder::declare(const std::string& name, Variable variable, std::uint32_t line) {
    const auto [entry, isNew] = variables_.try_emplace(name);
    if (!isNew)
        return entry->second;
    const std::string wanted = identifierFor(variable.name.empty() ? name : variable.name);
    entry->second = identifiers_.contains(wanted) ? fmt::format("{}_{}", wanted, identifiers_.size()) : wanted;
    identifiers_.insert(entry->second);
    if (variable.name.empty() && entry->second != name)
        remark(line, fmt::format("{} is called {}, so that code can use it", quote(name), quote(entry->second)));
    variable.name = entry->second;
    variable.handle = machine().newVariableHandle();
    machine().declarations.variables.push_back(std::move(variable));
    return entry->second;
}

std::string MachineBuilder::lengthOf(StateHandle state, double seconds) {
    return declare(fmt::format("\n{}", indexOf(state)),
                   {.name = machine()[state].name + " length",
                    .type = {TypeKind::Float},
                    .initial = seconds,
                    .isConstant = true,
                    .note = "The seconds that its animation takes."},
                   0);
}

// The other tools write nothing on their arrows, so ours need more room between the states.
void MachineBuilder::place(StateHandle state, double x, double y) {
    const auto scaled = [](double coordinate, double factor) {
        return std::isfinite(coordinate) ? edit::snapped(static_cast<int>(std::clamp(coordinate * factor, -1e5, 1e5)))
                                         : 0;
    };
    machine().states[state].view = Box{scaled(x, 1.3), scaled(y, 1.8), 140, 50};
}

void MachineBuilder::remarkOnce(std::uint32_t line, const std::string& text) {
    if (remarked_.insert(text).second)
        remark(line, text);
}

void MachineBuilder::shiftPlacesIntoParents() {
    constexpr Point inset{40, 70};
    const std::vector<StateHandle> states = machine().subtree();
    for (const StateHandle parent : std::views::reverse(states)) {
        std::optional<Box> all;
        for (const StateHandle child : machine()[parent].children) {
            if (const auto& view = machine()[child].view)
                extend(all, *view);
        }
        for (const StateHandle child : all ? machine()[parent].children : std::vector<StateHandle>()) {
            if (std::optional<Box>& view = machine().states[child].view)
                view = view->movedBy(inset - all->corner());
        }
    }
}

// The other tools draw much that they never run, such as a choice with events or a final state with arrows out of it.
void MachineBuilder::simplifyWhatCannotRun() {
    for (const Problem& problem : compile::compile(machine()).problems) {
        const StateHandle handle = scopeOf(machine(), problem.place.element);
        State& state = machine().states[handle];
        if (problem.severity != Severity::Error || problem.place.part != CodePart::None ||
            state.kind <= StateKind::Parallel)
            continue;
        state.kind = StateKind::Plain;
        remark(lines_[indexOf(handle)],
               fmt::format("{} became a plain state, because {}", quote(state.name), problem.message));
    }
}

format::Imported MachineBuilder::finish() {
    shiftPlacesIntoParents();
    for (const StateHandle handle : machine().subtree()) {
        State& state = machine().states[handle];
        if (const std::vector<StateRef> named = std::exchange(state.initial, {});
            resolvedStates(named) != machine().startsOf(handle))
            state.initial = named;
    }
    addImportedCode(imported_, std::move(code_));
    simplifyWhatCannotRun();
    const StateNames names(machine());
    edit::makeEdit(machine(), [&](edit::Draft& draft) {
        for (const edit::CodeReferences& piece : edit::findCodeReferences(machine()))
            edit::rewriteReferences(draft, piece, [&](const auto& reference) {
                return names.spell(reference.state, scopeOf(machine(), piece.place.element));
            });
    });
    std::ranges::stable_sort(imported_.remarks, {}, &format::ImportNote::line);
    return std::move(imported_);
}

void addToNote(std::string& note, std::string_view text) {
    if (!trimmed(text).empty())
        note.append(note.empty() ? "" : "\n").append(trimmed(text));
}

std::string eventNameFor(std::string_view text) {
    std::string name = replaceAll(replaceAll(std::string(trimmed(text)), "*", "∗"), "\n", " ");
    name.erase(name.find_last_not_of(". ") + 1);
    if (name.starts_with(doneEventPrefix))
        name[4] = ' ';
    return name.empty() ? "event" : name;
}

} // namespace stateyard::exchange::inline common
