#include "core/link/client.h"

namespace stateyard::link {

Client::Client(const GameEndpoint& endpoint) : endpoint_(endpoint), channel_(endpoint.port) {
    channel_.send(encode(ToGame(Greeting{.secret = endpoint.editorsSecret})));
    channel_.flush();
}

void Client::sendRequest(ToGame message) {
    // A game that a debugger has stopped needs no pile of signs of life. The next one says the same.
    if (!isAttached() || (channel_.isBehind() && std::holds_alternative<Pause>(message)))
        return;
    channel_.send(encode(std::move(message)));
    channel_.flush();
}

std::optional<ToEditor> Client::nextMessage() {
    channel_.flush();
    const auto bytes = channel_.receive(isGreeted_ ? mostBytes : maxGreetingBytes);
    if (!bytes)
        return std::nullopt;
    std::optional<ToEditor> message = decode<ToEditor>(*bytes);
    if (message && isGreeted_)
        return message;
    const Greeting* greeting = message ? std::get_if<Greeting>(&*message) : nullptr;
    if (greeting != nullptr && greeting->version == protocolVersion &&
        isSecret(greeting->secret, endpoint_.gamesSecret)) {
        isGreeted_ = true;
        return nextMessage();
    }
    const Refusal* refusal = message ? std::get_if<Refusal>(&*message) : nullptr;
    refusal_ = refusal != nullptr ? refusal->reason : "what it says is not of the live link";
    channel_.close();
    return std::nullopt;
}

} // namespace stateyard::link
