// Makes another tool's guards and actions run, as far as they are also Stateyard's language.
#pragma once

#include "core/format/conversion.h"
#include "core/model/problem.h"

namespace stateyard::exchange::inline common {

// A place can have several, one after the other.
struct CodePiece {
    Place place;
    std::string text;
    std::uint32_t line = 0;
};

// Writes the pieces into the machine, and declares the names that they use. A piece that does not compile becomes
// foreign code. Plain words become the name of an input or a host function.
void addImportedCode(format::Imported& imported, std::vector<CodePiece> pieces);

// A name that code can use: "door is open" gives doorIsOpen.
std::string camelCased(std::string_view words);
// The same, but never a reserved word.
std::string identifierFor(std::string_view words);

} // namespace stateyard::exchange::inline common
