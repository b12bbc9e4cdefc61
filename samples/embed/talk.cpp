// Loads a level from a pack, and lets two separate instances talk. Give it the folder of the dungeon sample.
#include "stateyard/stateyard.h"

#include <fstream>
#include <iostream>
#include <sstream>

namespace {

// Stands in for a game's archive.
struct Pack {
    std::optional<std::string> read(const std::string& path) const {
        std::ostringstream text;
        text << std::ifstream(folder / path).rdbuf();
        return text ? std::optional(text.str()) : std::nullopt;
    }

    std::filesystem::path folder;
};

} // namespace

int main(int argc, char** argv) {
    const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
    const Pack pack{folder};
    if (!pack.read("dungeon.machine.json")) {
        std::cerr << "Give the folder of the dungeon sample.\n";
        return 1;
    }
    const stateyard::Resolver fromPack = [&pack](const std::string& path) { return pack.read(path); };
    const auto level = stateyard::load(*pack.read("dungeon.machine.json"), "dungeon.machine.json", fromPack);
    std::cout << "The level uses " << level.usedFiles.size() << " files.\n";

    stateyard::Host levers(stateyard::loadFile(folder / "lever.machine.json").program);
    stateyard::Host gates(stateyard::loadFile(folder / "gate.machine.json").program);
    stateyard::Instance lever(levers);
    stateyard::Instance gate(gates);
    levers.onEmit([&](stateyard::Instance&, const stateyard::EmittedEvent&) { gate.send("open"); });
    lever.start();
    gate.start();
    lever.send("pull");

    gates.onRestored([](stateyard::Instance& instance, stateyard::StateId state) {
        std::cout << "show " << instance.program().name(state) << '\n';
    });
    return gate.restore(gate.save()) ? 0 : 1;
}
