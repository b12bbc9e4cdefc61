#include "core/edit/label_syntax.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

class LabelSyntax : public testing::Test {
protected:
    Transition parsed(std::string_view line) const { return *edit::withLabel(names, {}, line); }

    Machine machine = machineOf(R"~("states": [{"name": "A"}])~");
    StateNames names{machine};
};

TEST_F(LabelSyntax, EachPartIsOptional) {
    EXPECT_EQ(parsed(" hit[hp>1]/hp-=1 "),
              (Transition{.trigger = OnEvents{{"hit"}}, .guard = "hp>1", .action = "hp-=1"}));
    EXPECT_EQ(parsed("[ready]"), Transition{.guard = "ready"});
    EXPECT_EQ(parsed("/ x = 4 / 2"), Transition{.action = "x = 4 / 2"});
    EXPECT_EQ(parsed(""), Transition{});
}

TEST_F(LabelSyntax, TimersAndDoneEventsAreRecognised) {
    EXPECT_EQ(parsed("after 3s").trigger, Trigger(Timer{"3s", false}));
    EXPECT_EQ(parsed("every (1 / rate) / fire()").trigger, Trigger(Timer{"(1 / rate)", true}));
    EXPECT_EQ(parsed("afterglow").trigger, Trigger(OnEvents{{"afterglow"}}));
    EXPECT_EQ(parsed("done.state.A").trigger, Trigger(OnEvents{{DoneEvent{machine[rootState].children[0]}}}));
}

TEST_F(LabelSyntax, AwkwardTextSurvivesTheTripThroughALabel) {
    for (const Transition& transition : {
             Transition{.trigger = OnEvents{{"a, b", "c/d", "after 3s", "it's", "[x]"}}},
             Transition{.trigger = OnEvents{{"go"}}, .guard = "name == ']/'", .action = "log('[/')"},
             Transition{.guard = "a / b > 1"},
         })
        EXPECT_EQ(parsed(edit::labelText(names, transition)), transition) << edit::labelText(names, transition);
}

TEST_F(LabelSyntax, ALineThatCannotBeReadSaysWhy) {
    EXPECT_EQ(edit::withLabel(names, {}, "go [x").error(), "The guard has no closing ].");
    EXPECT_EQ(edit::withLabel(names, {}, "go [x] y = 1").error(), "Put a / between the guard and the action.");
}

} // namespace stateyard::test
