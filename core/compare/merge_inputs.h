// Matches the parts of three versions, and settles their names.
#pragma once

#include "core/compare/parts.h"
#include "core/compare/renames.h"
#include "core/compare/value_merge.h"

namespace stateyard::compare {

// The three have the names of the result, and the same ids for the same parts.
struct MergeInputs {
    struct Changed {
        Parts parts;
        std::set<PartId> renamed{}; // by this side
        Renames displaced{};        // its declarations whose names the other side gave to something else
    };

    Parts base;
    std::array<Changed, 2> sides; // by Side
};

MergeInputs alignForMerge(const Machine& base, const Machine& ours, const Machine& theirs, Preference& preference);

} // namespace stateyard::compare
