// The editor's end of the link.
#pragma once

#include "core/link/channel.h"
#include "core/link/discovery.h"
#include "core/link/messages.h"

namespace stateyard::link {

class Client {
public:
    explicit Client(const GameEndpoint& endpoint);

    const GameEndpoint& endpoint() const { return endpoint_; }
    bool isOpen() const { return channel_.isOpen(); }
    // Once the game has proved itself. Until then nothing is sent but the greeting.
    bool isAttached() const { return isOpen() && isGreeted_; }
    // Why the game would not have it, if it said.
    const std::string& refusal() const { return refusal_; }

    void sendRequest(ToGame message);
    // The next thing that the game has said since its greeting.
    std::optional<ToEditor> nextMessage();

private:
    GameEndpoint endpoint_;
    Channel channel_;
    bool isGreeted_ = false;
    std::string refusal_;
};

} // namespace stateyard::link
