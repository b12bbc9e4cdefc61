// No command destroys a file that it did not write, or calls a lost result a success.
#include "core/check/cover_files.h"
#include "core/files/atomic_write.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <fstream>

#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>

namespace {

std::function<void(int)> whenFlushed;

} // namespace

// Takes the place of the C library's, to see what is flushed and when.
extern "C" int fsync(int fd) {
    if (whenFlushed)
        whenFlushed(fd);
    return static_cast<int>(syscall(SYS_fsync, fd));
}
#endif

namespace stateyard::test {

namespace fs = std::filesystem;
using testing::HasSubstr;

class LostWork : public testing::Test {
protected:
    ScratchFolder folder;
    const std::string machine = folder.write("m.machine.json", machineText(R"("states": [{"name": "A", "transitions": [
        {"on": "left", "to": "B"}, {"on": "right", "to": "C"}]}, {"name": "B", "kind": "final"}, {"name": "C", "kind": "final"}])"));
};

TEST_F(LostWork, ACoverReplacesOnlyItsOwnUneditedFiles) {
    ASSERT_EQ(invoke({"check", machine.c_str(), "--cover"}).status, 0);
    const std::string edited = folder.read("m.covers-1.scenario") + "expect not in A\n";
    folder.write("m.covers-1.scenario", edited);
    const std::string second = folder.read("m.covers-2.scenario");
    folder.write("m.covers-9.scenario", replaced(second, "\n", "\r\n"));
    folder.write("m.covers-liked.scenario", second);
    folder.write("m.covers-3.scenario", "send left\n");

    EXPECT_THAT(invoke({"check", machine.c_str(), "--cover"}).errors, HasSubstr("Kept " + folder.path("m.covers-1")));
    EXPECT_EQ(folder.read("m.covers-1.scenario"), edited);
    EXPECT_EQ(folder.read("m.covers-3.scenario"), "send left\n");
    EXPECT_EQ(folder.read("m.covers-4.scenario"), second);
    EXPECT_EQ(folder.read("m.covers-liked.scenario"), second);
    EXPECT_FALSE(fs::exists(folder.path("m.covers-9.scenario")));
}

TEST_F(LostWork, AReportReplacesOnlyAReport) {
    folder.write("m.scenario", "send left\n");
    const std::string level = folder.write("level.xml", "<level/>");
    EXPECT_EQ(invoke({"test", machine.c_str(), "--junit", level.c_str()}).status, 2);
    EXPECT_EQ(folder.read("level.xml"), "<level/>");
    for (int run = 0; run < 2; ++run)
        EXPECT_EQ(invoke({"test", machine.c_str(), "--junit", folder.path("report.xml").c_str()}).status, 0);
}

TEST_F(LostWork, AResultThatCannotBePrintedIsAFailure) {
    folder.write("m.scenario", "send left\n");
    const char* file = machine.c_str();
    for (std::vector<const char*> arguments :
         std::vector<std::vector<const char*>>{{"check", file},
                                               {"check", file, "--json"},
                                               {"run", file},
                                               {"test", file},
                                               {"solve", file, "--to", "B"},
                                               {"export", file, "-o", "-", "--format", "dot"},
                                               {"--version"}}) {
        arguments.insert(arguments.begin(), "stateyard");
        std::istringstream in;
        std::ofstream full("/dev/full");
        std::ostringstream errors;
        EXPECT_EQ(cli::runCommandLine(arguments, {in, full, errors}), 2) << arguments[1];
        EXPECT_THAT(errors.str(), HasSubstr("could not be written"));
    }
}

#ifdef __linux__
TEST_F(LostWork, ALinkStaysALinkThoughItLeadsNowhereYet) {
    fs::create_symlink("middle", folder.path("link"));
    fs::create_symlink("real", folder.path("middle"));
    EXPECT_FALSE(files::replaceFileAtomically(folder.path("link"), "text"));
    EXPECT_EQ(folder.read("real"), "text");
    fs::create_symlink("gone/real", folder.path("astray"));
    fs::create_symlink("ring", folder.path("ring"));
    EXPECT_TRUE(files::replaceFileAtomically(folder.path("astray"), "text"));
    EXPECT_TRUE(files::replaceFileAtomically(folder.path("ring"), "text"));
    for (const char* link : {"link", "middle", "astray", "ring"})
        EXPECT_TRUE(fs::is_symlink(folder.path(link))) << link;
}

TEST_F(LostWork, TheNewBytesAreOnDiskBeforeTheyTakeTheName) {
    const std::string path = folder.write("file", "old");
    std::vector<std::string> flushes;
    whenFlushed = [&](int descriptor) {
        const fs::path flushed = fs::read_symlink("/proc/self/fd/" + std::to_string(descriptor));
        flushes.push_back((fs::is_directory(flushed) ? "folder" : folder.read(flushed.filename().string())) +
                          " while " + folder.read("file"));
    };
    EXPECT_FALSE(files::replaceFileAtomically(path, "new"));
    whenFlushed = nullptr;
    EXPECT_THAT(flushes, testing::ElementsAre("new while old", "folder while new"));
}
#endif

TEST_F(LostWork, OurOwnRenamesAreNoEditsOfACover) {
    ASSERT_TRUE(check::writeCover(machine, {{"send left\n", "send right\n"}}));
    const std::string second = folder.read("m.covers-2.scenario");
    folder.write("m.covers-2.scenario", check::withChecksumKept(second, replaced(second, "right", "east")));
    EXPECT_THAT(check::writeCover(machine, {{"send left\n"}})->removed, testing::SizeIs(1));
}

TEST_F(LostWork, AnOldCoverIsKeptWhileItTakesWhatTheSearchCannotReach) {
    const auto coverWith = [this](const std::string& guard) {
        folder.write("m.machine.json", machineText(replaced(R"(
            "variables": [{"name": "x", "type": "int", "min": 0, "max": 100000, "input": true}],
            "states": [{"name": "A", "transitions": [{"on": "magic", "if": "@", "to": "B"}, {"on": "go", "to": "B"}]},
                       {"name": "B", "kind": "final"}])",
                                                            "@", guard)));
        return invoke({"check", machine.c_str(), "--cover"}).errors;
    };
    coverWith("x == 1601");
    EXPECT_THAT(coverWith("x * 7 % 9973 == 1234"),
                testing::AllOf(HasSubstr("Kept "), testing::Not(HasSubstr("leave out 1"))));
    EXPECT_EQ(invoke({"test", machine.c_str(), "--min-coverage", "100"}).status, 0);
    // Now the old one fails.
    EXPECT_THAT(coverWith("x * 7 % 9973 == 2345"),
                testing::AllOf(HasSubstr("leave out 1 transition"), testing::Not(HasSubstr("Kept "))));
    EXPECT_EQ(invoke({"test", machine.c_str()}).status, 0);
}

} // namespace stateyard::test
