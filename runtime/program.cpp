#include "stateyard/program.h"

#include "runtime/vm/tables.h"

#include <algorithm>

namespace stateyard {
namespace {

// If the state's path ends in `path`, the state just outside that part.
std::optional<std::uint32_t> matchPathEnd(const vm::Tables& tables, std::uint32_t state, std::string_view path) {
    while (state != 0) {
        const std::size_t slash = path.rfind('/');
        if (tables.stateNames[state] != path.substr(slash + 1))
            break;
        state = tables.states[state].parent;
        if (slash == std::string_view::npos)
            return state;
        path = path.substr(0, slash);
    }
    return std::nullopt;
}

template <typename Id, typename Named>
std::optional<Id> findNamed(const std::vector<Named>& all, std::string_view name) {
    const auto found = std::ranges::find(all, name, &Named::name);
    if (found == all.end())
        return std::nullopt;
    return static_cast<Id>(found - all.begin());
}

} // namespace

Program::Program(vm::Tables tables) : tables_(std::make_unique<const vm::Tables>(std::move(tables))) {
    for (std::uint32_t event = vm::unknownEvent + 1; event < tables_->events.size(); ++event)
        eventsByName_.push_back(EventId{event});
    std::ranges::stable_sort(eventsByName_, [this](EventId a, EventId b) { return name(a) < name(b); });
}

Program::~Program() = default;

const std::string& Program::name() const {
    return tables_->name;
}

const std::string& Program::name(StateId state) const {
    return tables_->stateNames[indexOf(state)];
}

const std::string& Program::name(EventId event) const {
    return tables_->events[indexOf(event)].name;
}

const std::string& Program::name(VariableId variable) const {
    return tables_->variables[indexOf(variable)].name;
}

const std::string& Program::name(FunctionId function) const {
    return tables_->functions[indexOf(function)].name;
}

StateId Program::source(TransitionId transition) const {
    return StateId{tables_->transitions[indexOf(transition)].source};
}

std::optional<StateId> Program::findState(std::string_view reference) const {
    const bool fromRoot = reference.starts_with('/');
    reference.remove_prefix(fromRoot ? 1 : 0);
    std::optional<StateId> found;
    int matches = 0;
    for (std::uint32_t state = 1; state < tables_->states.size(); ++state) {
        const auto outside = matchPathEnd(*tables_, state, reference);
        if (outside == 0U)
            return StateId{state};
        if (outside && !fromRoot) {
            found = StateId{state};
            ++matches;
        }
    }
    return matches == 1 ? found : std::nullopt;
}

std::optional<EventId> Program::findEvent(std::string_view name) const {
    const auto found =
        std::lower_bound(eventsByName_.begin(), eventsByName_.end(), name,
                         [this](EventId event, std::string_view key) { return this->name(event) < key; });
    if (found == eventsByName_.end() || this->name(*found) != name)
        return std::nullopt;
    return *found;
}

std::optional<VariableId> Program::findVariable(std::string_view name) const {
    return findNamed<VariableId>(tables_->variables, name);
}

std::optional<FunctionId> Program::findFunction(std::string_view name) const {
    return findNamed<FunctionId>(tables_->functions, name);
}

EventId Program::nearestEvent(std::string_view name) const {
    while (true) {
        if (const auto event = findEvent(name))
            return *event;
        const std::size_t dot = name.rfind('.');
        if (dot == std::string_view::npos)
            return EventId{vm::unknownEvent};
        name = name.substr(0, dot);
    }
}

std::string Program::path(StateId state) const {
    const std::uint32_t parent = tables_->states[indexOf(state)].parent;
    return parent == 0 ? name(state) : path(StateId{parent}) + "/" + name(state);
}

} // namespace stateyard
