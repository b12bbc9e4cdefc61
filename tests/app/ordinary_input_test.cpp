// What people really type and save gives the result of a clean file, or an error that names the cause and the place.
#include "core/format/machine_file.h"
#include "stateyard/load.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

class OrdinaryInput : public testing::Test {
protected:
    Printed run(const std::string& members, const std::string& scenario) const {
        return invoke({"run", folder.write("m.machine.json", machineText(members)).c_str()}, scenario);
    }

    ScratchFolder folder;
};

TEST_F(OrdinaryInput, ANameIsFoundHoweverItsAccentsAreEncoded) {
    // Each name is declared with # and used with @.
    const std::string members = R"~("enums": {"K#": ["a", "v#"]},
        "variables": [{"name": "n#", "type": "int"}, {"name": "k", "type": "K@", "initial": "v@"}],
        "events": [{"name": "e#", "fields": [{"name": "f#", "type": "int"}]}], "functions": [{"name": "g#", "returns": "int"}],
        "states": [{"name": "A", "transitions": [{"on": "e@", "if": "k == 'v@'", "do": "n@ = event.f@ + g@()", "to": "P@/S@"}]},
            {"name": "P#", "entry": "raise('e@', {f@: 1}); raise('r#.x'); send('e@', {f@: 1}, 1s, '#'); cancel('@')", "transitions": [{"on": "done.state.P@", "to": "End"}],
             "states": [{"name": "S#", "transitions": [{"on": "r@", "if": "In('S@')", "to": "F"}]}, {"name": "F", "kind": "final"}]},
            {"name": "End", "transitions": [{"on": "e#", "to": "A"}]}])~";
    const std::string scenario =
        "returns g@ 2\nexpect not in S@\nset k=v@\nsend e@ f@=5\nwait 2s\nexpect in End\nexpect n@ == 7\nset n@=1\n";
    for (const auto& [one, other] : {std::pair("\u00E9", "e\u0301"),
                                     {"e\u0301", "\u00E9"},
                                     {"\u1EC7", "e\u0302\u0323"},
                                     {"\u30AC", "\u30AB\u3099"},
                                     {"\uD55C", "\u1112\u1161\u11AB"}}) {
        const Printed printed = run(replaced(replaced(members, "#", one), "@", other), replaced(scenario, "@", other));
        EXPECT_EQ(printed.status, 0) << one << printed.errors;
    }
    EXPECT_EQ(run(replaced(replaced(members, "#", "\u00E9"), "@", "e\u0300"), "").status, 2);
}

TEST_F(OrdinaryInput, EventsWithACommaBetweenAreSeveral) {
    const std::string members =
        R"("states": [{"name": "A", "transitions": [{"on": "push, kick", "to": "B"}]}, {"name": "B"}])";
    EXPECT_EQ(Rig(members).send("push"), "-A +B");
    EXPECT_EQ(Rig(members).send("kick"), "-A +B");
    EXPECT_THAT(format::writeMachine(machineOf(members)), HasSubstr(R"("on": ["push", "kick"])"));
}

TEST_F(OrdinaryInput, ANameWithACommaStaysWholeWhereTheFileShowsItToBeOne) {
    const std::string members =
        R"("states": [{"name": "A", "transitions": [{"on": "yes, sir", "to": "B"}]}, {"name": "B"}])";
    const std::string listed = replaced(members, R"("yes, sir")", R"(["yes, sir"])");
    for (const std::string& whole :
         {R"("events": [{"name": "yes, sir"}], )" + members, R"~("exit": "raise('yes, sir')", )~" + members, listed}) {
        EXPECT_EQ(Rig(whole).send("yes, sir"), "-A +B");
        const std::string saved = format::writeMachine(machineOf(whole));
        EXPECT_EQ(format::writeMachine(*format::readMachine(saved)), saved);
    }
    EXPECT_THAT(messagesOf(listed), HasSubstr("is one event's name"));
}

TEST_F(OrdinaryInput, AThousandPartsInARowAreNotDeep) {
    const std::string members =
        R"("variables": [{"name": "n", "type": "int"}], "states": [{"name": "A", "entry": "@"}])";
    const auto rows = [](std::size_t links) {
        return std::array{"if (" + repeated("n == 5 || ", links) + "n == 0) n = 7",
                          "if (" + repeated("n == 0 && ", links) + "true) n = 7",
                          repeated("if (n == 5) n = 1; else ", links) + "n = 7",
                          "n = " + repeated("n == 5 ? 1 : ", links) + "7", "n = " + repeated("0 + ", links) + "7"};
    };
    for (const std::string& code : rows(1000))
        EXPECT_EQ(run(replaced(members, "@", code), "expect n == 7\n").status, 0) << code.substr(0, 30);
    for (const std::string& code : rows(20'000))
        EXPECT_THAT(run(replaced(members, "@", code), "").errors, HasSubstr("1,000 operators or 'else if' in a row"));
}

TEST_F(OrdinaryInput, AFileThatIsNoMachineIsCalledWhatItIs) {
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    for (const auto& [name, bytes, cause] : std::vector<std::array<std::string, 3>>{
             {"a.machine.json", pointer, "git lfs pull"},
             {"a.scxml", pointer, "git lfs pull"},
             {"a.machine.json", std::string(900, '\0'), "only zero bytes"},
             {"a.xstate.json", std::string(900, '\0'), "only zero bytes"},
             {"a.mmd", "flowchart LR\n  A --> B\n", "flowchart"},
             {"a.puml", "@startuml\nclass Door\n@enduml\n", "class diagram"},
             {"a.controller", "%YAML 1.1\n--- !u!91\nAnimatorController:\n", "has no states"},
             {"a.tscn", "[gd_scene load_steps=2 format=3]\n", "no StateChart node"},
             {"a.png", "\x89PNG\r\n\x1A\n", "this is not a machine file"}})
        EXPECT_THAT(invoke({"run", folder.write(name, bytes).c_str()}).errors, HasSubstr(cause)) << name;
    EXPECT_THAT(load(pointer).messages, ElementsAre(HasSubstr("git lfs pull")));
    EXPECT_THAT(load(std::string(9, '\0')).messages, ElementsAre(HasSubstr("only zero bytes")));
}

TEST_F(OrdinaryInput, AnErrorNamesItsLineOfTheFile) {
    const std::string text = R"({"stateyard": 1, "name": "M",
        "variables": [{"name": "n", "type": "int"},
                      {"name": "m", "type": "itn"}],
        "invariants": "n >",
        "states": [{"name": "A", "states": [{"name": "B",
            "exit": "x = 1"}],
            "transitions": [{"on": "go", "to": "Nowhere",
                             "if": "helth > 0"}]}]})";
    for (const char* lineEnd : {"\n", "\r\n", "\r"}) {
        std::set<std::string> places;
        for (const std::string& message : load(replaced(text, "\n", lineEnd), "m").messages)
            places.insert(message.substr(0, message.find(' ')));
        EXPECT_THAT(places, ElementsAre("m:3:", "m:4:", "m:6:", "m:7:", "m:8:"));
    }
    const std::string path = folder.write("m.machine.json", text);
    EXPECT_THAT(invoke({"run", path.c_str()}).errors, HasSubstr(path + ":8: error: state 'A', transition 1"));
}

} // namespace stateyard::test
