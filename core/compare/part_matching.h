// Finds which transition, declaration, note or stage item of one version is which of another.
#pragma once

#include "core/compare/parts.h"

namespace stateyard::compare {

// Gives the parts of one version the numbers that they have in others.
class PartMatcher {
public:
    // These keep their numbers. The machine is theirs, and its handles are not given to anything else.
    PartMatcher(const Parts& first, const Machine& machine);

    // `parts`, each with the id of the one in `known` that it is, or with a new id. The two must have the same names.
    // What is new in `parts` is also looked for in `alsoAdded`, which has what another version added to `known`.
    Parts matched(Parts parts, const Parts& known, const Parts& alsoAdded = {});

private:
    std::map<PartKind, std::uint32_t> nextNumbers_;
};

} // namespace stateyard::compare
