// A compiled machine. It never changes, so any number of instances and threads can share it.
#pragma once

#include "runtime/ids.h"
#include "runtime/vm/tables.h"
#include "runtime/vm/workspace.h"

#include <optional>
#include <string>
#include <string_view>

namespace stateyard {

class Program {
public:
    explicit Program(vm::Tables tables);

    const std::string& name() const { return tables_.name; }

    // A path from the root, or the end of a path (a bare name, say) that only one state has.
    std::optional<StateId> findState(std::string_view reference) const;
    // An event that the machine declares, listens for or sends, by its exact name.
    std::optional<EventId> findEvent(std::string_view name) const;
    std::optional<VariableId> findVariable(std::string_view name) const;
    std::optional<FunctionId> findFunction(std::string_view name) const;

    // The event that any name counts as: `hit.ice` is `hit` in a machine that knows only that.
    EventId nearestEvent(std::string_view name) const;

    const std::string& name(StateId state) const { return tables_.stateNames[indexOf(state)]; }
    const std::string& name(EventId event) const { return tables_.events[indexOf(event)].name; }
    const std::string& name(VariableId variable) const { return tables_.variables[indexOf(variable)].name; }
    const std::string& name(FunctionId function) const { return tables_.functions[indexOf(function)].name; }
    std::string path(StateId state) const;
    StateId source(TransitionId transition) const { return StateId{tables_.transitions[indexOf(transition)].source}; }

    // For Stateyard's own tools: the contents of namespace vm may change in any release.
    const vm::Tables& tables() const { return tables_; }
    const vm::Workspace& workspace() const { return workspace_; }

private:
    vm::Tables tables_;
    vm::Workspace workspace_;
    std::vector<EventId> eventsByName_;
};

} // namespace stateyard
