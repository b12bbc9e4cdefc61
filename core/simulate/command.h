// The things that can be done to a running machine or asked of it: the lines of a scenario.
#pragma once

#include "core/compile/compiled_expression.h"
#include "core/simulate/variable_values.h"

#include <chrono>

namespace stateyard::simulate::command {

struct Seed {
    std::uint64_t seed = 0;
};

// Sets a variable before the start.
struct Given {
    VariableId variable{};
    VariableValue value;
    std::optional<Literal> key{}; // if the value is for one item of a collection
};

// The next outcomes of random() and randomInt().
struct Random {
    std::vector<double> outcomes;
};

// The outcome of the next weighted choice.
struct Choose {
    // Among the transitions of its state, from 1.
    enum class Number : std::uint32_t {};

    std::variant<StateId, Number> wanted; // a target, or a transition

    bool operator==(const Choose&) const = default;
};

// A host function's next results. The last one stays.
struct Returns {
    FunctionId function{};
    std::vector<Literal> results;
};

struct Send {
    std::string event;
    std::vector<Literal> fields{}; // in the order declared
};

struct Wait {
    std::chrono::nanoseconds total{};
    std::optional<std::chrono::nanoseconds> step{};

    // Takes the first update off the front.
    Wait takeUpdate() {
        const std::chrono::nanoseconds dt = std::min(total, step.value_or(total));
        total -= dt;
        return {dt};
    }
};

struct Set {
    VariableId variable{};
    VariableValue value;
    std::optional<Literal> key{};
};

struct ExpectState {
    StateId state{};
    bool active = true;
};

struct Expect {
    compile::CompiledExpression condition;
    std::string code;
};

// Puts the instance where a saved game has it. Before the start, it takes the start's place.
struct Restore {
    std::string save;
};

// An input that names what the machine has lost. It does nothing, and is tried again after the next edit.
struct Unresolved {
    std::string line;
};

} // namespace stateyard::simulate::command

namespace stateyard::simulate {

using Command = std::variant<command::Seed, command::Given, command::Random, command::Choose, command::Returns,
                             command::Send, command::Wait, command::Set, command::ExpectState, command::Expect,
                             command::Restore, command::Unresolved>;

} // namespace stateyard::simulate
