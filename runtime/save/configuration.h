// States that can be active together inside one state, put together without running any code.
#pragma once

#include "runtime/vm/tables.h"

#include <set>

namespace stateyard::save {

class Configuration {
public:
    Configuration(const vm::Tables& tables, std::uint32_t top) : tables_(tables), top_(top), states_{top} {}

    // With its ancestors. False, and nothing added, if it excludes a state that is there already.
    bool add(std::uint32_t state);
    // Adds the missing regions and initial states.
    void complete() { completeInside(top_); }

    const std::set<std::uint32_t>& states() const { return states_; }
    // The first, for a parallel state. None if nothing inside it is active.
    std::uint32_t childOf(std::uint32_t state) const;
    // `lanes` begins at the top state's first lane.
    void writeLanes(vm::Word* lanes) const;

private:
    void completeInside(std::uint32_t state);
    void addInitial(std::uint32_t state);

    const vm::Tables& tables_;
    std::uint32_t top_;
    std::set<std::uint32_t> states_;
};

} // namespace stateyard::save
