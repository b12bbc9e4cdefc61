#pragma once

#include "runtime/vm/program_version.h"

namespace stateyard {

// What a reloaded machine changes that the game's own code may go by: its events, the states that it has callbacks
// for, and the order of fields and of an enum's values.
std::vector<std::string> reloadWarnings(const vm::ProgramVersions& versions, const Program& old,
                                        const vm::Tables& after);

} // namespace stateyard
