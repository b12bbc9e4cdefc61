#include "core/assist/completion.h"
#include "core/assist/declaration_guess.h"
#include "core/model/transition_groups.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::IsEmpty;

class Assisting : public testing::Test {
protected:
    std::vector<std::string> after(std::string_view line) const {
        std::vector<std::string> texts;
        for (const assist::Completion& choice : assist::CompletionIndex(machine, names, state).inLabel(line).choices)
            texts.push_back(choice.text);
        return texts;
    }

    std::string offer(std::string_view code, CodePart part) const {
        const auto guess = assist::guessDeclaration(machine, code, part);
        return guess ? assist::describeGuess(*guess) : "";
    }

    Machine machine = machineOf(R"~("enums": {"Key": ["brass", "iron"]},
        "variables": [{"name": "health", "type": "int"}, {"name": "speed", "type": "float"}],
        "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}], "functions": [{"name": "heal"}],
        "states": [{"name": "It's on", "transitions": [
            {"on": "hit.fire"}, {"on": "hide"}, {"on": "hit"}, {"if": "true"}, {"after": "1s"}, {"after": "2s"}, {}]}])~");
    StateNames names{machine};
    StateHandle state = machine[rootState].children[0];
};

TEST_F(Assisting, EachPartOfALabelIsCompletedWithWhatFitsThere) {
    EXPECT_THAT(after("go, hi"), ElementsAre("hit", "hide", "hit.fire"));
    EXPECT_THAT(after("af"), ElementsAre("after "));
    EXPECT_THAT(after("after sp"), ElementsAre("speed"));
    EXPECT_THAT(after("hit [HE"), ElementsAre("health", "heal()"));
    EXPECT_THAT(after("hit [event."), ElementsAre("damage"));
    EXPECT_THAT(after("hit [In('"), ElementsAre(R"(It\'s on'))"));
    EXPECT_THAT(after("hit [x == \"b"), ElementsAre("brass\""));
    EXPECT_THAT(after("hit [true] / raise('hid"), ElementsAre("hide'"));
    EXPECT_THAT(after("hit [true] "), IsEmpty());
    EXPECT_THAT(after("hit / log('he"), IsEmpty());
}

TEST_F(Assisting, AnUnknownNamesTypeIsGuessedFromItsUse) {
    EXPECT_EQ(offer("ammo > 1", CodePart::Guard), "Declare ammo as an int");
    EXPECT_EQ(offer("health > 0 && !armed", CodePart::Guard), "Declare armed as a bool");
    EXPECT_EQ(offer("range * 2 < speed", CodePart::Guard), "Declare range as a float");
    EXPECT_EQ(offer("heat += dt", CodePart::Action), "Declare heat as a float");
    EXPECT_EQ(offer("heal(); title = 'Sir'", CodePart::Action), "Declare title as a string");
    EXPECT_EQ(offer("reload", CodePart::Delay), "Declare reload as a float");
    EXPECT_EQ(offer("health > event.damage && In('X') && min(dt, 1) > 0", CodePart::Guard), "");
}

TEST_F(Assisting, AFieldIsOfferedToTheFirstEventThatLacksIt) {
    const auto offerOn = [this](std::string_view code, const std::vector<std::string>& events) {
        const auto guess = assist::guessDeclaration(machine, code, CodePart::Action, events);
        return guess ? assist::describeGuess(*guess) : "";
    };
    EXPECT_EQ(offerOn("speed = event.pace", {"hit"}), "Add the field pace (float) to hit");
    EXPECT_EQ(offerOn("speed = event.damage", {"hit", "hitch"}), "Add the field damage (int) to hitch");
    EXPECT_EQ(offerOn("speed = event.damage", {"hit"}), "");
    EXPECT_EQ(offerOn("speed = event.damage", {"hit", "hit.fire"}), "Add the field damage (int) to hit.fire");
}

TEST_F(Assisting, AnUnknownFunctionIsGuessedWithItsParametersAndResult) {
    EXPECT_EQ(
        std::get<Function>(*assist::guessDeclaration(machine, "canSee('door', speed)", CodePart::Guard)),
        (Function{"canSee", {{"value", {TypeKind::String}}, {"value2", {TypeKind::Float}}}, TypeName{TypeKind::Bool}}));
    EXPECT_EQ(std::get<Function>(*assist::guessDeclaration(machine, "shout()", CodePart::Action)), Function{"shout"});
}

TEST_F(Assisting, TransitionsCompeteOnlyIfOneOccasionCanTriggerBoth) {
    const std::vector<TransitionHandle>& all = machine[state].transitions;
    EXPECT_THAT(competingTransitions(machine, all[2]), ElementsAre(all[0], all[2]));
    EXPECT_THAT(competingTransitions(machine, all[1]), ElementsAre(all[1]));
    EXPECT_THAT(competingTransitions(machine, all[3]), ElementsAre(all[3], all[6]));
    EXPECT_THAT(competingTransitions(machine, all[4]), ElementsAre(all[4]));
}

} // namespace stateyard::test
