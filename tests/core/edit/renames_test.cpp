#include "core/compile/compiler.h"
#include "core/edit/field_renames.h"
#include "core/edit/symbols.h"
#include "core/simulate/renames.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using edit::Draft;

class RenamedScenarios : public testing::Test {
protected:
    std::string after(const std::function<void(Draft&)>& change, std::string_view scenario) {
        Machine edited = before;
        edit::makeEdit(edited, change);
        return simulate::Renames(before, *compile::compile(before).program, edited).inScenario(scenario);
    }

    static std::function<void(Draft&)> renaming(Section section, const std::string& from, const std::string& to) {
        return [=](Draft& draft) { edit::renameEverywhere(draft, {section, from}, to); };
    }

    Machine before = machineOf(R"~("enums": {"Key": ["brass", "iron"]},
        "variables": [{"name": "key", "type": "Key"}], "functions": [{"name": "spare", "returns": "Key"}],
        "events": [{"name": "unlock", "fields": [{"name": "key", "type": "Key"}]}],
        "states": [{"name": "Shut", "states": [{"name": "Locked"}], "transitions": [{"on": "unlock"}, {"on": "hit"}, {"on": "hit"}]}])~");
};

TEST_F(RenamedScenarios, AVariableIsToldFromAFieldOfTheSameName) {
    const std::string scenario = "given key = iron # key\nsend unlock key=iron\rexpect key == 'iron' # key";
    EXPECT_EQ(after(renaming(Section::Variables, "key", "held"), scenario),
              "given held = iron # key\nsend unlock key=iron\rexpect held == 'iron' # key");
    EXPECT_EQ(after([](Draft& draft) { edit::renameField(draft, 0, 0, "with"); }, scenario),
              "given key = iron # key\nsend unlock with=iron\rexpect key == 'iron' # key");
}

TEST_F(RenamedScenarios, EventsFollowWhetherDeclaredOrNotAndWithTheirFamilies) {
    EXPECT_EQ(after(renaming(Section::Events, "unlock", "turn key"), "send unlock key=iron"),
              "send \"turn key\" key=iron");
    EXPECT_EQ(after(renaming(Section::Events, "hit", "strike"), "send hit\nsend hit.fire\nsend hitch"),
              "send strike\nsend strike.fire\nsend hitch");
}

TEST_F(RenamedScenarios, RetypingOneOfTwoUsesOfAnEventIsNoRename) {
    EXPECT_EQ(
        after([](Draft& draft) { draft.transition(TransitionHandle{1}).trigger = OnEvents{{"kick"}}; }, "send hit"),
        "send hit");
}

TEST_F(RenamedScenarios, StatesFollowInPathsAndInCodeOnlyWhereTheyMust) {
    EXPECT_EQ(after([](Draft& draft) { draft.state(StateHandle{1}).name = "Closed"; },
                    "expect in Locked\nexpect not in Shut/Locked\nexpect In(\"Shut\")"),
              "expect in Locked\nexpect not in Locked\nexpect In(\"Closed\")");
}

TEST_F(RenamedScenarios, FunctionsAndEnumValuesFollow) {
    EXPECT_EQ(after(renaming(Section::Functions, "spare", "other"), "returns spare iron"), "returns other iron");
    EXPECT_EQ(after([](Draft& draft) { draft.declarations().enums[0].values[1] = "steel"; },
                    "returns spare iron brass\nexpect key != 'iron'"),
              "returns spare steel brass\nexpect key != 'steel'");
}

TEST_F(RenamedScenarios, ALineThatCannotBeReadIsLeftAlone) {
    EXPECT_EQ(after(renaming(Section::Events, "hit", "strike"), "\xEF\xBB\xBFsend hit\nsned hit\n"),
              "\xEF\xBB\xBFsend strike\nsned hit\n");
}

TEST_F(RenamedScenarios, AnEnumValueFollowsByItsType) {
    before.declarations.enums.push_back({"Metal", {"iron"}});
    EXPECT_EQ(after(
                  [](Draft& draft) {
                      draft.declarations().enums[0].values = {"brass", "steel"};
                  },
                  "given key = iron\nexpect key == 'iron' && 'iron' != ''"),
              "given key = steel\nexpect key == 'steel' && 'iron' != ''");
}

} // namespace stateyard::test
