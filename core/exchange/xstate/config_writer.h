// Writes a machine as an XState 5 config, with the module for its code.
#pragma once

#include "core/exchange/xstate/json_tree.h"
#include "core/format/conversion.h"

namespace stateyard::exchange::xstate {

struct Config {
    Json json;
    std::vector<std::string> losses;
    std::optional<format::SidecarFile> sidecar;
};

// The error names the first piece of code that does not parse.
Expected<Config, std::string> writeConfig(const Machine& machine);

} // namespace stateyard::exchange::xstate
