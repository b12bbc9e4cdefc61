// Random, well-typed guards and actions, and the declarations that they rely on.
#pragma once

#include "core/model/state_names.h"
#include "tests/runtime/reference/dice.h"

namespace stateyard::reference {

// Whatever could set off an endless loop spends some of the variable `fuel`, which a test tops up between inputs.
void declareVocabulary(Machine& machine);

// The event whose fields a piece of code may read.
enum class Readable : std::uint8_t { Nothing, Hit, Pick };

class RandomCode {
public:
    RandomCode(const Machine& machine, Dice& dice);

    // `form` is code with holes, such as "<bool>" or "hp = <int>". See the table in random_code.cpp.
    std::string write(std::string_view form, StateHandle scope, Readable readable = Readable::Nothing);

private:
    std::string expand(std::string_view form, int depth);
    std::string fill(const std::string& hole, int depth);

    Dice& dice_;
    StateNames names_;
    std::vector<StateHandle> states_;
    StateHandle scope_{};
    Readable readable_{};
};

} // namespace stateyard::reference
