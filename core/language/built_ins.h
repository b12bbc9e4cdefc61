// The language's own functions and words.
#pragma once

#include "core/language/syntax.h"
#include "core/support/text.h"

#include <span>

namespace stateyard {

struct BuiltIn {
    enum Effect : std::uint8_t { Computes, Draws, Acts };

    std::string_view name;
    ExprKind kind;
    std::size_t fewest;
    std::size_t most;
    Effect effect;
    std::string_view example;
};

std::span<const BuiltIn> builtIns();
// Null if there is none of that name.
const BuiltIn* findBuiltIn(std::string_view name);

// The keywords, and the built-in functions.
const Names& reservedWords();
// No function can be called one of those. A variable can be called `round` or `floor`, since only a call means the
// function.
bool isReservedFor(Section section, std::string_view word);

} // namespace stateyard
