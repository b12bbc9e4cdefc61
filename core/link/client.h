// The editor's end of the link.
#pragma once

#include "core/link/beacon.h"
#include "core/link/channel.h"
#include "core/link/messages.h"

namespace stateyard::link {

class Client {
public:
    explicit Client(const Beacon& beacon);

    const Beacon& beacon() const { return beacon_; }
    bool isOpen() const { return channel_.isOpen(); }
    // Once the game has proved itself. Until then nothing is sent but the greeting.
    bool isAttached() const { return isOpen() && isGreeted_; }
    // Why the game would not have it, if it said.
    const std::string& refusal() const { return refusal_; }

    void ask(ToGame message);
    // The next thing that the game has said since its greeting.
    std::optional<ToEditor> hear();

private:
    Beacon beacon_;
    Channel channel_;
    bool isGreeted_ = false;
    std::string refusal_;
};

} // namespace stateyard::link
