#include "core/edit/enum_values.h"
#include "core/edit/field_renames.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/format/machine_file.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using edit::Draft;

// Each name to be renamed is written as @, and `name` stands in its place.
std::string withName(std::string members, const std::string& name) {
    while (members.find('@') != std::string::npos)
        members = replaced(members, "@", name);
    return members;
}

void expectRenamed(const std::string& members, const std::function<void(Draft&)>& rename) {
    Machine machine = machineOf(withName(members, "old"));
    edit::makeEdit(machine, rename);
    EXPECT_EQ(format::writeMachine(machine), format::writeMachine(machineOf(withName(members, "fresh"))));
}

void expectRenamed(Section section, const std::string& members) {
    expectRenamed(members, [section](Draft& draft) { edit::renameEverywhere(draft, {section, "old"}, "fresh"); });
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
        [](Draft& draft) { edit::renameField(draft, 0, 0, "fresh"); });
}

TEST(Renaming, ANameThatWouldChangeWhatTheCodeMeansIsRefused) {
    const Machine machine =
        machineOf(R"~("variables": [{"name": "a", "type": "int"}, {"name": "b", "type": "int"}], "states": [])~");
    for (const char* name : {"b", "dt", "two words", "1st", ""})
        EXPECT_TRUE(edit::whyNotRename(machine, {Section::Variables, "a"}, name)) << name;
    EXPECT_FALSE(edit::whyNotRename(machine, {Section::Variables, "a"}, "größe"));
}

TEST(Renaming, TheShorthandForAFieldIsWrittenOutWhenEitherHalfChanges) {
    Machine machine = machineOf(R"~("variables": [{"name": "damage", "type": "int"}],
        "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}],
        "states": [{"name": "A", "entry": "send('hit', {damage}); send('hit', {'damage': max(1, damage, 2)})"}])~");
    const edit::Edit edit = edit::makeEdit(machine, [](Draft& draft) { edit::renameField(draft, 0, 0, "harm"); });
    EXPECT_EQ(machine[StateHandle{1}].entry, "send('hit', {harm: damage}); send('hit', {'harm': max(1, damage, 2)})");
    edit.undo(machine);
    edit::makeEdit(machine, [](Draft& draft) {
        edit::renameEverywhere(draft, {Section::Variables, "damage"}, "power");
    });
    EXPECT_EQ(machine[StateHandle{1}].entry, "send('hit', {damage: power}); send('hit', {'damage': max(1, power, 2)})");
}

TEST(Renaming, AFieldChangesInEntryCodeBehindChoicesAndInEventsThatAreReadWithIt) {
    expectRenamed(R"~("events": [{"name": "a", "fields": [{"name": "@", "type": "int"}]},
        {"name": "a.x", "fields": [{"name": "@", "type": "int"}]}, {"name": "b", "fields": [{"name": "old", "type": "int"}]}],
        "states": [{"name": "A", "transitions": [{"on": "a", "to": "Judge"}, {"on": "b", "to": "C"}]},
            {"name": "Judge", "kind": "choice", "transitions": [{"if": "event.@ > 1", "to": "B"}, {"to": "A"}]},
            {"name": "B", "entry": "log(event.@)"}, {"name": "C", "entry": "log(event.old)"}])~",
                  [](Draft& draft) { edit::renameField(draft, 0, 0, "fresh"); });
}

TEST(Renaming, AnEnumValueChangesWhereverItIsOfThatEnum) {
    expectRenamed(R"~("enums": {"E": ["first", "@"], "Other": ["old"]},
        "variables": [{"name": "e", "type": "E", "initial": "@"}, {"name": "o", "type": "Other", "initial": "old"},
                      {"name": "s", "type": "string", "initial": "old"}],
        "events": [{"name": "a", "fields": [{"name": "f", "type": "E"}]}, {"name": "b", "fields": [{"name": "f", "type": "Other"}]}],
        "functions": [{"name": "g", "parameters": [{"name": "p", "type": "E"}, {"name": "q", "type": "string"}], "returns": "E"}],
        "invariants": ["e != '@' || o == 'old'"],
        "states": [{"name": "A", "entry": "typo = 1; e = s == 'old' ? '@' : e; log('old'); raise('a', {f: '@'})", "transitions": [
            {"on": "a", "if": "event.f == '@'", "do": "g('@', 'old')"}, {"on": "b", "if": "event.f == 'old' && '@' == g(e, s)"}]}],
        "stage": {"items": [{"kind": "button", "text": "=e == '@' ? 'old' : 'no'", "send": "a", "fields": {"f": "@"}},
                            {"kind": "button", "text": "old", "send": "b", "fields": {"f": "old"}}]})~",
                  [](Draft& draft) {
                      edit::setEnumValues(draft, 0, {"first", "fresh"});
                  });
}

TEST(Renaming, EnumValuesAreMatchedThroughReorderingAndSeveralChangesAtOnce) {
    using Pairs = std::map<std::string, std::string>;
    const edit::EnumValueList before{"a", "b", "c"};
    EXPECT_EQ(edit::renamedValues(before, {"c", "a", "b"}), Pairs());
    EXPECT_EQ(edit::renamedValues(before, {"a", "c"}), Pairs());
    EXPECT_EQ(edit::renamedValues(before, {"x", "c", "b"}), (Pairs{{"a", "x"}}));
    EXPECT_EQ(edit::renamedValues(before, {"a", "c", "new"}), Pairs());
    EXPECT_EQ(edit::renamedValues(before, {"new", "a", "x", "y"}), (Pairs{{"b", "x"}, {"c", "y"}}));
}

TEST(Renaming, TheNameOfADoneEventFollowsItsState) {
    expectRenamed(R"~("states": [{"name": "@", "states": [{"name": "End", "kind": "final"}],
        "transitions": [{"on": "*", "if": "eventName == 'done.state.@'"}]}])~",
                  [](Draft& draft) { draft.state(StateHandle{1}).name = "fresh"; });
}

TEST(Renaming, WhatWouldMergeNamesOrChangeWhoHearsAnEventIsRefusedWithTheReason) {
    using testing::HasSubstr;
    using testing::Optional;
    const Machine machine = machineOf(R"~("enums": {"E": ["x", "y"], "F": ["broken"]},
        "variables": [{"name": "e", "type": "E"}, {"name": "s", "type": "string", "initial": "y"}],
        "functions": [{"name": "g", "parameters": [{"name": "p", "type": "int"}, {"name": "q", "type": "int"}]}],
        "states": [{"name": "A", "entry": "s = e; loose = 1", "exit": "f = 'broken' +", "transitions": [
            {"on": "hit"}, {"on": "hit.fire"}, {"on": "see"}]}])~");
    EXPECT_EQ(edit::whyNotRename(machine, {Section::Events, "hit.fire"}, "burn"),
              "Transitions on 'hit' would no longer match 'burn'.");
    EXPECT_EQ(edit::whyNotRename(machine, {Section::Events, "see"}, "hit.see"),
              "Transitions on 'hit' would also match 'hit.see'.");
    EXPECT_EQ(edit::whyNotRename(machine, {Section::Events, "hit.fire"}, "hit.flame"), std::nullopt);
    EXPECT_THAT(edit::whyNotRename(machine, {Section::Variables, "s"}, "loose"),
                Optional(HasSubstr("would become one")));
    EXPECT_EQ(edit::whyNotRenameField(machine, {Section::Functions, 0}, 0, "q"), "'q' is already declared.");
    EXPECT_THAT(edit::whyNotSetValues(machine, 0, {"y", "y"}), Optional(HasSubstr("listed twice")));
    EXPECT_THAT(edit::whyNotSetValues(machine, 0, {"x", "z"}), Optional(HasSubstr("'y' is also another string")));
    EXPECT_EQ(edit::whyNotSetValues(machine, 0, {"z", "y"}), std::nullopt);
    EXPECT_THAT(edit::whyNotSetValues(machine, 1, {"fixed"}), Optional(HasSubstr("First fix state 'A', exit code")));
}

TEST(SymbolRenames, TheyReachANameWhoseAccentIsEncodedTheOtherWay) {
    Machine machine = machineOf(R"~("variables": [{"name": "\u00e9", "type": "int"}], "events": [{"name": "\u00e0"}],
        "states": [{"name": "A", "transitions": [{"on": "a\u0300.x", "do": "e\u0301 = 1"}]}])~");
    EXPECT_TRUE(edit::symbolsUsed(machine).contains({Section::Variables, "\u00e9"}));
    edit::makeEdit(machine, [](Draft& draft) {
        edit::renameEverywhere(draft, {Section::Variables, "\u00e9"}, "n");
        edit::renameEverywhere(draft, {Section::Events, "\u00e0"}, "go");
    });
    const Transition& transition = machine[machine.allTransitions().front()];
    EXPECT_EQ(transition.action, "n = 1");
    EXPECT_EQ(edit::eventsOf(transition), std::vector<std::string>{"go.x"});
}

} // namespace stateyard::test
