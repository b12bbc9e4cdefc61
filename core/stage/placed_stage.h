// A machine's stage, with the items of the used stages that are placed on it.
#pragma once

#include "core/compile/compiled_expression.h"
#include "core/model/problem.h"

namespace stateyard::stage {

struct PlacedStage {
    explicit PlacedStage(const Machine& machine);

    // A problem of a used item becomes one of the item that places it.
    Problem inOwnTerms(Problem problem) const;

    // Its own items keep their positions, and the used ones follow.
    Stage stage;
    std::vector<std::size_t> owners;       // by item: itself, or the one that places it
    std::vector<std::size_t> backToFront;  // all items
    std::map<std::size_t, Size> usedSizes; // by the item that places a stage, if there is one to place
    compile::CompiledExpression::Aliases aliases;
};

} // namespace stateyard::stage
