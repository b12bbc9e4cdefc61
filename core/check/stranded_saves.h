// Finds the saved games of an old version with which a player could still finish, but no longer can.
#pragma once

#include "core/check/check.h"

namespace stateyard::check {

// The way of each finding is a scenario for the old version. Or it gives the first error of one of the machines.
Expected<Verdict, Problem> findStrandedSaves(const Machine& old, const Machine& current,
                                             const explore::SearchControl& control);

// The usual check of `current`, with those findings too.
Expected<Verdict, Problem> checkWithSaves(const Machine& old, const Machine& current,
                                          const explore::SearchControl& control, bool wantsCover = false);

} // namespace stateyard::check
