// A rough estimate of how large each int can become in some thousands of steps. It tells a score, which no player will
// overflow, from a number that doubles.
#pragma once

#include "core/compile/build.h"

namespace stateyard::explore {

class Magnitudes {
public:
    explicit Magnitudes(const Build& build);

    bool mayOverflow(const Expr& expression) const;

private:
    double of(const Expr& expression) const;
    void assignAll(const std::vector<const Statement*>& assignments, int rounds);

    const vm::Tables& tables_;
    std::vector<double> variables_;
    std::vector<double> fields_; // by key
};

} // namespace stateyard::explore
