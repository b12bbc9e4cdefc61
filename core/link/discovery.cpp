#include "core/link/discovery.h"

#include "core/files/atomic_write.h"
#include "core/files/system_calls.h"
#include "core/link/channel.h"
#include "core/support/utf8.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <random>

namespace stateyard::link {
namespace {

namespace fs = std::filesystem;

fs::path pathInEnvironment(const char* variable) {
#ifdef _WIN32
    // getenv would lose the letters of a user's name that are not in the system's code page.
    const wchar_t* value = _wgetenv(fs::path(variable).c_str());
#else
    const char* value = std::getenv(variable);
#endif
    return value != nullptr ? value : fs::path();
}

fs::path gamesFolder() {
    for (const auto& [variable, below] :
         {std::pair("STATEYARD_LINK_HOME", ""), {"LOCALAPPDATA", ""}, {"HOME", ".cache"}}) {
        if (const fs::path folder = pathInEnvironment(variable); !folder.empty())
            return folder / below / "stateyard-games";
    }
    return {};
}

fs::path fileOf(const GameEndpoint& endpoint) {
    return gamesFolder() / (std::to_string(endpoint.port) + ".game");
}

std::string newSecret() {
    std::random_device device;
    std::string secret(32, '0');
    std::ranges::generate(secret, [&] { return "0123456789abcdef"[device() % 16]; });
    return secret;
}

std::string write(const GameEndpoint& endpoint) {
    const fs::path folder = gamesFolder();
    if (folder.empty())
        return "there is no folder for the game's file: set HOME or STATEYARD_LINK_HOME";
    // The folder is closed to others before there is anything in it to open.
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error)
        error = files::makePrivate(folder);
    const std::string text = std::to_string(endpoint.port) + '\n' + endpoint.editorsSecret + '\n' +
                             endpoint.gamesSecret + '\n' + endpoint.game;
    if (!error)
        error = files::replaceFileAtomically(fileOf(endpoint), text, files::Flush::No,
                                             fs::perms::owner_read | fs::perms::owner_write);
    return error ? "the game's file cannot be written in " + utf8Of(folder) + ": " + error.message() : "";
}

} // namespace

DiscoveryFile::DiscoveryFile(std::string_view game, std::uint16_t port)
    : endpoint{port, newSecret(), newSecret(), std::string(game)}, problem(write(endpoint)) {}

DiscoveryFile::~DiscoveryFile() {
    std::error_code ignored;
    fs::remove(fileOf(endpoint), ignored);
}

std::vector<GameEndpoint> findGames() {
    std::multimap<fs::file_time_type, GameEndpoint> byAge;
    std::error_code error;
    for (fs::directory_iterator entry(gamesFolder(), error); entry != fs::directory_iterator();
         entry.increment(error)) {
        GameEndpoint endpoint;
        std::ifstream file(entry->path());
        file.imbue(std::locale::classic());
        if (entry->path().extension() != ".game" ||
            !(file >> endpoint.port >> endpoint.editorsSecret >> endpoint.gamesSecret))
            continue;
        std::getline(file.ignore(), endpoint.game, '\0');
        file.close();
        if (TcpListener::hasListener(endpoint.port))
            byAge.emplace(entry->last_write_time(error), std::move(endpoint));
        else
            fs::remove(entry->path(), error);
    }
    std::vector<GameEndpoint> games;
    games.reserve(byAge.size());
    for (auto& [age, endpoint] : byAge)
        games.push_back(std::move(endpoint));
    return games;
}

bool isSecret(std::string_view given, std::string_view secret) {
    std::size_t differences = given.size() ^ secret.size();
    for (std::size_t position = 0; position < std::min(given.size(), secret.size()); ++position)
        differences |= static_cast<unsigned char>(given[position] ^ secret[position]);
    return differences == 0;
}

} // namespace stateyard::link
