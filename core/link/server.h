// Lets in an editor that knows the secret, and nobody else.
#pragma once

#include "core/link/channel.h"
#include "core/link/discovery.h"

#include <deque>

namespace stateyard::link {

class Server {
public:
    explicit Server(std::string_view game);

    // Why no editor can come, or nothing.
    const std::string& problem() const { return discoveryFile_ ? discoveryFile_->problem : port_.problem(); }
    // One that has been greeted. While the room is taken, it is told so instead.
    std::optional<Channel> acceptClient(bool isTaken);

private:
    bool greet(Channel& client, std::string_view message, bool isTaken) const;

    Port port_;
    std::optional<DiscoveryFile> discoveryFile_;
    std::deque<Channel> pendingClients_;
};

} // namespace stateyard::link
