#include "core/compile/compiler.h"
#include "core/format/machine_file.h"
#include "stateyard/instance.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

std::vector<std::filesystem::path> sampleFiles(std::string_view ending) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(STATEYARD_SOURCE_DIR "/samples")) {
        if (entry.path().string().ends_with(ending))
            files.push_back(entry.path());
    }
    return files;
}

std::shared_ptr<const Program> sampleProgram(std::string_view path) {
    return compile::compile(*format::readMachine(sourceFile(path))).program;
}

std::string endingOf(const Instance& instance) {
    return instance.isFinished() ? activePaths(instance) : "";
}

// Tries every way of up to `crossings` crossings on both machines, and counts those that end in Solved.
int solutionsOfBoth(const Instance& drawn, const Instance& ruled, int crossings) {
    EXPECT_EQ(endingOf(drawn), endingOf(ruled));
    if (drawn.isFinished() || crossings == 0)
        return endingOf(drawn) == "Solved" ? 1 : 0;
    int solutions = 0;
    for (const char* event : {"crossAlone", "crossWolf", "crossGoat", "crossCabbage"}) {
        Instance nextDrawn = drawn;
        Instance nextRuled = ruled;
        const Outcome outcome = nextDrawn.send(event);
        EXPECT_EQ(nextRuled.send(event), outcome);
        if (outcome != Outcome::Ignored)
            solutions += solutionsOfBoth(nextDrawn, nextRuled, crossings - 1);
    }
    return solutions;
}

} // namespace

TEST(Samples, EachIsSavedCanonicallyAndHasNoProblem) {
    const auto files = sampleFiles(".machine.json");
    ASSERT_GE(files.size(), 5U);
    for (const auto& file : files) {
        const Machine machine = *format::readMachineFile(file);
        EXPECT_EQ(format::writeMachine(machine), *format::readTextFile(file)) << file;
        EXPECT_THAT(compile::describe(file.string(), machine, compile::compile(machine).problems), testing::IsEmpty());
    }
}

TEST(Samples, TheirScenariosPassAndCoverEveryStateAndTransition) {
    const Printed printed = invoke({"test", STATEYARD_SOURCE_DIR "/samples", "--min-coverage", "100"});
    EXPECT_EQ(printed.status, 0) << printed.out << printed.errors;
}

// The towers read floats, so the search of each goes on until its limit.
TEST(Samples, EachChecksWithoutAFindingOrAWarning) {
    for (const auto& file : sampleFiles(".machine.json")) {
        const bool canEnd = file.parent_path().filename() != "tower-defense";
        const Printed printed = invoke({"check", file.string().c_str(), "--json", "--time", canEnd ? "600" : "2"});
        EXPECT_THAT(printed.out, testing::HasSubstr(R"("findings":[],"structure":[])")) << file;
        if (canEnd) {
            EXPECT_THAT(printed.out, testing::HasSubstr(R"("complete":true)")) << file;
        }
    }
}

TEST(Samples, TheEditInTheDungeonsReadmeMakesASoftLockThatCheckFinds) {
    const ScratchFolder folder;
    std::filesystem::copy(STATEYARD_SOURCE_DIR "/samples/dungeon", folder.path());
    const std::string edited =
        folder.write("dungeon.machine.json",
                     replaced(folder.read("dungeon.machine.json"), R"({"key": "ironKey"})", R"({"key": "goldKey"})"));
    const Printed printed = invoke({"check", edited.c_str(), "--time", "600"});
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.out, testing::AllOf(testing::HasSubstr("[soft-lock]"),
                                            testing::HasSubstr("state 'Playing/ArmouryDoor/Shut'"),
                                            testing::HasSubstr("neither can 'Playing/LairDoor/Open'")));
}

TEST(Samples, TheDungeonsScenariosPassOnItsExports) {
    const ScratchFolder folder;
    const std::string sample = STATEYARD_SOURCE_DIR "/samples/dungeon/dungeon";
    for (const std::string& exported : {folder.path("level.scxml"), folder.path("level.xstate.json")}) {
        ASSERT_EQ(invoke({"export", (sample + ".machine.json").c_str(), "-o", exported.c_str()}).status, 0);
        for (const char* scenario :
             {".walkthrough.scenario", ".knocked-out.scenario", ".levers-spring-back.scenario"}) {
            const Printed printed = invoke({"run", exported.c_str(), (sample + scenario).c_str()});
            EXPECT_EQ(printed.status, 0) << exported << scenario << printed.errors;
        }
    }
}

TEST(Samples, BothRiversBehaveAlikeAndHaveTwoShortestSolutions) {
    Host drawnHost(sampleProgram("samples/river-crossing/river-crossing.machine.json"));
    Host ruledHost(sampleProgram("samples/river-crossing/river-rules.machine.json"));
    Instance drawn(drawnHost);
    Instance ruled(ruledHost);
    drawn.start();
    ruled.start();
    EXPECT_EQ(solutionsOfBoth(drawn, ruled, 6), 0);
    EXPECT_EQ(solutionsOfBoth(drawn, ruled, 7), 2);
    EXPECT_GT(solutionsOfBoth(drawn, ruled, 11), 2);
}

} // namespace stateyard::test
