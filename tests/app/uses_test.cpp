// The command line on machines that use others.
#include "core/json/json.h"
#include "core/support/text.h"
#include "tests/app/invoke.h"
#include "tests/support/level_parts.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class LevelFiles : public testing::Test {
protected:
    LevelFiles() {
        for (const auto& [name, members] : levelParts)
            folder.write(name + ".machine.json", machineText(members));
    }

    ScratchFolder folder;
    std::string vault = folder.write("vault.machine.json", machineText(vaultMachine));
    std::string ogre = folder.write("ogre.machine.json", machineText(ogreMachine));
};

TEST_F(LevelFiles, CheckFindsASoftLockAcrossObjectsAndSolveSendsOnlyThePlayersEvents) {
    const Printed checked = invoke({"check", vault.c_str()});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, AllOf(HasSubstr("[soft-lock]"), HasSubstr("send Gate.jam")));
    const Printed solved = invoke({"solve", vault.c_str(), "--to", "Won"});
    EXPECT_THAT(solved.out, HasSubstr("send North.pull\nsend leave\n")) << solved.errors;
}

TEST_F(LevelFiles, ThePlayerCannotStandInForAnEmitThatWasForgotten) {
    folder.write("lever.machine.json",
                 machineText(replaced(levelParts.at("lever"), "emit('pulled', {force: force})", "")));
    const Printed solved = invoke({"solve", vault.c_str(), "--to", "Won"});
    EXPECT_EQ(solved.status, 1) << solved.out;
}

TEST_F(LevelFiles, ARunTimeErrorInsideAUseNamesItsState) {
    folder.write("combat.machine.json", machineText(replaced(levelParts.at("combat"), "blows += 1", "blows += 10")));
    EXPECT_THAT(invoke({"check", ogre.c_str()}).out,
                AllOf(HasSubstr("combat.machine.json:6: error"), HasSubstr("Fight/WindUp")));
}

TEST_F(LevelFiles, EveryExportWorksAndThoseThatCanBeReadPlayAlikeWithoutTheUsedFiles) {
    const std::string script = folder.write(
        "play.txt", "send South.pull\nsend leave\nexpect not in Won\nsend North.pull\nsend leave\nexpect in Won\n");
    const ScratchFolder elsewhere;
    for (const char* name : {"v.scxml", "v.xstate.json", "v.hpp", "V.cs", "v.dot", "v.mmd", "v.puml"}) {
        const Printed printed = invoke({"export", vault.c_str(), "-o", elsewhere.path(name).c_str()});
        EXPECT_EQ(printed.status, 0) << name << printed.errors;
        EXPECT_THAT(elsewhere.read(name), HasSubstr("Jammed")) << name;
    }
    for (const char* name : {"v.scxml", "v.xstate.json"}) {
        const Printed printed = invoke({"run", elsewhere.path(name).c_str(), script.c_str()});
        EXPECT_EQ(printed.status, 0) << name << printed.out << printed.errors;
    }
}

TEST_F(LevelFiles, NoEventThatAUseEmitsOrWiresIsThePlayers) {
    const std::string deep = folder.write("deep.machine.json", machineText(R"("states": [
        {"name": "A", "use": "vault.machine.json", "transitions": [{"on": "South.pulled", "to": "B"}]},
        {"name": "B", "use": "lever.machine.json", "transitions": [{"on": "pulled", "to": "C"}]}, {"name": "C"}])"));
    EXPECT_THAT(invoke({"solve", deep.c_str(), "--to", "B"}).out, HasSubstr("send South.pull\n"));
    EXPECT_EQ(invoke({"solve", deep.c_str(), "--to", "C"}).status, 1);
}

TEST_F(LevelFiles, AMachineThatIsWrittenElsewhereStillFindsItsFiles) {
    std::filesystem::create_directory(folder.path("out"));
    ASSERT_EQ(invoke({"export", vault.c_str(), "-o", folder.path("out/v.machine.json").c_str()}).status, 0);
    EXPECT_THAT(folder.read("out/v.machine.json"), HasSubstr(R"("use": "../gate.machine.json")"));
}

TEST_F(LevelFiles, AnExportFollowsTheWiresOfAnEventAndOfItsFamily) {
    const std::string wired =
        folder.write("wired.machine.json", machineText(R"~("variables": [{"name": "n", "type": "int"}],
        "wires": [{"from": "hit", "to": "one"}, {"from": "hit.fire", "to": "ten"}],
        "states": [{"name": "A", "transitions": [{"on": "one", "do": "n += 1"}, {"on": "ten", "do": "n += 10"}]}])~"));
    ASSERT_EQ(invoke({"export", wired.c_str(), "-o", folder.path("w.scxml").c_str()}).status, 0);
    const std::string script = folder.write("play.txt", "send hit.fire\nsend hit\nexpect n == 12\n");
    for (const std::string& file : {wired, folder.path("w.scxml")})
        EXPECT_EQ(invoke({"run", file.c_str(), script.c_str()}).status, 0) << file;
}

TEST_F(LevelFiles, ADependencyFileListsEveryUsedFile) {
    ASSERT_EQ(
        invoke({"export", vault.c_str(), "-o", folder.path("v.hpp").c_str(), "--depfile", folder.path("v.d").c_str()})
            .status,
        0);
    const std::string withSlashes = replaceAll(folder.path(), "\\", "/");
    EXPECT_THAT(folder.read("v.d"),
                AllOf(HasSubstr("v.hpp:"), HasSubstr(withSlashes + "/lever.machine.json"),
                      HasSubstr(withSlashes + "/gate.machine.json"), testing::Not(HasSubstr("combat"))));
}

TEST_F(LevelFiles, TheListOfUsesIsWrittenEvenIfOneIsMissingAndTheExportFails) {
    std::filesystem::remove(folder.path("gate.machine.json"));
    const std::string list = folder.path("uses.txt");
    EXPECT_EQ(invoke({"export", vault.c_str(), "-o", folder.path("v.gd").c_str(), "--list-uses", list.c_str()}).status,
              2);
    EXPECT_FALSE(std::filesystem::exists(folder.path("v.gd")));
    EXPECT_THAT(folder.read("uses.txt"), AllOf(HasSubstr(folder.path("lever.machine.json") + '\n'),
                                               HasSubstr(folder.path("gate.machine.json") + '\n')));
    EXPECT_THAT(
        invoke({"export", ogre.c_str(), "-o", "-", "--format", "gdscript", "--list-uses", vault.c_str()}).errors,
        HasSubstr("must end in .txt"));
}

TEST_F(LevelFiles, WithTextsNoMachineIsReadFromTheDisk) {
    const auto exportWith = [this](const std::string& texts) {
        return invoke({"export", vault.c_str(), "-o", "-", "--format", "javascript", "--texts",
                       folder.write("texts.json", '{' + texts + '}').c_str()});
    };
    const std::string holder =
        R"("vault.machine.json": )" +
        json::jsonLiteral(machineText(R"("states": [{"name": "A", "use": "gate.machine.json"}])"));
    const std::string part =
        R"("gate.machine.json": )" + json::jsonLiteral(machineText(R"("states": [{"name": "Unsaved"}])"));
    EXPECT_THAT(exportWith(holder + ',' + part).out, HasSubstr("A/Unsaved"));
    for (const std::string& texts : {holder, part})
        EXPECT_THAT(exportWith(texts).errors, HasSubstr("its text is not in the file that --texts names"));
    EXPECT_THAT(exportWith(holder + ",,").errors, HasSubstr("texts.json:1"));
}

} // namespace
} // namespace stateyard::test
