#include "core/compile/compiler.h"
#include "core/simulate/dry_run.h"
#include "core/simulate/scenario_writer.h"
#include "runtime/vm/private_access.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::Field;

class DryRuns : public testing::Test {
protected:
    DryRuns() { simulation.start(); }

    std::string lineToTake(std::uint32_t transition) {
        const auto send = simulate::findEventForTransition(simulation, TransitionId{transition}, 1000);
        return send ? simulate::scenarioLine(simulation.program(), *send) : "nothing";
    }

    int reports = 0;
    simulate::Simulation simulation{compile::compile(machineOf(R"~("enums": {"Key": ["brass", "iron"]},
        "variables": [{"name": "tries", "type": "int", "initial": 3}, {"name": "word", "type": "string", "initial": "sesame"}],
        "events": [{"name": "unlock", "fields": [{"name": "key", "type": "Key"}, {"name": "force", "type": "int"}]},
                   {"name": "say", "fields": [{"name": "text", "type": "string"}]}],
        "functions": [{"name": "isNear", "returns": "bool"}],
        "states": [{"name": "Shut", "transitions": [
            {"on": "unlock", "if": "event.key == 'iron' && event.force > tries + 0", "do": "log(random())", "to": "Open"},
            {"on": "unlock", "if": "isNear() || In('Open')", "to": "Open"},
            {"on": "say", "if": "event.text == word", "to": "Open"},
            {"if": "tries > 9", "to": "Open"}]}, {"name": "Open"}])~"))
                                        .program,
                                    [this](const simulate::Report&) { ++reports; }};
};

TEST_F(DryRuns, EachFalseGuardComesWithTheValuesThatItRead) {
    const simulate::DryRunResult dryRunResult = simulate::dryRun(simulation, {"unlock", {std::string("brass"), 7.0}});
    EXPECT_THAT(dryRunResult.taken, testing::IsEmpty());
    EXPECT_THAT(dryRunResult.falseGuards,
                ElementsAre(Field(&simulate::FalseGuard::values, "event.key is 'brass', event.force is 7, tries is 3"),
                            Field(&simulate::FalseGuard::values, "isNear() returns false, Open is not active")));
}

TEST_F(DryRuns, ItChangesNothingAndTellsNobody) {
    const Instance before = simulation.instance();
    EXPECT_THAT(simulate::dryRun(simulation, {"unlock", {std::string("iron"), 7.0}}).taken,
                ElementsAre(TransitionId{0}));
    EXPECT_TRUE(std::ranges::equal(vm::wordsOf(simulation.instance()), vm::wordsOf(before)));
    EXPECT_EQ(reports, 0);
}

TEST_F(DryRuns, FieldsAreFoundThatSatisfyTheGuard) {
    EXPECT_EQ(lineToTake(0), "send unlock key=iron force=4");
    EXPECT_EQ(lineToTake(1), "send unlock key=brass force=0");
    EXPECT_EQ(lineToTake(2), "send say text=sesame");
    EXPECT_EQ(lineToTake(3), "nothing");
}

} // namespace stateyard::test
