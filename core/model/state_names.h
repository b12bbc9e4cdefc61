// Turns references into states and states into references. Make a new one after states are renamed or moved.
#pragma once

#include "core/model/machine.h"
#include "runtime/vm/unicode.h"

#include <map>
#include <unordered_map>

namespace stateyard::inline model {

class StateNames {
public:
    explicit StateNames(const Machine& machine);
    StateNames(const StateNames&) = delete;
    StateNames& operator=(const StateNames&) = delete;

    const Machine& machine() const { return machine_; }

    // Looks among the children of `from`, then outward, then anywhere the reference is unique.
    std::optional<StateHandle> find(std::string_view reference, StateHandle from) const;
    // For a reference that leads into a used machine: the state that uses it, and the rest of the path.
    std::optional<std::pair<StateHandle, std::string>> findInUse(std::string_view reference, StateHandle from) const;
    // Each of its targets as a reference from its source.
    std::vector<std::string> spellTargets(const Transition& transition) const;
    // Gives the transition those targets.
    void aim(Transition& transition, const std::vector<std::string>& references) const;
    StateRef resolve(std::string_view reference, StateHandle from) const;
    EventPattern resolvePattern(std::string_view pattern, StateHandle from) const;

    // The shortest reference that leads from `from` to the state.
    std::string spell(const StateRef& state, StateHandle from) const;
    std::string spellPattern(const EventPattern& pattern, StateHandle from) const;

    // Why `find` finds nothing, with the likely fix.
    std::string whyNotFound(std::string_view reference) const;

private:
    std::optional<StateHandle> childCalled(StateHandle parent, std::string_view name) const;
    std::optional<StateHandle> follow(StateHandle scope, std::string_view path) const;
    std::vector<StateHandle> findAnywhere(std::string_view path, std::size_t most) const;

    const Machine& machine_;
    // The keys below point into this, so that they outlive any edit that keeps the names.
    std::deque<std::string> names_;
    std::map<std::pair<StateHandle, std::string_view>, StateHandle> children_;
    std::unordered_map<std::string_view, std::vector<StateHandle>> byName_;
    std::multiset<std::string_view, vm::NameOrder> beyondAscii_; // each way in which such a name is written
    // Each suggestion compares with every name, which a file full of bad references would make quadratic.
    mutable int suggestionsLeft_ = 50;
};

constexpr std::string_view doneEventPrefix = "done.state.";

} // namespace stateyard::inline model
