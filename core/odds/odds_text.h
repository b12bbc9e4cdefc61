// What odds say, in words.
#pragma once

#include "core/odds/odds.h"

namespace stateyard::odds {

// "49.29 %". It reads as 0 or 100 only if it is.
std::string percentOf(double chance, int digits = 4);
// "from 100,000 runs", with the interval.
std::string intervalOf(const Odds& odds);
// A sentence for the average effort, and one for the runs that did not end, where there are such.
std::vector<std::string> detailsOf(const Odds& odds);
std::string sentencesOn(const Odds& odds);

} // namespace stateyard::odds
