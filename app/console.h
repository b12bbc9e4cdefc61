// What the programs without a window have in common.
#pragma once

#include <ostream>

namespace stateyard {

enum ExitStatus : int { Fine = 0, Failed = 1, BadInput = 2, Undecided = 3 };

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& errors;

    // It reads and writes UTF-8 on every platform.
    static Console ofThisProcess();

    // A full disk may show only now, and a result that nobody got is no success.
    ExitStatus finish(ExitStatus status) const {
        if (out.flush() || status == BadInput)
            return status;
        errors << "error: the result could not be written to standard output\n";
        return BadInput;
    }
};

} // namespace stateyard
