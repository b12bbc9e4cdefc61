// The values that the game and the dice give while two versions are played side by side.
#pragma once

#include "core/model/machine.h"
#include "runtime/vm/tables.h"

#include <set>

namespace stateyard::compare {

class TriedValues {
public:
    TriedValues(const Machine& one, const Machine& other);

    struct Values {
        std::vector<Literal> all;
        bool isEveryValue = true;
    };

    // For an input, a field or a result. Of a wide range, the ends and the values near the numbers in the code.
    Values of(const vm::Tables& tables, const vm::Cell& cell) const;
    // For random(), and for a weighted choice.
    std::vector<double> fractions() const;

private:
    std::set<double> numbers_{0};
    std::set<std::string> texts_{""};
};

} // namespace stateyard::compare
