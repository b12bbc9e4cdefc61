#include "stateyard/program.h"

#include "runtime/vm/tables.h"
#include "runtime/vm/unicode.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace stateyard {
namespace {

// If the state's path ends in `path`, the state just outside that part.
std::optional<std::uint32_t> matchPathEnd(const vm::Tables& tables, std::uint32_t state, std::string_view path) {
    while (state != 0) {
        const std::size_t slash = path.rfind('/');
        if (!vm::isSameName(path.substr(slash + 1), tables.stateNames[state]))
            break;
        state = tables.states[state].parent;
        if (slash == std::string_view::npos)
            return state;
        path = path.substr(0, slash);
    }
    return std::nullopt;
}

// "Room/Gate/tries" is short for "Playing/Room/Lit/Gate/tries". Only the last two parts must be next to each other.
bool isShortFor(std::string_view name, std::string_view path) {
    const auto takeLast = [](std::string_view& text) {
        const std::size_t slash = text.rfind('/');
        return std::exchange(text, text.substr(0, slash == std::string_view::npos ? 0 : slash)).substr(slash + 1);
    };
    for (int part = 0; !name.empty(); ++part) {
        const std::string_view wanted = takeLast(name);
        while (!vm::isSameName(wanted, takeLast(path))) {
            if (part < 2 || path.empty())
                return false;
        }
    }
    return true;
}

template <typename AnyId, typename Named>
std::optional<AnyId> findNamed(const std::vector<Named>& all, const vm::Numbering& numbering, std::string_view name) {
    const auto found = vm::findByName(all, name, &Named::name);
    if (found == all.end())
        return std::nullopt;
    return numbering.id<AnyId>(static_cast<std::uint32_t>(found - all.begin()));
}

// What is gone keeps the name that it last had.
template <typename Named, typename AnyId, typename NameOf>
const std::string& nameIn(const std::vector<Named>& all, const vm::Numbering& numbering, AnyId id, NameOf nameOf) {
    static const std::string unknown;
    if (indexOf(id) >= numbering.count || numbering.isOfAnother(id))
        return unknown;
    return numbering.parts.empty() ? std::invoke(nameOf, all[indexOf(id)]) : numbering.parts[indexOf(id)].name;
}

} // namespace

Program::Program(vm::Tables tables) : tables_(std::make_unique<const vm::Tables>(std::move(tables))) {
    for (std::uint32_t event = vm::unknownEvent + 1; event < tables_->events.size(); ++event)
        eventsByName_.push_back(event);
    std::ranges::stable_sort(eventsByName_, {},
                             [this](std::uint32_t event) -> auto& { return tables_->events[event].name; });
}

Program::~Program() = default;

const std::string& Program::name() const {
    return tables_->name;
}

const std::string& Program::name(StateId state) const {
    return nameIn(tables_->stateNames, tables_->numberings.states, state, std::identity());
}

const std::string& Program::name(EventId event) const {
    return nameIn(tables_->events, tables_->numberings.events, event, &vm::Event::name);
}

const std::string& Program::name(VariableId variable) const {
    return nameIn(tables_->variables, tables_->numberings.variables, variable, &vm::Cell::name);
}

const std::string& Program::name(FunctionId function) const {
    return nameIn(tables_->functions, tables_->numberings.functions, function, &vm::Function::name);
}

StateId Program::source(TransitionId transition) const {
    const bool isKnown = indexOf(transition) < tables_->transitions.size();
    return tables_->stateId(isKnown ? tables_->transitions[indexOf(transition)].source : 0);
}

std::optional<StateId> Program::findState(std::string_view reference) const {
    const bool fromRoot = reference.starts_with('/');
    reference.remove_prefix(fromRoot ? 1 : 0);
    std::optional<StateId> found;
    int matches = 0;
    for (std::uint32_t state = 1; state < tables_->states.size(); ++state) {
        const auto outside = matchPathEnd(*tables_, state, reference);
        if (outside == 0U)
            return tables_->stateId(state);
        if (outside && !fromRoot) {
            found = tables_->stateId(state);
            ++matches;
        }
    }
    return matches == 1 ? found : std::nullopt;
}

std::optional<EventId> Program::findEvent(std::string_view name) const {
    const auto found = std::lower_bound(
        eventsByName_.begin(), eventsByName_.end(), name,
        [this](std::uint32_t event, std::string_view key) { return tables_->events[event].name < key; });
    if (found != eventsByName_.end() && tables_->events[*found].name == name)
        return tables_->eventId(*found);
    return vm::isAscii(name) ? std::nullopt : findNamed<EventId>(tables_->events, tables_->numberings.events, name);
}

std::optional<VariableId> Program::findVariable(std::string_view name) const {
    if (const auto exact = findNamed<VariableId>(tables_->variables, tables_->numberings.variables, name);
        exact || name.find('/') == std::string_view::npos)
        return exact;
    std::optional<VariableId> found;
    for (std::uint32_t variable = 0; variable < tables_->variables.size(); ++variable) {
        if (isShortFor(name, tables_->variables[variable].name) &&
            std::exchange(found, tables_->numberings.variables.id<VariableId>(variable)))
            return std::nullopt;
    }
    return found;
}

std::optional<FunctionId> Program::findFunction(std::string_view name) const {
    return findNamed<FunctionId>(tables_->functions, tables_->numberings.functions, name);
}

EventId Program::nearestEvent(std::string_view name) const {
    while (true) {
        if (const auto event = findEvent(name))
            return *event;
        const std::size_t dot = name.rfind('.');
        if (dot == std::string_view::npos)
            return tables_->eventId(vm::unknownEvent);
        name = name.substr(0, dot);
    }
}

std::string Program::path(StateId state) const {
    const std::uint32_t position = tables_->numberings.states.positionOf(state);
    const std::uint32_t parent = position == vm::none ? 0 : tables_->states[position].parent;
    return parent == 0 ? name(state) : path(tables_->stateId(parent)) + "/" + name(state);
}

} // namespace stateyard
