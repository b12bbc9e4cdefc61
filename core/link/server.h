// The game's listening end of the link. It accepts only an editor that knows the secret.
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
    // A client that has passed the handshake. While another editor is attached, it is refused instead.
    std::optional<Channel> acceptClient(bool isTaken);

private:
    bool greet(Channel& client, std::string_view message, bool isTaken) const;

    TcpListener port_;
    std::optional<DiscoveryFile> discoveryFile_;
    std::deque<Channel> pendingClients_;
};

} // namespace stateyard::link
