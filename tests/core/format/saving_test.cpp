#include "core/format/machine_file.h"
#include "core/model/state_names.h"
#include "stateyard/load.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

// Git may have given the file Windows line ends.
std::string everyKeyFile() {
    std::string text = sourceFile("tests/stored/version-1/every-key.machine.json");
    std::erase(text, '\r');
    return text;
}

std::string savedAgain(const std::string& text) {
    const auto machine = format::readMachine(text);
    return machine ? format::writeMachine(*machine) : machine.error().message;
}

} // namespace

TEST(Saving, OpeningAndSavingAFileWithEveryKeyChangesNoByte) {
    EXPECT_EQ(savedAgain(everyKeyFile()), everyKeyFile());
    EXPECT_THAT(load(everyKeyFile()).messages, testing::IsEmpty());
}

TEST(Saving, KeysAreOrderedDefaultsLeftOutAndReferencesShortened) {
    EXPECT_EQ(
        savedAgain(
            R"({"states": [{"transitions": [{"to": ["/A"], "internal": false, "if": "", "on": ["e"]}, {"after": 2.5}],
        "states": [], "entry": "", "name": "A"}], "variables": [], "capacities": {"sent": 32}, "name": "M", "stateyard": 1.0})"),
        R"({
  "stateyard": 1,
  "name": "M",
  "states": [
    {
      "name": "A",
      "transitions": [
        {"on": "e", "to": "A"},
        {"after": "2.5"}
      ]
    }
  ]
}
)");
}

TEST(Saving, MovingAStateChangesOneLine) {
    Machine machine = *format::readMachine(everyKeyFile());
    const StateHandle parent = StateNames(machine).find("Both", rootState).value();
    machine.states[parent].view->x = 333;
    EXPECT_EQ(format::writeMachine(machine), replaced(everyKeyFile(), R"({"x": 200,)", R"({"x": 333,)"));
}

TEST(Saving, ReferencesFollowARenamedState) {
    Machine machine = *format::readMachine(everyKeyFile());
    const StateHandle region = StateNames(machine).find("Left", rootState).value();
    machine.states[region].name = "West";
    EXPECT_EQ(format::writeMachine(machine), replaced(everyKeyFile(), "Left", "West"));
}

TEST(Saving, AMachineWithErrorsOpensAndKeepsThem) {
    for (const auto& [from, to] : {std::pair(R"("x-)", R"("y-)"),
                                   {R"("to": "Pick")", R"("to": "No/Where")"},
                                   {"done.state.Left", "done.state.Gone"},
                                   {"hp++", "hp +* ("},
                                   {R"("type": "Key")", R"("type": "Lock")"},
                                   {R"("name": "End")", R"("name": "Busy")"}}) {
        const std::string broken = replaced(everyKeyFile(), from, to);
        EXPECT_FALSE(load(broken)) << to;
        EXPECT_EQ(savedAgain(broken), broken) << to;
    }
}

TEST(Saving, AByteOrderMarkAndWindowsLineEndsMakeNoDifference) {
    EXPECT_EQ(savedAgain("\xEF\xBB\xBF" + replaced(everyKeyFile(), "\n", "\r\n")), everyKeyFile());
}

} // namespace stateyard::test
