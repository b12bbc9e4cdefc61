#include "core/exchange/export_files.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <csignal>

#ifdef __unix__
#include <sys/resource.h>
#endif

namespace stateyard::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class ExportCommand : public testing::Test {
protected:
    Printed exportTo(std::string_view name, std::vector<const char*> options = {}) const {
        const std::string output = folder.path(name);
        options.insert(options.begin(), {"export", input.c_str(), "-o", output.c_str()});
        return invoke(options);
    }

    ScratchFolder folder;
    std::string input = folder.write("door.machine.json", sourceFile("tests/app/door.machine.json"));
};

TEST_F(ExportCommand, TheFormatComesFromTheEndingUnlessOneIsNamed) {
    const Printed printed = exportTo("door.DOT");
    EXPECT_EQ(printed.status, Fine);
    EXPECT_THAT(printed.errors, HasSubstr("door.DOT: note: the declarations are left out: 2 variables"));
    EXPECT_THAT(folder.read("door.DOT"), StartsWith("digraph"));
    EXPECT_EQ(exportTo("door.dot", {"--format", "plantuml"}).status, Fine);
    EXPECT_THAT(folder.read("door.dot"), StartsWith("@startuml"));
    EXPECT_EQ(invoke({"export", input.c_str(), "-o", "-", "--format", "plantuml"}).out, folder.read("door.dot"));
}

TEST_F(ExportCommand, BadUsageIsRefusedWithItsCauseAndWritesNothing) {
    const std::string before = folder.read("door.machine.json");
    for (const auto& [printed, cause] : {std::pair(exportTo("door.txt"), "its ending names no format"),
                                         {exportTo("door.dot", {"--format", "visio"}), "there is no format 'visio'"},
                                         {exportTo("door.dot", {"--dark"}), "are for pictures"},
                                         {exportTo("door.svg", {"--scale", "3"}), "--scale is for PNG"},
                                         {exportTo("nowhere/door.dot"), "could not be written: No such file"},
                                         {exportTo("./door.machine.json", {"--format", "dot"}), "being read"}}) {
        EXPECT_EQ(printed.status, BadInput);
        EXPECT_THAT(printed.errors, HasSubstr(cause));
    }
    EXPECT_EQ(folder.read("door.machine.json"), before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(ExportCommand, AMachineWithErrorsIsExportedAndItsErrorsArePrinted) {
    input = folder.write("a.machine.json", machineText(R"("states": [{"name": "A", "transitions": [{"to": "B"}]}])"));
    const Printed printed = exportTo("a.mmd");
    EXPECT_EQ(printed.status, Fine);
    EXPECT_THAT(printed.errors, HasSubstr("a.machine.json: error: state 'A'"));
    EXPECT_THAT(folder.read("a.mmd"), HasSubstr("B?"));
}

TEST_F(ExportCommand, AMachineFileGainsNoPlaces) {
    input = folder.write("a.machine.json", machineText(R"("states": [{"name": "A"}])"));
    EXPECT_EQ(exportTo("b.machine.json").status, Fine);
    EXPECT_THAT(folder.read("b.machine.json"), AllOf(HasSubstr(R"("name": "A")"), Not(HasSubstr("view"))));
}

#ifdef __unix__
TEST_F(ExportCommand, AWriteThatIsCutShortLeavesTheOldFileAndNoOther) {
    folder.write("door.dot", "old");
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{100, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const Printed printed = exportTo("door.dot");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(printed.status, BadInput);
    EXPECT_THAT(printed.errors, HasSubstr("File too large"));
    EXPECT_EQ(folder.read("door.dot"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}
#endif

TEST_F(ExportCommand, ACompanionReplacesOnlyAFileThatAnExportWrote) {
    const auto exportWith = [this](const std::string& code) {
        return *writeExport(folder.path("door.xstate.json"),
                            {"{}", {}, Companion{".js", "// Ours", "// Ours\n" + code}});
    };
    exportWith("one");
    EXPECT_THAT(exportWith("two"), ElementsAre(HasSubstr("door.js belongs with it, and was written")));
    EXPECT_EQ(folder.read("door.js"), "// Ours\ntwo");
    folder.write("door.js", "mine");
    EXPECT_THAT(exportWith("three"), ElementsAre(HasSubstr("was not written")));
    EXPECT_EQ(folder.read("door.js"), "mine");
}

} // namespace stateyard::test
