// The file by which an editor finds a running game. Only the user can read it, so its secrets prove who is who.
#pragma once

#include <filesystem>
#include <vector>

namespace stateyard::link {

struct GameEndpoint {
    std::uint16_t port = 0;
    std::string editorsSecret;
    std::string gamesSecret; // for the editor, which may find another program on the port of a game that was killed
    std::string game;

    bool operator==(const GameEndpoint&) const = default;
};

// Keeps the file for as long as it lives.
class DiscoveryFile {
public:
    DiscoveryFile(std::string_view game, std::uint16_t port);
    DiscoveryFile(const DiscoveryFile&) = delete;
    DiscoveryFile& operator=(const DiscoveryFile&) = delete;
    ~DiscoveryFile();

    const GameEndpoint endpoint;
    const std::string problem;
};

// The oldest first. It deletes the files of games that are gone.
std::vector<GameEndpoint> findGames();

// In a time that does not tell how much of it was right.
bool isSecret(std::string_view given, std::string_view secret);

} // namespace stateyard::link
