// Files as each release wrote them. They are never edited: a new release gets a new folder.
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

constexpr std::string_view firstVersion = STATEYARD_SOURCE_DIR "/tests/stored/version-1/";

TEST(StoredFiles, ScenariosAndTheSaveInThemPassOnTheMachineAndOnItsExports) {
    const std::string stem = std::string(firstVersion) + "warden";
    for (const std::string& machine : {stem + ".machine.json", stem + ".scxml", stem + ".xstate.json"}) {
        for (const std::string& scenario : {stem + ".scenario", stem + ".restored.scenario"}) {
            const Printed printed = invoke({"run", machine.c_str(), scenario.c_str()});
            EXPECT_EQ(printed.status, 0) << machine << '\n' << printed.errors;
            EXPECT_THAT(printed.out, testing::EndsWith("send lost  ->  Calm/Walk\n"));
        }
    }
}

TEST(StoredFiles, AnExportGivesBackTheWholeMachine) {
    const std::string stem = std::string(firstVersion) + "warden";
    const std::string whole = format::writeMachine(exchange::importMachineFile(stem + ".machine.json")->machine);
    for (const char* ending : {".scxml", ".xstate.json"})
        EXPECT_EQ(format::writeMachine(exchange::importMachineFile(stem + ending)->machine), whole) << ending;
}

TEST(StoredFiles, ALevelOfTheSecondReleasePlaysRestoresAndKeepsEveryKey) {
    const std::string stem = STATEYARD_SOURCE_DIR "/tests/stored/release-0.2.0/vault";
    const std::string machine = stem + ".machine.json";
    for (const std::string& scenario : {stem + ".scenario", stem + ".restored.scenario"}) {
        const Printed printed = invoke({"run", machine.c_str(), scenario.c_str()});
        EXPECT_EQ(printed.status, 0);
        EXPECT_EQ(printed.errors, "");
        EXPECT_THAT(printed.out, testing::EndsWith("send leave  ->  Stairs/Shut\n"));
    }
    const std::string text = sourceFile("tests/stored/release-0.2.0/vault.machine.json");
    EXPECT_EQ(format::writeMachine(*format::readMachine(text)), text);
}

} // namespace stateyard::test
