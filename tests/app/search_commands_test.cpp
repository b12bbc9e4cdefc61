#include "core/format/json.h"
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::HasSubstr;

class SearchCommands : public testing::Test {
protected:
    ScratchFolder folder;
    const std::string crypt = folder.write("crypt.machine.json", sourceFile("docs/crypt.machine.json"));
};

TEST_F(SearchCommands, CheckPrintsWhatTheManualShowsAndFails) {
    const Printed printed = invoke({"check", crypt.c_str()});
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(sourceFile("docs/checking.md"), HasSubstr(replaced(printed.out, crypt, "crypt.machine.json")));
    const Json report = *parseJson(invoke({"check", crypt.c_str(), "--json"}).out);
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
    const std::string stale = folder.write("crypt.covers-19.scenario", "expect false\n");
    const std::string mine = folder.write("crypt.covers-mine.scenario", "expect true\n");
    invoke({"check", crypt.c_str(), "--cover"});
    EXPECT_FALSE(std::filesystem::exists(stale));
    EXPECT_TRUE(std::filesystem::exists(mine));
    const Printed printed = invoke({"test", crypt.c_str(), "--min-coverage", "100"});
    EXPECT_EQ(printed.status, 0) << printed.out;
}

} // namespace stateyard::test
