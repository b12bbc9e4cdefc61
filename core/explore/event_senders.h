// Who can send each event: the game, or only the machine itself.
#pragma once

#include "core/compile/context.h"

namespace stateyard::explore {

enum class Sender : std::uint8_t {
    Game,    // and perhaps the machine too
    Machine, // it is declared internal, or is not declared and is raised
    Unclear, // it is not declared, and the machine sends it and listens for it
    Nobody,  // that could matter: a done event, or one of the machine's own that nothing listens for
};

// By event.
std::vector<Sender> sendersOf(const compile::Context& context);

// How to settle it, in whole sentences.
std::string adviceOnUnclearEvents(const std::vector<std::string>& events);

} // namespace stateyard::explore
