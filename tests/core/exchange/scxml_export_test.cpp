#include "core/compile/compiler.h"
#include "core/format/machine_file.h"
#include "tests/core/exchange/scxml_support/engines.h"
#include "tests/core/exchange/scxml_support/files.h"
#include "tests/core/exchange/scxml_support/schema_rules.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using format::Imported;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view awkwardForXml = R"x(
    "variables": [{"name": "class", "type": "int"}, {"name": "$x", "type": "string", "initial": "]]> \u0001 \u2028 <&\"'"},
                  {"name": "Idle", "type": "bool"}, {"name": "größe", "type": "float"}],
    "events": [{"name": "open door", "fields": [{"name": "$n", "type": "int"}]}],
    "states": [
      {"name": "Idle", "entry": "send('a<b', 1s, 'my id'); send('stateyard.update', 2s, 'my id')", "exit": "cancel('my id'); cancel('none')",
       "transitions": [{"on": "open door", "if": "event.$n > class", "to": "3 \"little\" <pigs> & co"}, {"on": ["a<b", "*"], "do": "class++"}]},
      {"name": "3 \"little\" <pigs> & co", "note": "-- ]]> --", "states": [{"name": "Idle"}, {"name": "状態 🙂"}, {"name": "a..b."}],
       "transitions": [{"on": "open_door", "if": "In('状態 🙂') || größe > 1", "to": "/Idle"}, {"after": "0.0005", "to": "a..b."}]},
      {"name": "stateyard.machine"}])x";

constexpr std::string_view sentry = R"x(
    "enums": {"Mood": ["calm", "angry"]},
    "variables": [{"name": "hp", "type": "int", "initial": 5, "min": 0, "max": 5, "clamp": true, "note": "Hit points"},
                  {"name": "mood", "type": "Mood"}],
    "invariants": ["hp >= 0"],
    "states": [
      {"name": "On watch", "note": "At the gate", "view": {"x": 10, "y": 20, "w": 140, "h": 60}, "update": "hp++ // heals",
       "transitions": [{"on": "hit", "do": "hp -= 2; mood = 'angry'", "to": "Hurt", "note": "Ouch"}]},
      {"name": "Hurt", "transitions": [{"after": "3s", "to": "On watch"}]}])x";

void expectValidAndLossless(const Machine& machine) {
    const std::string file = exportedScxml(machine).bytes;
    EXPECT_THAT(breachesOfSchema(file), IsEmpty());
    const Imported back = importedScxml(file);
    EXPECT_EQ(format::writeMachine(back.machine), format::writeMachine(machine));
    EXPECT_EQ(remarksOf(back), "");
}

// As another tool would change the exported file.
std::string afterEditing(std::string_view members, std::string_view from, std::string_view to) {
    std::string file = exportedScxml(machineOf(members)).bytes;
    file.replace(file.find(from), from.size(), to);
    return format::writeMachine(importedScxml(file).machine);
}

std::string withChange(std::string_view members, std::string_view from, std::string_view to) {
    return format::writeMachine(machineOf(replaced(std::string(members), from, to)));
}

TEST(ScxmlExport, IsValidAndComesBackWhole) {
    for (const auto& path : shippedMachines())
        expectValidAndLossless(machineAt(path));
    expectValidAndLossless(machineOf(awkwardForXml));
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        expectValidAndLossless(reference::randomMachine(seed));
        if (seed < 40)
            expectValidAndLossless(reference::randomFullMachine(seed));
    }
}

TEST(ScxmlExport, TheSchemaCheckFindsBreaches) {
    EXPECT_EQ(breachesOfSchema(scxmlText(R"(<final id="1"><transition/></final><state id="a"><history id="a"/>
        <transition event="a *" target="b"/></state>)"))
                  .size(),
              6U);
}

TEST(ScxmlExport, MeansTheSameWithoutTheMachineThatItCarries) {
    std::vector<Machine> machines;
    for (const auto& path : shippedMachines())
        machines.push_back(machineAt(path));
    for (std::uint32_t seed = 0; seed < 400; ++seed)
        machines.push_back(reference::randomMachine(seed));
    int steps = 0;
    for (std::uint32_t position = 0; position < machines.size(); ++position) {
        const Machine& machine = machines[position];
        const format::Exported exported = exportedScxml(machine);
        // Plain SCXML has no enums, so it cannot say what the keys of a set or a table are.
        const auto isKeyed = [](const Variable& variable) { return !variable.type.keyEnum.empty(); };
        if (saysItRunsOtherwise(exported.losses) || std::ranges::any_of(machine.declarations.variables, isKeyed))
            continue;
        const Imported plain = importedScxml(withoutCarriedMachine(exported.bytes));
        ASSERT_FALSE(compile::compile(plain.machine).hasForeignCode) << position << remarksOf(plain);
        OwnEngine other(plain.machine);
        const Comparison comparison =
            compare(machine, other, randomCommands(*compile::compile(machine).program, position, 40));
        // Plain SCXML does not say that a field which only ever gets ints from the machine may get a float from
        // outside.
        if (other.firstFault() != FaultKind::WrongValue) {
            EXPECT_EQ(comparison.difference, "") << position;
        }
        steps += comparison.steps;
    }
    EXPECT_GT(steps, 3000);
}

TEST(ScxmlExport, AnEditInAnotherToolIsHonouredAndTheRestStays) {
    EXPECT_EQ(afterEditing(sentry, R"(delay="3s")", R"(delay="250ms")"), withChange(sentry, "3s", "250ms"));
    EXPECT_EQ(afterEditing(sentry, "10;20;", "30;40;"),
              withChange(sentry, R"("x": 10, "y": 20)", R"("x": 30, "y": 40)"));
    EXPECT_EQ(afterEditing(sentry, R"(expr="5")", R"(expr="4")"),
              withChange(sentry, R"("initial": 5)", R"("initial": 4)"));
    EXPECT_EQ(afterEditing(sentry, R"(event="hit")", R"x(event="hit" cond="In('On_watch')")x"),
              withChange(sentry, R"("on": "hit",)", R"x("on": "hit", "if": "In('On watch')",)x"));
    EXPECT_EQ(afterEditing(sentry, R"(<state id="Hurt">)", R"(<state id="New"/><state id="Hurt">)"),
              withChange(sentry, R"({"name": "Hurt")", R"({"name": "New"}, {"name": "Hurt")"));
    EXPECT_EQ(afterEditing(sentry, "hp + 1", "hp + 2"),
              withChange(sentry, "hp++ // heals", "hp = min(max(hp + 2, 0), 5)"));
}

TEST(ScxmlExport, AnEditLeavesEachIdNoteAndLimitWithItsOwner) {
    const std::string gate =
        R"x("events": [{"name": "pay", "fields": [{"name": "coins", "type": "int", "min": 1, "max": 9}]}],
        "states": [{"name": "A", "transitions": [
            {"on": "pay", "if": "event.coins == 1", "to": "B", "id": "one", "note": "First"}, {"on": "pay", "to": "B", "id": "two"},
            {"after": "3s", "to": "C", "id": "late"}]}, {"name": "B"}, {"name": "C"}])x";
    EXPECT_EQ(afterEditing(gate, R"(target="C")", R"(target="A")"), withChange(gate, R"("to": "C")", R"("to": "A")"));
    EXPECT_THAT(afterEditing(gate, "coins === 1", "coins === _event.data.tip + 1"), HasSubstr(R"("min": 1, "max": 9)"));

    const std::string file = exportedScxml(machineOf(gate)).bytes;
    const std::size_t first = file.rfind("<transition", file.find("coins === 1"));
    const Machine shorter =
        importedScxml(file.substr(0, first) + file.substr(file.find("<transition", first + 1))).machine;
    const Transition& survivor = shorter[shorter.allTransitions().front()];
    EXPECT_EQ(std::tuple(survivor.guard, survivor.id, survivor.note), std::tuple("", "two", ""));
}

TEST(ScxmlExport, AnEditThatUsesOtherFieldsNeitherMovesNorDropsAny) {
    const std::string foe = R"x("variables": [{"name": "hp", "type": "int"}],
        "events": [{"name": "hit", "fields": [{"name": "knock", "type": "int", "max": 3}, {"name": "damage", "type": "int"}]}],
        "states": [{"name": "A", "transitions": [{"on": "hit", "do": "hp -= event.damage"}]}])x";
    EXPECT_EQ(afterEditing(foe, "_event.data.damage", "_event.data.knock"),
              withChange(foe, "event.damage", "event.knock"));
    EXPECT_EQ(afterEditing(foe, "_event.data.damage", "1"), withChange(foe, "event.damage", "1"));
}

TEST(ScxmlExport, TwoEditedTransitionsKeepTheirOwnIds) {
    const Machine machine =
        machineOf(R"x("variables": [{"name": "n", "type": "int"}], "states": [{"name": "A", "transitions": [
        {"on": "w", "if": "n == 1", "to": "B", "id": "one"}, {"on": "w", "if": "n == 2", "to": "B", "id": "two"}]}, {"name": "B"}])x");
    std::string file = replaced(exportedScxml(machine).bytes, "n === 2", "n === 3");
    file.replace(file.find(R"(target="B")"), 10, R"(target="A")");
    const Machine edited = importedScxml(file).machine;
    EXPECT_EQ(edited[edited.allTransitions().at(0)].id, "one");
    EXPECT_EQ(edited[edited.allTransitions().at(1)].id, "two");
}

TEST(ScxmlExport, AVariableCanBeCalledAsABuiltInFunctionIs) {
    const std::string arena =
        R"x("variables": [{"name": "round", "type": "int"}, {"name": "max", "type": "int", "initial": 3}],
        "states": [{"name": "A", "transitions": [{"on": "win", "do": "round = max(round(round * 1.5) + 1, max)"}]}])x";
    EXPECT_EQ(afterEditing(arena, R"(event="win")", R"(event="won")"), withChange(arena, R"("win")", R"("won")"));
    EXPECT_EQ(afterEditing(arena, "1.5", "2.5"), withChange(arena, "1.5", "2.5"));
}

TEST(ScxmlExport, ADamagedCargoIsReportedAndTheFileStillOpens) {
    const Imported imported =
        importedScxml(replaced(exportedScxml(machineOf(sentry)).bytes, R"("stateyard": 1)", "oops"));
    EXPECT_THAT(remarksOf(imported), HasSubstr("stored in the file are damaged"));
    EXPECT_NE(compile::compile(imported.machine).program, nullptr);
}

TEST(ScxmlExport, ForeignPartsGoBackOutInPlace) {
    const Imported imported = importedScxml(scxmlText(R"x(<!-- a remark --><script src="a.js"/>
        <state id="A" xmlns:v="urn:v" v:at="1 2"><datamodel><data id="list" expr="[1,
          null]"/></datamodel><invoke id="i"><content><scxml><final id="inner"/></scxml></content></invoke>
          <onentry><if cond="list.length"><u:beep/><else/><raise event="e"/></if></onentry>
          <transition event="e" cond="a &lt; b[0]" target="F" v:curve="3"/></state>
        <final id="F"><donedata><param name="p" expr="list"/></donedata></final>)x"));
    const std::string file = withoutCarriedMachine(exportedScxml(imported.machine).bytes);
    EXPECT_THAT(file,
                AllOf(HasSubstr("<!-- a remark -->"), HasSubstr(R"(<script src="a.js" />)"),
                      HasSubstr(R"(xmlns:v="urn:v")"), HasSubstr(R"(<state id="A" v:at="1 2">)"),
                      HasSubstr(R"(expr="[1,&#10;)"), HasSubstr("xmlns:u="), HasSubstr(R"(<if cond="list.length">)"),
                      HasSubstr(R"(cond="a &lt; b[0]" target="F" v:curve="3")"), HasSubstr(R"(<final id="inner" />)"),
                      HasSubstr("<donedata>")));
    EXPECT_EQ(importedScxml(file).machine[StateHandle{1}], imported.machine[StateHandle{1}]);
}

TEST(ScxmlExport, ForeignDataStandsAmongTheDataAfterWhatItReads) {
    const Imported imported = importedScxml(scxmlText(R"x(<datamodel><data id="base" expr="10"/>
        <data id="most" expr="base * 10"/><data id="player" expr="({hp: most})"/></datamodel><state id="A"/>)x"));
    const std::string file = exportedScxml(imported.machine).bytes;
    EXPECT_THAT(breachesOfSchema(file), IsEmpty());
    EXPECT_THAT(file, AllOf(HasSubstr("<data id=\"most\" expr=\"base * 10\" />\n    <data id=\"player\""),
                            Not(HasSubstr("<assign"))));
    EXPECT_EQ(format::writeMachine(importedScxml(withoutCarriedMachine(file)).machine),
              format::writeMachine(imported.machine));
}

TEST(ScxmlExport, NamesTheIdsThatForeignCodeMayNoLongerFind) {
    const Imported imported =
        importedScxml(scxmlText(R"x(<state id="a:b"><transition cond="f(In('a:b'))"/></state>)x"));
    EXPECT_THAT(exportedScxml(imported.machine).losses, Contains(HasSubstr("'a:b' is 'a_b'")));
}

TEST(ScxmlExport, AFloatStaysOneWhenAWholeNumberIsTypedIntoIt) {
    constexpr std::string_view members =
        R"("variables": [{"name": "v", "type": "float", "initial": 1.5, "min": 0.5}], "states": [{"name": "A"}])";
    EXPECT_EQ(afterEditing(members, R"(expr="1.5")", R"(expr="2")"), withChange(members, "1.5", "2"));
}

TEST(ScxmlExport, AHostFunctionThatWasFilledInIsKeptAsForeignCode) {
    EXPECT_THAT(
        afterEditing(R"("functions": [{"name": "march"}], "states": [{"name": "A"}])", "() {", "() { game.go();"),
        AllOf(HasSubstr("game.go();"), Not(HasSubstr("parameters"))));
}

TEST(ScxmlExport, GeometryIsWrittenAsQtCreatorReadsIt) {
    const Machine machine = machineOf(R"x("entry": "log()", "states": [
        {"name": "A", "view": {"x": 10, "y": 20, "w": 300, "h": 200, "color": "#e5484d"}, "states": [
          {"name": "B", "view": {"x": 20, "y": 50, "w": 100, "h": 60},
           "transitions": [{"on": "e", "to": "C", "view": {"x": 200, "y": 30, "bends": [[70, 10], [460, 10]]}}]}]},
        {"name": "C", "view": {"x": 400, "y": 20, "w": 140, "h": 60}}])x");
    EXPECT_EQ(format::writeMachine(importedScxml(withoutCarriedMachine(exportedScxml(machine).bytes)).machine),
              format::writeMachine(machine));
}

TEST(ScxmlExport, SaysWhatOtherEnginesLeaveOut) {
    EXPECT_THAT(exportedScxml(machineOf(R"("states": [{"name": "A", "transitions": [{"after": "1s"}]}])")).losses,
                IsEmpty());
    EXPECT_THAT(exportedScxml(machineOf(R"("states": [{"name": "A", "transitions": [{"after": "0s"}]}])")).losses,
                Contains(HasSubstr("fires at once")));
    EXPECT_THAT(exportedScxml(machineOf(sentry)).losses,
                AllOf(Contains(HasSubstr("invariants")), Contains(HasSubstr("'stateyard.update'")),
                      Not(Contains(HasSubstr("min and max")))));
    EXPECT_THAT(exportedScxml(machineOf(awkwardForXml)).losses,
                AllOf(Contains(HasSubstr("'open door' is 'open_door_2'")), Contains(HasSubstr("'class' is 'class_'"))));
    EXPECT_THAT(exportedScxml(machineOf(R"("states": [{"name": "A", "entry": "xstate`{}`; scxml`<open>`"}])")).losses,
                AllOf(Contains(HasSubstr("imported from XState")), Contains(HasSubstr("not well-formed"))));
}

TEST(ScxmlExport, OnlyCodeThatDoesNotParseIsRefused) {
    const Machine faulty =
        machineOf(R"("states": [{"name": "A", "entry": "x = y();", "transitions": [{"to": "Gone"}]}])");
    EXPECT_EQ(format::writeMachine(importedScxml(exportedScxml(faulty).bytes).machine), format::writeMachine(faulty));
    const auto refused =
        exchange::exportMachine(machineOf(R"("states": [{"name": "A", "entry": "x = "}])"), exchange::Format::Scxml);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error(), HasSubstr("state 'A', entry code, column"));
}

TEST(ScxmlExport, AChainOfElseIfsFitsTheSchema) {
    expectValidAndLossless(machineOf(R"x("variables": [{"name": "n", "type": "int"}], "states": [{"name": "A", "entry":
        "if (n == 0) n = 1; else if (n == 1) n = 2; else if (n == 2) n = 3; else if (n == 3) n = 4; else n = 0"}])x"));
}

TEST(ScxmlExport, NamesHoldNothingThatXmlForbids) {
    const Machine machine = machineOf(R"x("states": [{"name": "A\uffff\u0001", "note": "\u0000\ufffe",
        "entry": "log('\uffff')", "transitions": [{"on": "e\uffff\u0002", "to": "A\uffff\u0001"}]}])x");
    expectValidAndLossless(machine);
    for (const char* forbidden : {"\uFFFF", "\uFFFE", "\x01", "\x02", "&#0", "&#1;"})
        EXPECT_THAT(exportedScxml(machine).bytes, Not(HasSubstr(forbidden)));
}

TEST(ScxmlExport, SaysThatSomeEnginesMissTheEndOfNestedRegions) {
    const std::string members = R"x("states": [{"name": "Outer", "kind": "parallel", "states": [
        {"name": "Inner", "kind": "parallel", "states": [{"name": "R", "states": [{"name": "End", "kind": "final"}]}]}]}])x";
    EXPECT_THAT(exportedScxml(machineOf(members)).losses, Contains(HasSubstr("'Outer' is not done")));
    EXPECT_THAT(exportedScxml(machineOf(replaced(members, R"(, "kind": "final")", ""))).losses, IsEmpty());
}

} // namespace
} // namespace stateyard::test
