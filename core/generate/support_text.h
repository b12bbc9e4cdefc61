// The files in support/, as a generated file holds them.
#pragma once

#include "runtime/vm/tables.h"

namespace stateyard::generate {

// The text of a file in support/, which the build embeds.
std::string_view supportFile(std::string_view name);

// That text with the files that it includes, and without the sections that this code has no use for. Such a section is
// from `#if STATEYARD_COLLECTIONS`, which serves constants too, or `#if STATEYARD_ADAPTER` to its `#endif`. In a
// language without a preprocessor, these lines are comments.
std::string supportText(std::string_view name, const vm::Tables& tables, bool hasAdapter);

} // namespace stateyard::generate
