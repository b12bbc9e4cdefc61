#include "core/support/text.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <pugixml.hpp>

namespace stateyard::test {

using testing::HasSubstr;
using testing::Not;

class TestCommand : public testing::Test {
protected:
    TestCommand() {
        write("door.machine.json", machineText(R"~("variables": [{"name": "n", "type": "int", "max": 1}], "states": [
            {"name": "Shut", "transitions": [{"on": "push", "to": "Back"}, {"on": "kick", "do": "n++"}]},
            {"name": "Open", "states": [{"name": "Back", "kind": "history", "transitions": [{"to": "Ajar"}]},
                                        {"name": "Ajar"}, {"name": "Wide"}]}])~"));
    }

    void write(const std::string& name, const std::string& text) const { scratch.write(name, text); }

    ScratchFolder scratch;
    const std::string folder = scratch.path();
};

TEST_F(TestCommand, APassSaysWhatWasNeverReached) {
    write("opens.scenario", "send push\nexpect in Ajar\n");
    const Printed printed = invoke({"test", folder.c_str()});
    EXPECT_EQ(printed.status, 0);
    EXPECT_EQ(printed.out, scratch.path("door.machine.json") + "\n"
                                                               "  ok    opens.scenario\n"
                                                               "  covered 3 of 4 states and 2 of 3 transitions\n"
                                                               "    never entered: Open/Wide\n"
                                                               "    never taken: Shut, transition 2 (on kick)\n"
                                                               "1 passed, 0 failed\n");
}

TEST_F(TestCommand, AFailedExpectationOrARunTimeErrorFailsAtItsLine) {
    write("a.scenario", "# First.\nexpect in Open\nexpect n == 5\n");
    write("b.scenario", "send kick\nsend kick\n");
    const Printed printed = invoke({"test", folder.c_str()});
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.out, HasSubstr("FAIL  a.scenario:2: expected to be in 'Open', but the machine is in Shut\n"));
    EXPECT_THAT(printed.out, HasSubstr("FAIL  b.scenario:2: state 'Shut', transition 2 (on kick), action"));
    EXPECT_THAT(printed.out, HasSubstr("0 passed, 2 failed"));
}

TEST_F(TestCommand, TheMinimumHoldsForStatesAndForTransitionsOverAllScenarios) {
    write("a.scenario", "send push");
    EXPECT_EQ(invoke({"test", folder.c_str(), "--min-coverage", "66"}).status, 0);
    const Printed printed = invoke({"test", folder.c_str(), "--min-coverage", "67"});
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.out, HasSubstr("coverage: 66.6 % is below the minimum of 67 %"));
    write("b.scenario", "send kick");
    EXPECT_EQ(invoke({"test", folder.c_str(), "--min-coverage", "75"}).status, 0);
    EXPECT_EQ(invoke({"test", folder.c_str(), "--min-coverage", "76"}).status, 1);
}

TEST_F(TestCommand, AScenarioNamedForOneMachineRunsOnThatAlone) {
    write("door.2.machine.json", machineText(R"("states": [{"name": "Other"}])"));
    write("door.shut.scenario", "expect in Shut");
    write("door.2.scenario", "expect in Other");
    write("both.scenario", "wait 1s");
    const Printed printed = invoke({"test", folder.c_str()});
    EXPECT_EQ(printed.status, 0);
    EXPECT_THAT(printed.out, HasSubstr("4 passed, 0 failed"));
}

TEST_F(TestCommand, NothingToTestIsAnErrorAndNeverAPass) {
    EXPECT_THAT(invoke({"test", folder.c_str()}).errors, HasSubstr("no .scenario file"));
    EXPECT_EQ(invoke({"test", folder.c_str()}).status, 2);
    EXPECT_EQ(invoke({"test", (folder + "/missing").c_str()}).status, 2);
    write("blank.scenario", "# To do.\n");
    EXPECT_THAT(invoke({"test", folder.c_str()}).out, HasSubstr("tests nothing"));
    EXPECT_EQ(invoke({"test", folder.c_str()}).status, 2);
}

TEST_F(TestCommand, ABrokenMachineDoesNotKeepTheOthersFromBeingTested) {
    write("broken.machine.json", "{");
    write("a.scenario", "send push");
    const Printed printed = invoke({"test", folder.c_str(), "--json"});
    EXPECT_EQ(printed.status, 2);
    EXPECT_THAT(printed.out, HasSubstr(R"(broken.machine.json","passed":false,"tests":[],"error":")"));
    EXPECT_THAT(printed.out, HasSubstr(R"(door.machine.json","passed":true,)"));
}

TEST_F(TestCommand, JsonHasEachScenarioAndWhatWasMissed) {
    write("a.scenario", "send push");
    write("b.scenario", "\nexpect in Open");
    EXPECT_EQ(invoke({"test", folder.c_str(), "--json", "--min-coverage", "90"}).out,
              R"({"machine":")" + replaceAll(scratch.path("door.machine.json"), "\\", "\\\\") +
                  R"(","passed":false,"tests":[{"name":"a.scenario","passed":true},)"
                  R"({"name":"b.scenario","passed":false,"line":2,)"
                  R"("message":"expected to be in 'Open', but the machine is in Shut"}],)"
                  R"("coverage":{"states":4,"transitions":3,"neverEntered":["Open/Wide"],)"
                  R"~("neverTaken":[{"where":"Shut","number":2,"label":"transition 2 (on kick)"}],"enough":false}})~"
                  "\n");
}

TEST_F(TestCommand, TheJunitFileNeverTakesThePlaceOfAMachineOrAScenario) {
    for (const char* name : {"door.machine.json", "door.scenario", "-"}) {
        const Printed printed = invoke({"test", ".", "--junit", name});
        EXPECT_EQ(printed.status, 2);
        EXPECT_THAT(printed.errors, HasSubstr("--junit needs a file for the report"));
    }
}

TEST_F(TestCommand, TheJunitFileTellsFailuresFromErrorsAndKeepsTextAsText) {
    write("a.scenario", "send push");
    write("b & c.scenario", "expect n < 0");
    write("d.scenario", "\x1b[32mjump");
    const std::string path = folder + "/report.xml";
    invoke({"test", folder.c_str(), "--junit", path.c_str()});
    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_file(path.c_str()));
    EXPECT_TRUE(xml.select_node("/testsuites/testsuite[@tests=3 and @failures=1 and @errors=1]"));
    EXPECT_THAT(xml.select_node("//testcase[@name='b & c.scenario']/failure").node().text().get(),
                HasSubstr("b & c.scenario:1: expected n < 0"));
    EXPECT_THAT(xml.select_node("//error").node().text().get(), Not(HasSubstr("\x1b")));
    EXPECT_THAT(invoke({"test", folder.c_str(), "--junit", folder.c_str()}).errors, HasSubstr("could not be written"));
}

TEST_F(TestCommand, ATypoInAnEventFailsUnlessTheEventIsMeantToBeUnknown) {
    const auto printedFor = [this](const std::string& scenario) {
        write("door.scenario", scenario + "\n");
        return invoke({"test", folder.c_str()});
    };
    EXPECT_EQ(printedFor("send psuh").status, 1);
    EXPECT_THAT(printedFor("send psuh").out,
                HasSubstr("door.scenario:1: nothing listens for 'psuh'; did you mean 'push'?"));
    EXPECT_THAT(printedFor("send dance").out, HasSubstr("write: send unknown dance"));
    EXPECT_EQ(printedFor("send unknown dance").status, 0);
    EXPECT_EQ(printedFor("send unknown push\nexpect in Ajar").status, 0);
    EXPECT_EQ(printedFor("send push.hard").status, 0);
    const Printed run = invoke({"run", scratch.path("door.machine.json").c_str()}, "send psuh\n");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.errors, HasSubstr("note: nothing listens for 'psuh'"));
    write("door.machine.json", machineText(R"("events": [{"name": "unknown", "fields": [{"name": "n", "type": "int"}]}],
        "states": [{"name": "A"}])"));
    EXPECT_EQ(printedFor("send unknown\nsend unknown n=1\nsend unknown n = 1").status, 0);
}

TEST_F(TestCommand, NoScenarioIsSkipped) {
    write("door.scenario", "send push\n");
    std::filesystem::create_directories(scratch.path("loud"));
    write("loud/DOOR.MACHINE.JSON", scratch.read("door.machine.json"));
    for (const char* name : {"door.a.SCENARIO", "b.scenario.txt", "Door.c.Scenario.TXT", "loud/door.scenario"})
        write(name, "expect in Wide\n");
    EXPECT_THAT(invoke({"test", folder.c_str()}).out, HasSubstr("1 passed, 4 failed"));
    std::filesystem::remove(scratch.path("loud/DOOR.MACHINE.JSON"));
    EXPECT_THAT(invoke({"test", folder.c_str()}).out,
                AllOf(HasSubstr("has no machine in its folder"), HasSubstr("1 passed, 4 failed")));
    write("loud/door.scxml",
          R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0"><state id="Wide"/></scxml>)");
    EXPECT_THAT(invoke({"test", folder.c_str()}).out, HasSubstr("2 passed, 3 failed"));
    write("lamp.scxml", scratch.read("loud/door.scxml"));
    write("lamp.scenario", "expect in Wide\n");
    EXPECT_THAT(invoke({"test", folder.c_str()}).out, HasSubstr("4 passed, 3 failed"));
}

#ifndef _WIN32 // where no file can have such a name
TEST_F(TestCommand, TheReportHoldsOnlyWhatXmlAllows) {
    write("door.machine.json",
          machineText(R"("states": [{"name": "A\uffff\ufffe\u0001 \ud83c\udfb2"}, {"name": "B"}])"));
    write("caf\xE9 \xED\xA0\x80.scenario", "expect in B\n");
    invoke({"test", folder.c_str(), "--junit", scratch.path("out.xml").c_str()});
    EXPECT_THAT(scratch.read("out.xml"), HasSubstr("is in A??? 🎲<"));
    EXPECT_THAT(scratch.read("out.xml"), HasSubstr(R"(name="caf? ?.scenario")"));
}
#endif

} // namespace stateyard::test
