// Comparing and merging through the real git program, which Wine lacks.
#ifndef _WIN32
#include "core/format/machine_file.h"
#include "core/support/text.h"
#include "tests/app/invoke.h"
#include "tests/support/git_repository.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class GitRepository : public testing::Test {
protected:
    GitRepository() {
        std::filesystem::create_directory(folder.path("my levels"));
        commit(door);
    }

    void commit(const std::string& members, const std::string& name = "my levels/dör.machine.json") {
        folder.write(name, textOf(members));
        commitAll(folder.path());
    }

    void setUpDrivers() {
        // NOLINTNEXTLINE(bugprone-command-processor)
        ASSERT_EQ(std::system(("\"" STATEYARD_PROGRAM "\" git-setup \"" + folder.path("my levels") + "\"").c_str()), 0);
        commitAll(folder.path());
    }

    // It ends on main.
    void branch(const std::string& ours, const std::string& theirs,
                const std::string& name = "my levels/dör.machine.json") {
        ASSERT_TRUE(git("checkout -b side"));
        commit(theirs, name);
        ASSERT_TRUE(git("checkout main"));
        commit(ours, name);
    }

    bool git(const std::string& arguments) {
        // It reads no settings but those of the repository.
        const std::string program = "GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_EDITOR=true git -C \"" +
                                    folder.path() + "\" -c user.name=Test -c user.email=test@localhost ";
        // NOLINTNEXTLINE(bugprone-command-processor)
        return std::system((program + arguments + " >\"" + log.path("out") + "\" 2>&1").c_str()) == 0;
    }
    std::string now() const { return folder.read("my levels/dör.machine.json"); }
    static std::string textOf(const std::string& members) { return format::writeMachine(machineOf(members)); }

    const std::string door = R"("states": [{"name": "Locked", "transitions": [{"on": "unlock", "to": "Open"}]},
                                           {"name": "Open", "transitions": [{"after": "3s", "to": "Locked"}]}])";
    const std::string renamed = replaceAll(door, "Locked", "Bolted");
    const std::string kicked =
        replaced(door, R"("to": "Locked"})", R"("to": "Locked"}, {"on": "kick", "to": "Locked"})");
    ScratchFolder folder;
    ScratchFolder log;
    std::string file = folder.path("my levels/dör.machine.json");
};

TEST_F(GitRepository, ABranchWithANewArrowMergesIntoOneWithARename) {
    setUpDrivers();
    branch(renamed, kicked);
    EXPECT_TRUE(git("merge side")) << log.read("out");
    EXPECT_EQ(now(), textOf(replaceAll(kicked, "Locked", "Bolted")));
}

TEST_F(GitRepository, ARebaseMergesEachCommit) {
    setUpDrivers();
    branch(renamed, kicked);
    commit(replaced(renamed, "3s", "5s"));
    EXPECT_TRUE(git("rebase side")) << log.read("out");
    EXPECT_EQ(now(), textOf(replaced(replaceAll(kicked, "Locked", "Bolted"), "3s", "5s")));
}

TEST_F(GitRepository, AFileThatBothSidesAddedHasWhatEitherHas) {
    setUpDrivers();
    branch(door + R"(, "note": "ours")", kicked, "new.machine.json");
    EXPECT_TRUE(git("merge side")) << log.read("out");
    EXPECT_EQ(folder.read("new.machine.json"), textOf(kicked + R"(, "note": "ours")"));
}

TEST_F(GitRepository, AConflictStopsTheMergeAndTheMachineDoesNotRun) {
    setUpDrivers();
    branch(replaced(door, "3s", "9s"), replaced(door, "3s", "1s"));
    EXPECT_FALSE(git("merge side"));
    EXPECT_THAT(log.read("out"), AllOf(HasSubstr("my levels/dör.machine.json: conflict: The trigger"),
                                       HasSubstr("Ours: `after 9s`. Theirs: `after 1s`.")));
    const Printed run = invoke({"run", file.c_str()});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.errors, HasSubstr("a merge left conflicts in this machine"));
}

TEST_F(GitRepository, ASideThatCannotBeReadLeavesBothSidesInTheFile) {
    setUpDrivers();
    branch(renamed, kicked);
    folder.write("my levels/dör.machine.json", textOf(renamed) + ",");
    commitAll(folder.path());
    EXPECT_FALSE(git("merge side"));
    EXPECT_THAT(now(), AllOf(HasSubstr("<<<<<<<"), HasSubstr("Bolted"), HasSubstr("kick")));
}

TEST_F(GitRepository, AMergeKeepsOurLineEnds) {
    const auto written = [&](const char* name, const std::string& members) {
        return log.write(name, replaceAll(textOf(members), "\n", "\r\n"));
    };
    EXPECT_EQ(
        invoke({"merge", file.c_str(), written("a", renamed).c_str(), written("b", kicked).c_str(), "-o", "-"}).out,
        replaceAll(textOf(replaceAll(kicked, "Locked", "Bolted")), "\n", "\r\n"));
}

TEST_F(GitRepository, GitDiffPrintsSentences) {
    setUpDrivers();
    folder.write("my levels/dör.machine.json", textOf(renamed));
    EXPECT_TRUE(git("diff"));
    EXPECT_EQ(log.read("out"),
              "my levels/dör.machine.json\nRenamed the state 'Locked' to 'Bolted'.\nThe behaviour is the same.\n\n");
    EXPECT_EQ(invoke({"diff", "git:HEAD", file.c_str()}).status, 1);
    commit(door, "-new.machine.json");
    EXPECT_TRUE(git("show --ext-diff"));
    EXPECT_THAT(log.read("out"), HasSubstr("Added the machine 'Test', with 2 states and 2 transitions."));
}

TEST_F(GitRepository, SettingUpTwiceKeepsTheOtherAttributesAndAddsOneLine) {
    folder.write(".gitattributes", "*.png binary");
    EXPECT_EQ(invoke({"git-setup", folder.path().c_str()}).status, 0);
    EXPECT_EQ(invoke({"git-setup", folder.path().c_str()}).status, 0);
    EXPECT_EQ(folder.read(".gitattributes"), "*.png binary\n*.machine.json diff=stateyard merge=stateyard\n");
    EXPECT_THAT(invoke({"git-setup", log.path().c_str()}).errors, HasSubstr("not in a Git repository"));
}

TEST_F(GitRepository, TheMarkersOfATextMergeAreReadAsConflicts) {
    branch(renamed, kicked);
    const auto opened = [](const std::string& path) {
        return invoke({"export", path.c_str(), "-o", "-", "--format", "machine"}).out;
    };
    for (const std::string style : {"merge", "diff3"}) {
        ASSERT_FALSE(git("-c merge.conflictStyle=" + style + " merge side"));
        ASSERT_THAT(now(), HasSubstr("<<<<<<<"));
        EXPECT_THAT(invoke({"run", file.c_str()}).errors, HasSubstr("a merge left conflicts in this machine"));
        EXPECT_THAT(opened(file), AllOf(HasSubstr(R"({"on": "kick", "to": "Bolted"})"), HasSubstr("only in the text")));
        // A copy, or a file with edits, has only its own text to go by.
        EXPECT_THAT(opened(log.write("copy.machine.json", replaceAll(now(), "\n", "\r\n"))), HasSubstr("kick"));
        folder.write("my levels/dör.machine.json", replaced(now(), "unlock", "turn"));
        EXPECT_THAT(opened(file), AllOf(HasSubstr("kick"), HasSubstr(R"("on": "turn")")));
        ASSERT_TRUE(git("merge --abort"));
    }
}

TEST_F(GitRepository, MergingWithAnUnchangedSideKeepsTheOtherSidesBytes) {
    const std::string typed = replaceAll(machineText(kicked), "\n", "\r\n");
    const std::string other = log.write("other.machine.json", typed);
    EXPECT_EQ(invoke({"merge", file.c_str(), file.c_str(), other.c_str(), "-o", "-"}).out, typed);
    EXPECT_EQ(invoke({"merge", file.c_str(), other.c_str(), file.c_str(), "-o", "-"}).out, typed);
    EXPECT_EQ(invoke({"merge", file.c_str(), other.c_str(), file.c_str(), "-o", log.write("notes.txt", "mine").c_str()})
                  .status,
              2);
    EXPECT_EQ(log.read("notes.txt"), "mine");
}

} // namespace

} // namespace stateyard::test
#endif
