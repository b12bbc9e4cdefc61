// Makes one machine that has the changes of two versions, given the version that both began with.
#pragma once

#include "core/compare/value_merge.h"

namespace stateyard::compare {

struct PreferredMerge {
    Machine machine;          // with the handles of ours
    bool hadToChoose = false; // else the other preference gives the same
    // Of what it had to rename, because the two sides gave one name to different things.
    std::vector<std::string> remarks{};
};

// Where the changes of the two sides cannot both be had, it takes those of `preferred`. For layout it prefers ours.
PreferredMerge mergePreferring(Side preferred, const Machine& base, const Machine& ours, const Machine& theirs);

} // namespace stateyard::compare
