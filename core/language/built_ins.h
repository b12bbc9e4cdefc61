// The language's own functions and words.
#pragma once

#include "core/ir/builder.h"
#include "core/language/syntax.h"
#include "core/support/text.h"

#include <span>

namespace stateyard::language {

struct BuiltIn {
    enum Effect : std::uint8_t { Computes, Draws, Acts };
    // What it takes and what it gives. With `Alike`, all are ints, or else all are floats.
    enum Types : std::uint8_t { Alike, Floats, Ints, FloatsToInt };

    std::string_view name;
    std::string_view example;
    std::size_t fewest;
    std::size_t most;
    Effect effect = Computes;
    Types types = Alike;
    // What it does, for every target and for the checker. It uses each argument once, and in order.
    ir::Node (*define)(ir::Builder& builder, std::span<ir::Node> arguments) = nullptr;
    // How an export writes it in JavaScript: {0} is its first argument, and {all} is all of them.
    std::string_view script = "Math.{name}({all})";
    ExprKind kind = ExprKind::BuiltIn; // another, if it needs more than numbers
    bool isReserved = true;            // if not, a function of the machine can have this name, and wins
};

std::span<const BuiltIn> builtIns();
// Null if there is none of that name.
const BuiltIn* findBuiltIn(std::string_view name);

// The keywords, and the built-in functions.
const Names& reservedWords();
// No function can be called one of those, unless the built-in is not reserved. A variable can be called `round` or
// `floor`, since only a call means the function.
bool isReservedFor(Section section, std::string_view word);

} // namespace stateyard::language
