#include "core/compare/behaviour.h"
#include "core/format/machine_file.h"
#include "core/simulate/scenario_suite.h"
#include "core/support/text.h"
#include "tests/support/level_parts.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using Result = compare::Behaviour::Result;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string gate = R"~("enums": {"Key": ["brass", "iron"]},
    "variables": [{"name": "tries", "type": "int", "min": 0, "max": 3}, {"name": "powered", "type": "bool", "input": true}],
    "events": [{"name": "unlock", "fields": [{"name": "key", "type": "Key"}]}],
    "functions": [{"name": "play", "parameters": [{"name": "clip", "type": "string"}]}, {"name": "weigh", "returns": "int"}],
    "states": [{"name": "Shut", "states": [
        {"name": "Locked", "transitions": [{"on": "unlock", "if": "event.key == 'brass'", "to": "Unlocked"},
                                           {"on": "unlock", "if": "tries < 3", "do": "tries += 1"}]},
        {"name": "Unlocked", "transitions": [{"on": "push", "if": "powered", "to": "Open"}]}]},
        {"name": "Open", "entry": "play('creak')", "transitions": [{"after": "3s", "if": "!In('Locked')", "to": "Shut"}]}])~";

std::vector<std::string> changesFrom(const std::string& older, const std::string& newer) {
    const compare::Comparison comparison(machineOf(older, levelParts), machineOf(newer, levelParts));
    return mapTo<std::string>(comparison.changes(), &compare::Change::sentence);
}

compare::Behaviour behaviourFrom(const std::string& older, const std::string& newer) {
    return compare::compareBehaviour({machineOf(older, levelParts), machineOf(newer, levelParts)},
                                     {std::chrono::minutes(1)});
}

TEST(Comparison, ARenameIsOneChangeHoweverManyReferencesFollowIt) {
    for (const auto& [from, to, sentence] : std::vector<std::array<std::string, 3>>{
             {"Locked", "Bolted", "Renamed the state 'Shut/Locked' to 'Bolted'."},
             {"Shut", "Closed", "Renamed the state 'Shut' to 'Closed'."},
             {"tries", "errors", "Renamed the variable 'tries' to 'errors'."},
             {"\"unlock\"", "\"turn\"", "Renamed the event 'unlock' to 'turn'."},
             {"play", "sound", "Renamed the function 'play' to 'sound'."},
             {"Key", "Metal", "Renamed the enum 'Key' to 'Metal'."},
             {"brass", "gold", "Renamed the value 'brass' of the enum 'Key' to 'gold'."},
             {"key", "metal", "Renamed the field 'key' of the event 'unlock' to 'metal'."}}) {
        EXPECT_THAT(changesFrom(gate, replaceAll(gate, from, to)), ElementsAre(sentence));
        EXPECT_EQ(behaviourFrom(gate, replaceAll(gate, from, to)).result, Result::Same) << to;
    }
    const std::string vault(vaultMachine);
    EXPECT_THAT(changesFrom(vault, replaceAll(vault, "Gate", "Door")),
                ElementsAre("Renamed the state 'Playing/Gate' to 'Door'."));
}

TEST(Comparison, EachChangeIsASentence) {
    EXPECT_THAT(
        changesFrom(gate, replaced(gate, R"("after": "3s")", R"("after": "9s", "id": "Open/after 3s")")),
        ElementsAre(
            "Changed the trigger of the transition 'after 9s' from 'Open' to 'Shut': `after 3s` is now `after 9s`."));
    EXPECT_THAT(
        changesFrom(gate, replaced(gate, R"("on": "push", "if": "powered")", R"("on": "push")")),
        ElementsAre("Cleared the guard of the transition 'push' from 'Shut/Unlocked' to 'Open', which was `powered`."));
    EXPECT_THAT(
        changesFrom(gate,
                    replaced(gate, R"({"name": "Open",)",
                             R"({"name": "Gone", "transitions": [{"on": "fix", "to": "Shut"}]}, {"name": "Open",)")),
        ElementsAre("Added the state 'Gone', with 1 transition."));
    EXPECT_THAT(changesFrom(R"("states": [{"name": "A", "states": [{"name": "B"}]}, {"name": "C"}])",
                            R"("states": [{"name": "C", "states": [{"name": "B"}]}, {"name": "A"}])"),
                ElementsAre("Changed the order of the states in the machine: `A, C` is now `C, A`.",
                            "Moved the state 'A/B' to 'C'."));
}

TEST(Comparison, AChangeOfBehaviourComesWithItsShortestScenario) {
    const auto after = [](const char* from, const char* to) { return behaviourFrom(gate, replaced(gate, from, to)); };
    EXPECT_THAT(after("tries < 3", "tries < 2").scenario,
                ElementsAre("send unlock key=iron", "send unlock key=iron", "send unlock key=iron"));
    EXPECT_THAT(after("tries < 3", "tries < 2").sentence,
                HasSubstr("'tries' is 3 in the old version, but 2 in the new one"));
    EXPECT_THAT(after("3s", "4s").scenario,
                ElementsAre("send unlock key=brass", "set powered=true", "send push", "wait 3s"));
    EXPECT_THAT(after("3s", "4s").sentence,
                HasSubstr("the old version is in 'Shut/Locked', but the new one is in 'Open'"));
    EXPECT_THAT(after("creak", "slam").sentence,
                HasSubstr("the old version calls play('creak'), but the new one calls play('slam')"));
    EXPECT_EQ(after("tries < 3", "tries != 3").result, Result::Same);
    EXPECT_EQ(after("tries < 3", "tries <").result, Result::Undecided);
}

TEST(Comparison, TheScenarioHasTheAnswersAndTheDiceThatItNeeds) {
    for (const auto& [before, after] : {std::pair("weigh() > 40", "weigh() > 50"),
                                        {"randomInt(1, 6) > 4", "randomInt(1, 6) > 3"},
                                        {"random() < 0.3", "random() < 0.2"}}) {
        const auto with = [](const char* guard) { return replaced(gate, "event.key == 'brass'", guard); };
        const std::string scenario =
            join(behaviourFrom(with(before), with(after)).scenario, "\n") + "\nexpect in Locked\n";
        EXPECT_NE(simulate::runScenario(programOf(with(before)), scenario, nullptr) == simulate::ScenarioResult(),
                  simulate::runScenario(programOf(with(after)), scenario, nullptr) == simulate::ScenarioResult())
            << scenario;
    }
}

TEST(Comparison, ValuesThatOnlyTheOldVersionAllowsAreTriedToo) {
    const std::string wide =
        R"("events": [{"name": "hit", "fields": [{"name": "n", "type": "int", "min": 0, "max": 9}]}],
        "states": [{"name": "A", "transitions": [{"on": "hit", "if": "event.n > 5", "to": "B"}]}, {"name": "B"}])";
    EXPECT_EQ(behaviourFrom(wide, replaced(wide, "9", "3")).result, Result::Different);
    EXPECT_THAT(behaviourFrom(gate, replaceAll(gate, "play", "stop")).sentence,
                HasSubstr("if the game uses the new names"));
}

TEST(Comparison, SampledValuesProveNothing) {
    const auto with = [](const char* guard) { return replaced(gate, "event.key == 'brass'", guard); };
    EXPECT_EQ(behaviourFrom(with("weigh() % 977 == 500"), with("weigh() == 500")).result, Result::Undecided);
}

TEST(Comparison, ATimerThatOnlyOneVersionRestartsIsFound) {
    const std::string old =
        R"("states": [{"name": "A", "transitions": [{"on": "poke"}, {"after": "2s", "to": "B"}]}, {"name": "B"}])";
    EXPECT_THAT(behaviourFrom(old, replaced(old, R"("poke")", R"("poke", "to": "A")")).scenario,
                ElementsAre("wait 1s", "send poke", "wait 1s"));
}

} // namespace

} // namespace stateyard::test
