#include "core/simulate/instance_counts.h"

#include "runtime/save/bytes.h"
#include "runtime/vm/private_access.h"

namespace stateyard::simulate {

std::optional<std::vector<InstanceStates>> readInstanceStates(const Program& program,
                                                              const link::InstanceTable& census) {
    const std::vector<vm::State>& states = vm::tablesOf(program).states;
    if (census.lanes != states[0].lanes)
        return std::nullopt;
    std::vector<InstanceStates> all(census.rows.size() / sizeof(vm::Word) / (1 + census.lanes));
    save::Reader rows(census.rows);
    for (InstanceStates& one : all) {
        vm::Word word = 0;
        rows.number(word);
        one.instance = word;
        for (std::uint32_t lane = 0; lane < census.lanes; ++lane) {
            rows.number(word);
            if (word != 0 && word < states.size())
                one.leaves.emplace_back(word);
        }
    }
    return all;
}

// Only a parallel state's first region counts for it, so that it counts an instance once.
std::vector<std::size_t> addUpToParents(const Program& program, std::vector<std::size_t> counts) {
    const std::vector<vm::State>& states = vm::tablesOf(program).states;
    for (std::size_t state = states.size() - 1; state > 0; --state) {
        if (states[state].lane == states[states[state].parent].lane)
            counts[states[state].parent] += counts[state];
    }
    return counts;
}

} // namespace stateyard::simulate
