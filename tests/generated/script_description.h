// What players/player.mjs and players/player.gd must know of a machine, as JSON.
#pragma once

#include "core/generate/names.h"

namespace stateyard::test {

std::string describeForScripts(const vm::Tables& tables, const generate::CodeNames& names);

} // namespace stateyard::test
