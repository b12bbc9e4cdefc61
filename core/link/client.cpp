#include "core/link/client.h"

namespace stateyard::link {

Client::Client(const Beacon& beacon) : beacon_(beacon), channel_(beacon.port) {
    channel_.send(encode(ToGame(Greeting{.secret = beacon.editorsSecret})));
    channel_.flush();
}

void Client::ask(ToGame message) {
    // A game that a debugger has stopped needs no pile of signs of life. The next one says the same.
    if (!isAttached() || (channel_.isBehind() && std::holds_alternative<Pause>(message)))
        return;
    channel_.send(encode(std::move(message)));
    channel_.flush();
}

std::optional<ToEditor> Client::hear() {
    channel_.flush();
    const auto bytes = channel_.receive(isGreeted_ ? mostBytes : mostBytesOfAGreeting);
    if (!bytes)
        return std::nullopt;
    std::optional<ToEditor> message = decode<ToEditor>(*bytes);
    if (message && isGreeted_)
        return message;
    const Greeting* greeting = message ? std::get_if<Greeting>(&*message) : nullptr;
    if (greeting != nullptr && greeting->version == protocolVersion &&
        isSecret(greeting->secret, beacon_.gamesSecret)) {
        isGreeted_ = true;
        return hear();
    }
    const Refusal* refusal = message ? std::get_if<Refusal>(&*message) : nullptr;
    refusal_ = refusal != nullptr ? refusal->reason : "what it says is not of the live link";
    channel_.close();
    return std::nullopt;
}

} // namespace stateyard::link
