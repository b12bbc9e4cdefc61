#include "core/compile/compiler.h"
#include "core/edit/field_renames.h"
#include "core/edit/symbols.h"
#include "core/format/machine_file.h"
#include "core/simulate/simulation.h"
#include "core/stage/compiled_stage.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string withItem(const std::string& members) {
    return R"("variables": [{"name": "hp", "type": "int", "initial": 7}], "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}],
        "states": [{"name": "A", "transitions": [{"on": "hit"}]}], "stage": {"items": [{"kind": "text", )" +
           members + "}]}";
}

struct Staged {
    explicit Staged(const std::string& members) {
        const Machine machine = machineOf(withItem(members));
        simulate::Simulation simulation(compile::compile(machine).program, {});
        simulation.start();
        const stage::CompiledStage compiledStage(machine.stage, simulation.program());
        std::vector<Problem> problems = compiledStage.problems();
        look = compiledStage.appearancesAt(simulation.instance(), problems).front();
        messages = compile::describe("", machine, problems);
    }

    stage::ItemAppearance look;
    std::vector<std::string> messages;
};

} // namespace

TEST(CompiledStage, EachAspectCanBeAnExpression) {
    const Staged staged(
        R"~("x": "hp * 2", "y": "=hp / 2", "w": "hp - 10", "rotation": "-hp", "opacity": "hp", "visible": "!In('A')",
        "color": "hp > 5 ? '#00ff00' : '#ff0000'", "text": "='HP ' + hp + ', ' + In('A')")~");
    EXPECT_EQ(staged.look, (stage::ItemAppearance{.w = 0,
                                                  .x = 14,
                                                  .y = 3.5,
                                                  .rotation = -7,
                                                  .opacity = 1,
                                                  .visible = false,
                                                  .colour = Colour{0x00FF00},
                                                  .text = "HP 7, true"}));
    EXPECT_THAT(staged.messages, testing::IsEmpty());
}

TEST(CompiledStage, TextIsAsItIsWrittenUnlessItBeginsWithAnEqualsSign) {
    EXPECT_EQ(Staged(R"("text": "hp + 1")").look.text, "hp + 1");
    EXPECT_EQ(Staged(R"("text": "=")").look.text, "=");
    EXPECT_EQ(Staged(R"("text": 7)").look.text, "7");
    EXPECT_EQ(Staged(R"("text": "=hp + 1")").look.text, "8");
}

TEST(CompiledStage, WhatIsWrongIsAWarningWithItsPlace) {
    const auto warningFor = [](const char* members) { return Staged(members).messages.at(0); };
    EXPECT_EQ(warningFor(R"("text": "=1 + HP")"),
              ": warning: stage item 1, text, column 6: unknown variable 'HP'; did you mean 'hp'?");
    EXPECT_THAT(warningFor(R"("visible": "hp")"), HasSubstr("'visible' must be a bool"));
    EXPECT_THAT(warningFor(R"~("x": "random()")~"), HasSubstr("must change nothing"));
    EXPECT_THAT(warningFor(R"~("x": "1 / (hp - 7)")~"), HasSubstr("division by zero"));
    EXPECT_THAT(warningFor(R"("color": "#12")"), HasSubstr("'#12' is not a colour"));
    EXPECT_THAT(warningFor(R"("color": "red")"), HasSubstr("a colour is written like #e5484d"));
    EXPECT_THAT(warningFor(R"("send": "hti")"), HasSubstr("nothing listens for 'hti'"));
    EXPECT_THAT(warningFor(R"("send": "hit", "fields": {"damage": "lots"})"), HasSubstr("needs a whole number"));
}

TEST(CompiledStage, AnUnknownKeyIsAnErrorAndAWrongShapeDoesNotOpen) {
    EXPECT_THAT(messagesOf(withItem(R"("image": "a.png")")),
                HasSubstr("error: stage item 1: unknown key 'image'; did you mean 'picture'?"));
    EXPECT_THAT(format::readMachine(machineText(withItem(R"("duration": -1)"))).error().message,
                HasSubstr("from 0 to 60 seconds"));
    EXPECT_THAT(format::readMachine(machineText(withItem(R"("x": [1])"))).error().message,
                HasSubstr(R"(stage item 1: "x" must be)"));
}

TEST(CompiledStage, RenamesReachExpressionsEventsAndFieldsButNotPlainText) {
    Machine machine = machineOf(withItem(R"("x": "hp", "text": "hp", "send": "hit", "fields": {"damage": 2})"));
    edit::makeEdit(machine, [](edit::Draft& draft) {
        edit::renameEverywhere(draft, {Section::Variables, "hp"}, "health");
        edit::renameField(draft, 0, 0, "amount");
        edit::renameEverywhere(draft, {Section::Events, "hit"}, "strike");
    });
    EXPECT_THAT(format::writeMachine(machine),
                HasSubstr(R"("x": "health", "text": "hp", "send": "strike", "fields": {"amount": 2})"));
}

TEST(CompiledStage, ShiftingKeepsAnExpressionsMeaningAndDoesNotPileUp) {
    EXPECT_THAT((std::vector{stage::shifted("40", 5), stage::shifted("", 5, 80), stage::shifted("hp * 2", -5),
                             stage::shifted("hp * 2 - 5", 5), stage::shifted("hp - 2 * 3", 1),
                             stage::shifted("a ? 1 : 2 + 3", 5), stage::shifted("(a ? 1 : 2) + 5", 5),
                             stage::shifted("1 +", 5)}),
                ElementsAre("45", "85", "hp * 2 - 5", "hp * 2", "hp - 2 * 3 + 1", "(a ? 1 : 2 + 3) + 5",
                            "(a ? 1 : 2) + 10", "1 +"));
}

} // namespace stateyard::test
