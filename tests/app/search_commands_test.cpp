#include "core/json/json.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::HasSubstr;
using testing::Not;

class SearchCommands : public testing::Test {
protected:
    ScratchFolder folder;
    const std::string crypt = folder.write("crypt.machine.json", sourceFile("docs/crypt.machine.json"));
};

TEST_F(SearchCommands, CheckPrintsWhatTheManualShowsAndFails) {
    const Printed printed = invoke({"check", crypt.c_str()});
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(sourceFile("docs/checking.md"), HasSubstr(replaced(printed.out, crypt, "crypt.machine.json")));
    const json::Json report = *json::parseJson(invoke({"check", crypt.c_str(), "--json"}).out);
    EXPECT_EQ(report.find("complete")->text, "true");
    EXPECT_EQ(report.find("findings")->items.at(0).find("kind")->text, "soft-lock");
    EXPECT_EQ(report.find("findings")->items.at(0).find("where")->text, "Crypt/Chapel");
}

TEST_F(SearchCommands, ASolutionIsAScenario) {
    const Printed printed = invoke({"solve", crypt.c_str(), "--to", "Outside"});
    EXPECT_EQ(printed.status, 0);
    EXPECT_EQ(invoke({"run", crypt.c_str()}, printed.out + "expect in Outside\n").status, 0);
}

TEST_F(SearchCommands, NoSolutionFailsAndBadInputIsNamed) {
    const Printed none = invoke({"solve", crypt.c_str(), "--until", "In('Chapel') && In('Hall')", "--json"});
    EXPECT_EQ(none.status, 1);
    EXPECT_THAT(none.out, AllOf(HasSubstr(R"("complete":true,)"), HasSubstr(R"("more":false,"solutions":[]})")));
    const Printed slip = invoke({"solve", crypt.c_str(), "--to", "Outsde"});
    EXPECT_EQ(slip.status, 2);
    EXPECT_THAT(slip.errors, HasSubstr("did you mean 'Outside'?"));
    EXPECT_EQ(invoke({"solve", crypt.c_str()}).status, 2);
    EXPECT_EQ(
        invoke({"check",
                folder.write("bad.machine.json", machineText(R"("states": [{"name": "A", "entry": "x"}])")).c_str()})
            .status,
        2);
}

TEST_F(SearchCommands, TheCoverPassesAndTakesEveryTransition) {
    invoke({"check", crypt.c_str(), "--cover"});
    const Printed printed = invoke({"test", crypt.c_str(), "--min-coverage", "100"});
    EXPECT_EQ(printed.status, 0) << printed.out;
}

TEST_F(SearchCommands, TheCoverOfALargeMachineReachesItsLastSituationOrSaysWhatItLeftOut) {
    std::string variables = R"({"name": "steps", "type": "int", "min": 0, "max": 600, "clamp": true})";
    std::string transitions = R"({"on": "walk", "do": "steps += 1"})";
    std::string isOpen = "steps == 600";
    for (const std::string lever : {"a", "b", "c", "d", "e", "f", "g", "h"}) {
        variables += replaced(R"(, {"name": "@", "type": "bool"})", "@", lever);
        transitions += replaced(R"(, {"on": "pull_@", "do": "@ = true"})", "@", lever);
        isOpen += " && " + lever;
    }
    const std::string members = R"("variables": [)" + variables + R"(], "states": [{"name": "Hall", "transitions": [)" +
                                transitions + R"(, {"on": "leave", "to": "End", "if": ")" + isOpen +
                                R"("}]}, {"name": "End", "kind": "final"}])";
    const std::string path = folder.write("hall.machine.json", machineText(members));
    const Printed whole = invoke({"check", path.c_str(), "--cover", "--time", "200"});
    EXPECT_EQ(whole.status, 0);
    EXPECT_THAT(whole.errors, Not(HasSubstr("leave out")));
    EXPECT_EQ(invoke({"test", path.c_str(), "--min-coverage", "100"}).status, 0);

    const auto coverWithLittleMemory = [&](const std::string& changed) {
        folder.write("hall.machine.json", machineText(changed));
        return invoke({"check", path.c_str(), "--cover", "--memory", "2", "--time", "200"}).errors;
    };
    EXPECT_THAT(coverWithLittleMemory(members), HasSubstr("Kept "));
    EXPECT_EQ(invoke({"test", path.c_str(), "--min-coverage", "100"}).status, 0);
    EXPECT_THAT(coverWithLittleMemory(replaced(members, "600", "700")), HasSubstr("leave out 1 transition "));

    folder.write("hall.machine.json", machineText(replaced(members, "== 600", "== 600 && !a")));
    EXPECT_THAT(invoke({"check", path.c_str(), "--cover", "--time", "200"}).errors, Not(HasSubstr("leave out")));
}

TEST_F(SearchCommands, ACheckThatCannotDecideSaysSoInItsStatus) {
    const std::string members =
        R"("variables": [{"name": "far", "type": "float", "min": 0, "max": 20, "input": true}], "states": [
        {"name": "A", "transitions": [{"if": "far * far < 10", "to": "End"}]}, {"name": "End", "kind": "final"}])";
    const std::string path = folder.write("m.machine.json", machineText(members));
    const Printed printed = invoke({"check", path.c_str()});
    EXPECT_EQ(printed.status, 3);
    EXPECT_THAT(printed.out, HasSubstr("Undecided"));
    EXPECT_THAT(printed.out, HasSubstr("Proved: no run-time error or endless loop is possible."));
    EXPECT_EQ(invoke({"check", path.c_str(), "--allow-incomplete"}).status, 0);
    EXPECT_EQ(invoke({"check", crypt.c_str(), "--allow-incomplete"}).status, 1);
    folder.write("m.machine.json", machineText(replaced(members, R"("float")", R"("int")")));
    EXPECT_EQ(invoke({"check", path.c_str()}).status, 0);
}

TEST_F(SearchCommands, ARingIsCoveredWithOneSendForEachTransition) {
    std::string states;
    for (int state = 0; state < 500; ++state)
        states += R"(, {"name": "S)" + std::to_string(state) + R"(", "transitions": [{"on": "next", "to": "S)" +
                  std::to_string((state + 1) % 500) + R"("}, {"on": "back", "to": "S)" +
                  std::to_string((state + 499) % 500) + R"("}]})";
    const std::string ring = folder.write("ring.machine.json", machineText(R"("states": [)" + states.substr(1) + "]"));
    invoke({"check", ring.c_str(), "--cover", "--time", "200"});
    const std::string scenario = folder.read("ring.covers-1.scenario");
    EXPECT_EQ((scenario.size() - replaced(scenario, "\nsend ", "\nsend").size()), 1000U);
    EXPECT_EQ(invoke({"test", ring.c_str(), "--min-coverage", "100"}).status, 0);
}

} // namespace stateyard::test
