// Writes a machine as an XState 5 config, with the module for its code.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard::xstate {

struct Config {
    Json json;
    std::vector<std::string> losses;
    std::optional<SidecarFile> sidecar;
};

// The error names the first piece of code that does not parse.
Expected<Config, std::string> writeConfig(const Machine& machine);

} // namespace stateyard::xstate
