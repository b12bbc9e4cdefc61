// The values that a designer balances: constants, first values, durations and weights.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"
#include "core/support/expected.h"

namespace stateyard::edit {

struct Tunable {
    enum class Kind : std::uint8_t { Constant, FirstValue, Duration, Weight };

    Kind kind = Kind::Constant;
    std::string name; // no other in its machine has it
    Place place;      // the variable, or the number in the code
    TypeName type{};
    Literal value{};
    std::optional<double> min{};
    std::optional<double> max{};
    std::optional<std::size_t> item{}; // of a collection
    std::string note{};
    std::size_t token = 0; // of a number in code: unlike its name and its span, no tuning changes this

    bool isVariable() const { return kind == Kind::Constant || kind == Kind::FirstValue; }
};

// A variable that is no constant counts if it is a number with an initial value, or is among `alsoVariables`.
std::vector<Tunable> tunablesOf(const Machine& machine, const std::set<std::string>& alsoVariables = {});
// The values of a bool or an enum. None for any other type.
std::vector<std::string> choicesOf(const Machine& machine, const Tunable& tunable);
// Or why the text is no value for it.
Expected<Literal, std::string> parseTunable(const Machine& machine, const Tunable& tunable, std::string_view text);
void setTunable(Draft& draft, const Tunable& tunable, const Literal& value);

// What a tunable of a used machine is in one use.
struct ValueInUse {
    enum class Source : std::uint8_t { UsedMachine, Setting, SharedVariable };

    Source source = Source::UsedMachine;
    Tunable tunable; // of a shared variable, the holder's own
};

ValueInUse valueInUse(const Machine& holder, StateHandle use, const Machine& used, const Tunable& tunable);
// `inner` with the values that it has in that use. Each of the states is in the machine that the one before it uses.
Machine withValuesOfUse(const Machine& outermost, std::span<const StateHandle> uses, Machine inner);
// It must be a variable. A value that the used machine has anyway is left out of the use's settings.
void setInUse(Draft& draft, StateHandle use, const Machine& used, const Tunable& tunable, const Literal& value);

} // namespace stateyard::edit
