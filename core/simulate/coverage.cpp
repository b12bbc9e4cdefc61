#include "core/simulate/coverage.h"

#include "runtime/vm/private_access.h"

namespace stateyard::simulate {
namespace {

template <typename Id>
std::vector<Id> missedIn(const std::vector<bool>& seen) {
    std::vector<Id> missed;
    for (std::uint32_t position = 0; position < seen.size(); ++position) {
        if (!seen[position])
            missed.push_back(Id{position});
    }
    return missed;
}

double percentCovered(std::size_t missed, std::size_t all) {
    return all == 0 ? 100 : 100 * static_cast<double>(all - missed) / static_cast<double>(all);
}

} // namespace

Coverage::Coverage(const compile::Compilation& compilation)
    : firstStates_(compilation.sources.firstCopiesOfStates()),
      firstTransitions_(compilation.sources.firstCopiesOfTransitions()) {
    for (const vm::State& state : vm::tablesOf(*compilation.program).states) {
        const bool counts = !entered_.empty() && !state.isHistory() && firstStates_[entered_.size()] == entered_.size();
        entered_.push_back(!counts);
        stateCount_ += counts ? 1 : 0;
    }
    for (const std::uint32_t first : firstTransitions_) {
        const bool counts = first == taken_.size();
        taken_.push_back(!counts);
        transitionCount_ += counts ? 1 : 0;
    }
}

std::vector<StateId> Coverage::statesMissed() const {
    return missedIn<StateId>(entered_);
}

std::vector<TransitionId> Coverage::transitionsMissed() const {
    return missedIn<TransitionId>(taken_);
}

double Coverage::percent() const {
    return std::min(percentCovered(statesMissed().size(), stateCount()),
                    percentCovered(transitionsMissed().size(), transitionCount()));
}

} // namespace stateyard::simulate
