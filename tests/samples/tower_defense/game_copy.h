// A fixture with its own copy of the tower-defense sample, to change and to fight with.
#pragma once

#include "samples/tower-defense/world/game_data.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {

class GameCopy : public testing::Test {
protected:
    GameCopy() {
        for (const std::string_view name : towers::machineFiles)
            restore(name);
        restore("shot.machine.json");
        restore(towers::statisticsFile);
    }

    void restore(std::string_view name) const {
        folder.write(name, sourceFile("samples/tower-defense/" + std::string(name)));
    }

    void change(std::string_view name, std::string_view from, std::string_view to) const {
        folder.write(name, replaced(folder.read(name), from, to));
    }

    ScratchFolder folder;
};

} // namespace stateyard::test
