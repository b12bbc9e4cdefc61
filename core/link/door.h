// Lets in an editor that knows the secret, and nobody else.
#pragma once

#include "core/link/beacon.h"
#include "core/link/channel.h"

#include <deque>

namespace stateyard::link {

class Door {
public:
    explicit Door(std::string_view game);

    // Why no editor can come, or nothing.
    const std::string& problem() const { return beacon_ ? beacon_->problem : port_.problem(); }
    // One that has been greeted. While the room is taken, it is told so instead.
    std::optional<Channel> admit(bool isTaken);

private:
    bool greet(Channel& caller, std::string_view message, bool isTaken) const;

    Port port_;
    std::optional<LitBeacon> beacon_;
    std::deque<Channel> callers_;
};

} // namespace stateyard::link
