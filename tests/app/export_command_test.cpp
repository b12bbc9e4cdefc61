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

TEST_F(ExportCommand, AScriptReplacesOnlyWhatWasGenerated) {
    for (const char* name : {"door.gd", "door.ts", "door.d.ts", "door.js"}) {
        EXPECT_EQ(exportTo(name).status, Fine) << name;
        EXPECT_EQ(exportTo(name, {"--adapter"}).status, Fine) << name;
        folder.write(name, "mine");
        EXPECT_EQ(exportTo(name).status, BadInput) << name;
        EXPECT_EQ(folder.read(name), "mine");
    }
}

TEST_F(ExportCommand, BadUsageIsRefusedWithItsCauseAndWritesNothing) {
    const std::string before = folder.read("door.machine.json");
    for (const auto& [printed, cause] : {std::pair(exportTo("door.txt"), "the file extension is not a known format"),
                                         {exportTo("door.dot", {"--format", "visio"}), "there is no format 'visio'"},
                                         {exportTo("door.dot", {"--dark"}), "are for pictures"},
                                         {exportTo("door.dot", {"--adapter"}), "--adapter is for generated code"},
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
    EXPECT_THAT(printed.errors, HasSubstr("a.machine.json:1: error: state 'A'"));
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
    const Printed printed = exportTo("door.dot", {"--force"});
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(printed.status, BadInput);
    EXPECT_THAT(printed.errors, HasSubstr("File too large"));
    EXPECT_EQ(folder.read("door.dot"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}
#endif

class Overwriting : public ExportCommand {
protected:
    void expectKept(std::string_view name, std::string_view cause) const {
        const std::string before = folder.read(name);
        const Printed printed = exportTo(name);
        EXPECT_EQ(printed.status, BadInput) << name;
        EXPECT_THAT(printed.errors, AllOf(HasSubstr(cause), HasSubstr("--force")));
        EXPECT_EQ(folder.read(name), before);
    }

    void expectReplaced(std::string_view name) const {
        const std::string before = std::filesystem::exists(folder.path(name)) ? folder.read(name) : "";
        EXPECT_EQ(exportTo(name).status, Fine) << name;
        EXPECT_NE(folder.read(name), before) << name;
    }

    void useMachineWithState(const std::string& name) {
        input = folder.write("in.machine.json", machineText(R"("states": [{"name": ")" + name + R"("}])"));
    }

    void useForeignFileWithStates(const std::string& states) {
        input = folder.write("in.scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml'>" + states + "</scxml>");
    }
};

TEST_F(Overwriting, AHandWrittenFileIsReplacedOnlyByForce) {
    for (const auto& [name, text] : {std::pair("a.hpp", "#pragma once\n"),
                                     {"a.mmd", "---\ntitle: 'Door'\n---\nstateDiagram-v2\n    [*] --> Shut\n"},
                                     {"a.scxml", "<scxml name='Door'><state id='Shut'/></scxml>"},
                                     {"a.xstate.json", R"({"id": "Door", "states": {"Shut": {}}})"},
                                     {"a.machine.json", "send push\n"}}) {
        folder.write(name, text);
        expectKept(name, "something that Stateyard did not export");
        EXPECT_EQ(exportTo(name, {"--force"}).status, Fine);
        EXPECT_NE(folder.read(name), text);
    }
}

TEST_F(Overwriting, AnUneditedOutputIsReplacedWhateverItsMachine) {
    std::vector names{"a.hpp", "a.cs", "a.mmd", "a.puml", "a.dot", "a.scxml", "a.xstate.json"};
#ifdef STATEYARD_WITH_QT
    names.insert(names.end(), {"a.svg", "a.png", "a.pdf"});
#endif
    for (const char* name : names) {
        useMachineWithState("First");
        expectReplaced(name);
        useMachineWithState("Second");
        expectReplaced(name);
    }
}

TEST_F(Overwriting, DiagramsOfTheFirstReleaseAreKnownWithoutAMark) {
    folder.write("a.mmd", "---\ntitle: 'Door'\n---\nstateDiagram-v2\n    state \"Shut\" as s1\n");
    expectReplaced("a.mmd");
    folder.write("a.puml", "@startuml\r\ntitle Door\r\nhide empty description\r\nstate \"Shut\" as s1\r\n@enduml\r\n");
    expectReplaced("a.puml");
}

TEST_F(Overwriting, AMachineReplacesAnEarlierVersionOfItselfButNoOtherOfItsName) {
    useMachineWithState("A");
    expectReplaced("out.machine.json");
    input = folder.write("in.machine.json", machineText(R"("states": [{"name": "A"}, {"name": "B"}])"));
    expectReplaced("out.machine.json");
    useMachineWithState("C");
    expectKept("out.machine.json", "another machine, 'Test'");
    expectKept("door.machine.json", "another machine, 'Door'");
}

TEST_F(Overwriting, AnEditedExportIsKept) {
    useMachineWithState("A");
    expectReplaced("a.scxml");
    folder.write("a.scxml", replaced(folder.read("a.scxml"), "<state ", "<final id='Mine'/><state "));
    expectKept("a.scxml", "edited since");
    useMachineWithState("B");
    expectKept("a.scxml", "edited since");
}

TEST_F(Overwriting, AnImportIsReplacedUntilItIsEdited) {
    useForeignFileWithStates("<state id='A'/>");
    expectReplaced("out.machine.json");
    useForeignFileWithStates("<state id='B'/>");
    expectReplaced("out.machine.json");
    folder.write("out.machine.json", replaced(folder.read("out.machine.json"), R"("B")", R"("B", "note": "Mine")"));
    expectKept("out.machine.json", "edits that the imported file lacks");
}

TEST_F(Overwriting, AnImportIsNotReplacedByAnotherMachineFile) {
    useForeignFileWithStates("<state id='A'/>");
    expectReplaced("out.machine.json");
    useMachineWithState("B");
    expectKept("out.machine.json", "another machine");
}

TEST_F(Overwriting, AnExportComesBackOverItsMachineOnlyIfThatHasNotChanged) {
    useMachineWithState("A");
    expectReplaced("a.scxml");
    const std::string exported = folder.read("a.scxml");
    const std::string original = folder.read("in.machine.json");
    input = folder.write("a.scxml", replaced(exported, "<state ", "<final id='Theirs'/><state "));
    expectReplaced("in.machine.json");
    folder.write("in.machine.json", replaced(original, R"("A")", R"("A", "note": "Mine")"));
    expectKept("in.machine.json", "edits that the imported file lacks");
}

TEST_F(Overwriting, TheInputCanBeRewrittenInItsOwnFormat) {
    useForeignFileWithStates("<state id='A'/>");
    expectReplaced("in.scxml");
}

TEST_F(Overwriting, AHandWrittenCompanionStopsTheWholeExport) {
    folder.write("door.xstate.mjs", "mine");
    EXPECT_THAT(exportTo("door.xstate.json").errors, AllOf(HasSubstr("door.xstate.mjs"), HasSubstr("--force")));
    EXPECT_EQ(folder.read("door.xstate.mjs"), "mine");
    EXPECT_FALSE(std::filesystem::exists(folder.path("door.xstate.json")));
    EXPECT_EQ(exportTo("door.xstate.json", {"--force"}).status, Fine);
    EXPECT_THAT(folder.read("door.xstate.mjs"), HasSubstr("implementations"));
    EXPECT_EQ(exportTo("door.xstate.json").status, Fine);
}

} // namespace stateyard::test
