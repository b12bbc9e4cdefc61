// What the programs without a window have in common.
#pragma once

#include <iosfwd>

namespace stateyard {

enum ExitStatus : int { Fine = 0, Failed = 1, BadInput = 2 };

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& errors;
};

} // namespace stateyard
