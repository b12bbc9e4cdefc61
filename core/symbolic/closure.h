// Grows a set by a list of steps, until none of them adds anything.
#pragma once

#include "core/symbolic/diagrams.h"

namespace stateyard::symbolic {

// A set that grew, and the relation that gave what is new in it.
struct Growth {
    Set set;
    std::size_t relation = 0;
};
// Each set holds the one before it. The first holds only what earlier runs found.
using GrowthRun = std::vector<Growth>;

struct ClosureSteps {
    std::size_t count = 0;
    // Applies one step to the run's last set, and adds the result to the run if it is larger.
    std::function<void(std::size_t step, GrowthRun& run)> apply;
    std::function<bool()> mustStop;
    // A path is found through the sets on the way, but they take memory.
    bool keepsEverySet = false;
};

// The last set of the last run is the result.
std::vector<GrowthRun> closureOf(const Diagrams& diagrams, const Set& set, const ClosureSteps& steps);

} // namespace stateyard::symbolic
