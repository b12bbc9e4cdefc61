// Lists every piece of text in a machine with its place, for finding.
#pragma once

#include "core/model/problem.h"

namespace stateyard::assist {

struct SearchEntry {
    std::string text;
    std::string where;
    Place place;
};

// Names first, then labels, code and notes.
std::vector<SearchEntry> searchEntriesOf(const Machine& machine, const StateNames& names);

} // namespace stateyard::assist
