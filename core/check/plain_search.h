// Checks a machine by listing its situations one by one.
#pragma once

#include "core/check/check.h"
#include "core/explore/exploration.h"

namespace stateyard::check {

struct SearchRequest {
    const Machine& machine;
    const explore::InstrumentedMachine& instrumented;
    const explore::Assumptions& assumptions; // with which it was instrumented
    bool wantsCover = false;
};

struct SearchResult {
    Verdict verdict;
    bool isTooLarge = false;
    bool wasCutShort = false; // more time or more situations might get further
    bool wasSampled = false;  // so no search can be complete
};

SearchResult searchPlainly(const SearchRequest& request, const explore::SearchControl& control,
                           explore::SearchGoal limits = {});

} // namespace stateyard::check
