#include "core/edit/symbols.h"
#include "core/format/machine_file.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

// Each name to be renamed is written as @, and `name` stands in its place.
std::string withName(std::string members, const std::string& name) {
    while (members.find('@') != std::string::npos)
        members = replaced(members, "@", name);
    return members;
}

void expectRenamed(const std::string& members, const std::function<void(Draft&)>& rename) {
    Machine machine = machineOf(withName(members, "old"));
    makeEdit(machine, rename);
    EXPECT_EQ(writeMachine(machine), writeMachine(machineOf(withName(members, "fresh"))));
}

void expectRenamed(Section section, const std::string& members) {
    expectRenamed(members, [section](Draft& draft) { renameEverywhere(draft, {section, "old"}, "fresh"); });
}

} // namespace

TEST(Renaming, AVariableChangesInAllCodeButNotWhereTheWordMeansSomethingElse) {
    expectRenamed(Section::Variables, R"~("variables": [{"name": "@", "type": "int"}], "invariants": ["@ >= 0"],
        "states": [{"name": "old", "entry": "@ += older; log('old', @) // old\nold(event.old)", "transitions": [
            {"after": "@ * 1s", "if": "true ? @ : 1", "do": "raise('old', {old: @})"}]}])~");
}

TEST(Renaming, AFunctionChangesInItsCalls) {
    expectRenamed(Section::Functions,
                  R"~("functions": [{"name": "@"}], "states": [{"name": "A", "exit": "@(); old = @ (1)"}])~");
}

TEST(Renaming, AnEventChangesWithItsFamilyInTriggersAndCode) {
    expectRenamed(Section::Events,
                  R"~("events": [{"name": "@"}, {"name": "@.fire"}], "states": [{"name": "A", "transitions": [
        {"on": ["@", "@.*", "older"], "if": "eventName == '@.fire'", "do": "send(\"@\", {}, 1s, 'old'); log('old')"}]}])~");
}

TEST(Renaming, AnEnumChangesWhereverItIsAType) {
    expectRenamed(Section::Enums, R"~("enums": {"@": ["old"]}, "variables": [{"name": "old", "type": "@"}],
        "events": [{"name": "e", "fields": [{"name": "f", "type": "@"}]}],
        "functions": [{"name": "g", "parameters": [{"name": "p", "type": "@"}], "returns": "@"}], "states": [])~");
}

TEST(Renaming, AFieldChangesOnlyForItsOwnEvent) {
    expectRenamed(
        R"~("events": [{"name": "a", "fields": [{"name": "@", "type": "int"}]}, {"name": "b", "fields": [{"name": "old", "type": "int"}]}],
        "states": [{"name": "A", "transitions": [{"on": "a", "do": "raise('b', {old: event.@})"}, {"on": "b", "do": "raise('a', {@: event.old})"}]}])~",
        [](Draft& draft) { renameField(draft, 0, 0, "fresh"); });
}

TEST(Renaming, ANameThatWouldChangeWhatTheCodeMeansIsRefused) {
    const Machine machine =
        machineOf(R"~("variables": [{"name": "a", "type": "int"}, {"name": "b", "type": "int"}], "states": [])~");
    for (const char* name : {"b", "dt", "two words", "1st", ""})
        EXPECT_TRUE(whyNotRename(machine, {Section::Variables, "a"}, name)) << name;
    EXPECT_FALSE(whyNotRename(machine, {Section::Variables, "a"}, "größe"));
}

} // namespace stateyard::test
