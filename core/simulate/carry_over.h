// Takes the inputs of a run from one version of a machine to the next.
#pragma once

#include "core/edit/renames.h"
#include "core/simulate/recording.h"

namespace stateyard {

struct CarriedOver {
    Script script;
    Moment place;
    std::size_t dropped = 0; // inputs that name what is gone
};

// `place` is a moment of the old run, and comes back as the same one in the new.
CarriedOver carryOver(const Script& script, Moment place, const Program& from, const Renames& renames,
                      const Program& to);

} // namespace stateyard
