// What states, timers and variables are known by in a saved game, and how to find them again.
#pragma once

#include "runtime/vm/tables.h"

namespace stateyard::vm {

// FNV-1a. Passing one text's hash as `start` continues it.
constexpr std::uint64_t hashOf(std::string_view bytes, std::uint64_t start = 0xCBF29CE484222325) {
    for (const char byte : bytes)
        start = (start ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return start;
}

std::string identityOfState(const Tables& tables, std::uint32_t state);
std::string identityOfTimer(const Tables& tables, std::uint32_t transition);
std::string identityOfVariable(const Tables& tables, std::uint32_t variable);

// The state, transition or variable in one of Tables::identities' indexes, or none.
std::uint32_t findIdentity(const IdentityIndex& index, std::string_view identity);

} // namespace stateyard::vm
