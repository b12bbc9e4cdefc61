// Chooses among the ways to check a machine, so that the user does not have to.
#pragma once

#include "core/check/plain_search.h"

namespace stateyard::check {

Verdict decide(const SearchRequest& request, const explore::SearchControl& control);

} // namespace stateyard::check
