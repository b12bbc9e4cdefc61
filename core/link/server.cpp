#include "core/link/server.h"

#include "core/link/messages.h"

namespace stateyard::link {

Server::Server(std::string_view game) {
    if (port_.problem().empty())
        discoveryFile_.emplace(game, port_.number());
}

std::optional<Channel> Server::acceptClient(bool isTaken) {
    // Silent callers make way for later ones, each of which is heard once before that.
    constexpr std::size_t mostCallers = 16;
    for (std::size_t taken = 0; taken < mostCallers; ++taken) {
        std::optional<Channel> client = port_.accept();
        if (!client)
            break;
        pendingClients_.push_back(std::move(*client));
        if (pendingClients_.size() > mostCallers)
            pendingClients_.pop_front();
    }
    std::optional<Channel> admitted;
    for (Channel& client : pendingClients_) {
        const auto message = client.receive(maxGreetingBytes);
        if (message && greet(client, *message, isTaken || admitted))
            admitted = std::move(client);
        else if (message)
            client.close();
    }
    std::erase_if(pendingClients_, [](const Channel& client) { return !client.isOpen(); });
    return admitted;
}

bool Server::greet(Channel& client, std::string_view message, bool isTaken) const {
    const auto decoded = decode<ToGame>(message);
    const Greeting* greeting = decoded ? std::get_if<Greeting>(&*decoded) : nullptr;
    if (greeting == nullptr)
        return false;
    ToEditor reply = Greeting{.secret = discoveryFile_->endpoint.gamesSecret};
    if (!isSecret(greeting->secret, discoveryFile_->endpoint.editorsSecret))
        reply = Refusal{"the token is wrong"};
    else if (greeting->version != protocolVersion)
        reply = Refusal{"the game speaks version " + std::to_string(protocolVersion) + " of the link, and the editor " +
                        std::to_string(greeting->version)};
    else if (isTaken)
        reply = Refusal{"another editor is attached"};
    client.send(encode(reply));
    client.flush();
    return std::holds_alternative<Greeting>(reply);
}

} // namespace stateyard::link
