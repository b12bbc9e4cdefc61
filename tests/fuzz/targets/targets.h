// Each reader of Stateyard's own, as a function of any bytes. One throws if a promise about what it read is broken.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace stateyard::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;
    void (*feed)(std::string_view bytes);
    Seeds (*seeds)();
};

std::span<const Target> targets();

} // namespace stateyard::fuzz
