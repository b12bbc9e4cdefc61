// A rename in a used machine changes only what it concerns in the holder.
#include "core/edit/symbols.h"
#include "core/project/project.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

std::vector<std::string> holdersLinesAfter(const std::function<void(edit::Draft&)>& rename) {
    const std::string holder = machineText(R"~("states": [
        {"name": "A", "states": [{"name": "Idle", "transitions": [{"on": "tick", "if": "In('Idle')", "do": "send('hit')"}]}]},
        {"name": "B", "states": [{"name": "Idle"}]},
        {"name": "Fight", "use": "part.machine.json", "transitions": [{"if": "In('Fight/Idle')", "to": "A"}]}])~");
    const Machine before = machineOf(R"("events": [{"name": "tick", "internal": true}, {"name": "hit"}],
        "states": [{"name": "Idle", "transitions": [{"on": ["tick", "hit"]}]}])");
    Machine after = before;
    edit::makeEdit(after, rename);
    const auto changes = project::changesForRenames(
        {"holder.machine.json"}, [&](const std::string&) { return format::FileContents{holder}; }, "no such folder",
        "part.machine.json", before, after);
    return changes.empty() ? std::vector<std::string>() : changes.front().summary;
}

TEST(ProjectRenames, ASharedEventIsFollowedAndAPrivateOneIsNot) {
    const auto renaming = [](const char* event) {
        return [event](edit::Draft& draft) { edit::renameEverywhere(draft, {Section::Events, event}, "beat"); };
    };
    EXPECT_THAT(holdersLinesAfter(renaming("hit")), testing::ElementsAre(testing::HasSubstr("send('beat')")));
    EXPECT_THAT(holdersLinesAfter(renaming("tick")), testing::IsEmpty());
}

TEST(ProjectRenames, TheHoldersOwnStateOfTheSameNameStays) {
    EXPECT_THAT(holdersLinesAfter([](edit::Draft& draft) { draft.state(StateHandle{1}).name = "Rest"; }),
                testing::ElementsAre(testing::HasSubstr("In('Fight/Rest')")));
}

} // namespace
} // namespace stateyard::test
