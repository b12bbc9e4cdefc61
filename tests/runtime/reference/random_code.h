// Random, well-typed guards and actions, and the declarations that they rely on.
#pragma once

#include "core/model/state_names.h"
#include "tests/runtime/reference/dice.h"

namespace stateyard::reference {

// Each has all of the one before. Generated C# allocates only where it joins text.
enum class Vocabulary : std::uint8_t { Basic, Collections, JoinedText };

// Whatever could set off an endless loop spends some of the variable `fuel`, which a test tops up between inputs.
void declareVocabulary(Machine& machine, Vocabulary size);

// The event whose fields a piece of code may read.
enum class Readable : std::uint8_t { Nothing, Hit, Pick };

class RandomCode {
public:
    RandomCode(const Machine& machine, Dice& dice, Vocabulary vocabulary);

    // Adds the machine's own functions, which all later code can call.
    void defineFunctions(Declarations& declarations);

    // `form` is code with holes, such as "<bool>" or "hp = <int>". See the table in random_code.cpp.
    std::string write(std::string_view form, StateHandle scope, Readable readable = Readable::Nothing);

private:
    std::string expand(std::string_view form, int depth);
    std::string fill(const std::string& hole, int depth);
    std::optional<std::string> fillFromFullLanguage(const std::string& hole, int depth);

    Dice& dice_;
    StateNames names_;
    std::vector<StateHandle> states_;
    StateHandle scope_{};
    Readable readable_{};
    Vocabulary vocabulary_;
    std::size_t functions_ = 0;
    bool canWrite_ = false;
    std::vector<std::pair<std::string, std::string>> locals_; // the hole that each can fill, and its name
    int localsMade_ = 0;
};

} // namespace stateyard::reference
