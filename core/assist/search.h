// Lists every piece of text in a machine with its place, for finding.
#pragma once

#include "core/model/problem.h"

namespace stateyard {

struct Findable {
    std::string text;
    std::string where;
    Place place;
};

// Names first, then labels, code and notes.
std::vector<Findable> allFindable(const Machine& machine, const StateNames& names);

} // namespace stateyard
