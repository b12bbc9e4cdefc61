#include "core/compile/compiler.h"
#include "core/edit/numbers_in_code.h"
#include "core/edit/tunables.h"
#include "core/format/machine_file.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::HasSubstr;

class Tunables : public testing::Test {
protected:
    edit::Tunable named(const std::string& name) const {
        for (const edit::Tunable& tunable : edit::tunablesOf(machine)) {
            if (tunable.name == name)
                return tunable;
        }
        throw std::runtime_error("no tunable " + name);
    }

    // Gives the machine's file, or the refusal.
    std::string set(const std::string& name, std::string_view text) {
        const auto value = edit::parseTunable(machine, named(name), text);
        if (!value)
            return value.error();
        edit::makeEdit(machine, [&](edit::Draft& draft) { edit::setTunable(draft, named(name), *value); });
        EXPECT_EQ(named(name).value, *value);
        EXPECT_TRUE(compile::compile(machine).program);
        return format::writeMachine(machine);
    }

    Machine machine = machineOf(R"~("enums": {"Item": ["gem", "rope"]},
        "variables": [{"name": "hp", "type": "int", "initial": 5, "min": 0, "max": 9}, {"name": "kills", "type": "int"},
                      {"name": "prices", "type": "Record<Item, int>", "initial": {"rope": 3}, "const": true},
                      {"name": "loot", "type": "Set<Item>", "const": true}, {"name": "best", "type": "Item", "const": true}],
        "states": [{"name": "Rest", "entry": "send('wake', 250ms)", "transitions": [
                        {"after": "2s", "weight": 30, "to": "Jab"}, {"after": "2s", "weight": "hp / 2.5", "to": "Kick"}]},
                   {"name": "Jab", "transitions": [{"after": "hp * 2", "to": "Rest"}]}, {"name": "Kick"}])~");
};

TEST_F(Tunables, EachConstantFirstValueDurationAndWeightIsListed) {
    std::vector<std::string> names;
    std::ranges::transform(edit::tunablesOf(machine), std::back_inserter(names), &edit::Tunable::name);
    EXPECT_THAT(names, testing::ElementsAre("prices.gem", "prices.rope", "loot.gem", "loot.rope", "best", "hp",
                                            "Rest, entry code: time", "Rest → Jab: time", "Jab → Rest: time",
                                            "Rest → Jab: weight", "Rest → Kick: weight"));
}

TEST_F(Tunables, ANewValueIsWrittenAsTheOldOneWas) {
    EXPECT_THAT(set("Rest, entry code: time", "0.07"), HasSubstr("send('wake', 70ms)"));
    EXPECT_THAT(set("Rest → Kick: weight", "2"), HasSubstr("hp / 2.0"));
    EXPECT_THAT(set("prices.gem", "7"), HasSubstr(R"({"gem": 7, "rope": 3})"));
    EXPECT_THAT(set("loot.rope", "TRUE"), HasSubstr(R"("initial": ["rope"])"));
    EXPECT_THAT(set("best", " rope "), HasSubstr(R"("initial": "rope")"));
}

TEST_F(Tunables, TheAlternativesOfATimedChoiceStayOneChoice) {
    EXPECT_THAT(set("Rest → Jab: time", "500 ms"), testing::Not(HasSubstr("2s")));
    const TransitionHandle first = machine.allTransitions().front();
    EXPECT_EQ(machine.alternativesOf(first).size(), 2U);
    edit::makeEdit(machine, [&](edit::Draft& draft) {
        EXPECT_EQ(edit::makeConstant(draft, named("Rest → Jab: time")), "restTime");
    });
    EXPECT_EQ(machine.alternativesOf(first).size(), 2U);
    EXPECT_EQ(named("restTime").value, Literal(0.5));
    EXPECT_TRUE(compile::compile(machine).program);
}

TEST_F(Tunables, AValueThatDoesNotFitIsRefusedWithTheReason) {
    EXPECT_EQ(set("hp", "10"), "It cannot be more than 9.");
    EXPECT_EQ(set("hp", "lots"), "'lots' is not a number.");
    EXPECT_THAT(set("Jab → Rest: time", "1.5"), HasSubstr("not a whole number"));
    EXPECT_EQ(set("Rest → Jab: weight", "-1"), "It cannot be less than 0.");
    EXPECT_EQ(set("best", "sword"), "It can be 'gem' or 'rope', but not 'sword'.");
}

} // namespace stateyard::test
