#include "core/link/door.h"

#include "core/link/messages.h"

namespace stateyard::link {

Door::Door(std::string_view game) {
    if (port_.problem().empty())
        beacon_.emplace(game, port_.number());
}

std::optional<Channel> Door::admit(bool isTaken) {
    // Silent callers make way for later ones, each of which is heard once before that.
    constexpr std::size_t mostCallers = 16;
    for (std::size_t taken = 0; taken < mostCallers; ++taken) {
        std::optional<Channel> caller = port_.accept();
        if (!caller)
            break;
        callers_.push_back(std::move(*caller));
        if (callers_.size() > mostCallers)
            callers_.pop_front();
    }
    std::optional<Channel> admitted;
    for (Channel& caller : callers_) {
        const auto message = caller.receive(mostBytesOfAGreeting);
        if (message && greet(caller, *message, isTaken || admitted))
            admitted = std::move(caller);
        else if (message)
            caller.close();
    }
    std::erase_if(callers_, [](const Channel& caller) { return !caller.isOpen(); });
    return admitted;
}

bool Door::greet(Channel& caller, std::string_view message, bool isTaken) const {
    const auto decoded = decode<ToGame>(message);
    const Greeting* greeting = decoded ? std::get_if<Greeting>(&*decoded) : nullptr;
    if (greeting == nullptr)
        return false;
    ToEditor reply = Greeting{.secret = beacon_->beacon.gamesSecret};
    if (!isSecret(greeting->secret, beacon_->beacon.editorsSecret))
        reply = Refusal{"the token is wrong"};
    else if (greeting->version != protocolVersion)
        reply = Refusal{"the game speaks version " + std::to_string(protocolVersion) + " of the link, and the editor " +
                        std::to_string(greeting->version)};
    else if (isTaken)
        reply = Refusal{"another editor is attached"};
    caller.send(encode(reply));
    caller.flush();
    return std::holds_alternative<Greeting>(reply);
}

} // namespace stateyard::link
