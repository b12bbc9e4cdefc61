// The odds for each of several values of one variable.
#pragma once

#include "core/odds/odds.h"

namespace stateyard::odds {

struct Sweep {
    std::string variable;
    std::vector<double> values;

    // These give what is wrong, if anything is.
    static Expected<Sweep, std::string> of(std::string variable, double first, double last, double step);
    // From NAME=A..B or NAME=A..B:STEP.
    static Expected<Sweep, std::string> read(std::string_view text);

    bool operator==(const Sweep&) const = default;
};

bool canBeSwept(const Variable& variable);

// The machine with each of the values. Or what is wrong with one.
Expected<std::vector<Machine>, std::string> variantsOf(const Machine& machine, const Sweep& sweep);

// They share the time. Or what is wrong with the guard.
Expected<std::vector<Odds>, std::string> oddsOfEach(std::span<const Machine> machines, const Query& query,
                                                    const explore::SearchControl& control);

} // namespace stateyard::odds
