// From the TypeScript that Stateyard writes to plain JavaScript, and to declarations.
//
// This reads only the way in which support/typescript and the printer write types, and the tests hold it to what the
// TypeScript compiler gives. A type follows ": " or " as ", and starts with a bracket, a keyword, or a capital letter
// that begins no value such as `Kind.Flag`. The operator `<` has spaces round it, and type arguments have none.
#pragma once

#include <string>

namespace stateyard::generate {

std::string stripTypes(std::string_view code);

// The types as they are, and the classes without their bodies and their hidden members.
std::string declarationsOf(std::string_view code);

} // namespace stateyard::generate
