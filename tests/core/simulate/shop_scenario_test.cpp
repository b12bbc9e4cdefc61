// Collections, constants and weighted choices in scenarios.
#include "core/check/solve.h"
#include "core/edit/enum_values.h"
#include "core/edit/symbols.h"
#include "core/simulate/renames.h"
#include "core/simulate/scenario_suite.h"
#include "tests/core/check/replay.h"
#include "tests/support/machine_text.h"
#include "tests/support/shop.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string failuresOf(const explore::ScenarioLines& lines) {
    try {
        std::string text;
        for (const simulate::Report& report : Replay(programOf(shopMachine), lines).reports)
            text += report.text;
        return text;
    } catch (const std::runtime_error& refusal) {
        return refusal.what();
    }
}

} // namespace

TEST(ShopScenario, SetsAndExpectsWholeCollectionsAndSingleItems) {
    EXPECT_EQ(failuresOf({"given rage=1", "given bag=[skull, gem]", "set prices={key: 1, gem: 2, skull: 3}",
                          "set prices.gem=40", "set sales=[7, 8]", "set sales[1]=9",
                          "expect bag == ['gem', 'skull'] && sales == [7, 9]", "expect appraise() == 43 && rage == 1"}),
              "");
    EXPECT_THAT(failuresOf({"expect bag.has('gem')"}), HasSubstr("bag is ['key']"));
}

TEST(ShopScenario, AMistakeIsRefusedWithTheLikelyFix) {
    EXPECT_THAT(failuresOf({"set bag=[gme]"}), HasSubstr("did you mean 'gem'?"));
    EXPECT_THAT(failuresOf({"set sales=[1, 2, 3, 4]"}), HasSubstr("room for 3 items"));
    EXPECT_THAT(failuresOf({"set prices={gem: 1}"}), HasSubstr("no value is given for the key 'key'"));
    EXPECT_THAT(failuresOf({"set rage=1"}), HasSubstr("given"));
}

TEST(ShopScenario, NamesAWeightedOutcome) {
    EXPECT_EQ(failuresOf({"choose Roar", "send steal", "expect in Roar"}), "");
    EXPECT_EQ(failuresOf({"choose transition 4", "send steal", "expect in Stomp"}), "");
    EXPECT_THAT(failuresOf({"given rage=0", "choose Roar", "send steal"}),
                HasSubstr("allows 'choose Swipe' or 'choose Stomp'"));
}

TEST(ShopScenario, AChoiceThatIsNeverMadeFailsATest) {
    const simulate::ScenarioResult result =
        simulate::runScenario(programOf(shopMachine), "choose Roar\nchoose Stomp\nsend steal\n", nullptr);
    EXPECT_EQ(std::pair(result.verdict, result.line),
              std::pair(simulate::ScenarioResult::Verdict::Failed, std::size_t{2}));
}

TEST(ShopScenario, TheSolverTakesEveryBranchWhoseWeightIsAboveZero) {
    const auto waysToRoar = [](const Machine& machine) {
        return check::solve(machine, {*StateNames(machine).find("Roar", rootState)}, {})->ways;
    };
    EXPECT_THAT(waysToRoar(machineOf(replaced(std::string(shopMachine), R"("rage", "to")", R"("1e-300", "to")"))),
                ElementsAre(ElementsAre("choose Roar", "send steal")));
    EXPECT_THAT(waysToRoar(machineOf(replaced(std::string(shopMachine), R"("initial": 20)", R"("initial": 0)"))),
                ElementsAre());
}

TEST(ShopScenario, FollowsRenamesOfKeysAndFunctions) {
    const Machine before = machineOf(shopMachine);
    Machine after = before;
    edit::makeEdit(after, [](edit::Draft& draft) {
        edit::setEnumValues(draft, 0, {"ruby", "key", "skull"});
        edit::renameEverywhere(draft, {Section::Functions, "appraise"}, "total");
    });
    EXPECT_EQ(simulate::Renames(before, *programOf(shopMachine), after)
                  .inScenario("set bag=[gem]\nset prices.gem=1\nexpect prices.gem == appraise()\n"),
              "set bag=[ruby]\nset prices.ruby=1\nexpect prices.ruby == total()\n");
}

} // namespace stateyard::test
