// Lists the changes between the matched parts of two versions.
#pragma once

#include "core/compare/comparison.h"

namespace stateyard::compare {

struct ComparedVersion {
    const Machine& machine; // as it is written
    const Parts& parts;
};

// In the order of the file, with those of layout last.
std::vector<Change> listChanges(const ComparedVersion& older, const ComparedVersion& newer, const Renames& renames);

} // namespace stateyard::compare
