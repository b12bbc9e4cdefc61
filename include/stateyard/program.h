// A compiled machine. It never changes, so any number of instances and threads can share it.
#pragma once

#include "stateyard/ids.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stateyard {

// Namespace vm is no interface, and may change in any release.
namespace vm {
struct Access;
struct Tables;
} // namespace vm

class Program {
public:
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    const std::string& name() const;

    // A path from the root, or the end of a path (a bare name, say) that only one state has.
    std::optional<StateId> findState(std::string_view reference) const;
    // An event that the machine declares, listens for or sends, by its exact name.
    std::optional<EventId> findEvent(std::string_view name) const;
    // One of a used machine is under the path of its use, or any end of that which only it has: "Gate/tries".
    std::optional<VariableId> findVariable(std::string_view name) const;
    std::optional<FunctionId> findFunction(std::string_view name) const;

    // The event that any name counts as: `hit.ice` is `hit` in a machine that knows only that.
    EventId nearestEvent(std::string_view name) const;

    const std::string& name(StateId state) const;
    const std::string& name(EventId event) const;
    const std::string& name(VariableId variable) const;
    const std::string& name(FunctionId function) const;
    std::string path(StateId state) const;
    StateId source(TransitionId transition) const;

private:
    friend struct vm::Access;

    explicit Program(vm::Tables tables);

    std::unique_ptr<const vm::Tables> tables_;
    std::vector<std::uint32_t> eventsByName_;
};

} // namespace stateyard
