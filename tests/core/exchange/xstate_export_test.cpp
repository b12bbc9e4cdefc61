#include "core/compile/compiler.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/format/machine_file.h"
#include "tests/core/exchange/scxml_support/engines.h"
#include "tests/core/exchange/scxml_support/files.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

format::Exported exportedConfig(const Machine& machine) {
    auto exported = exchange::exportMachine(machine, exchange::Format::XState);
    if (!exported)
        throw std::runtime_error(exported.error());
    return std::move(*exported);
}

format::Imported importedConfig(const std::string& file) {
    auto imported = exchange::importMachine("test.xstate.json", file);
    if (!imported)
        throw std::runtime_error(imported.error().message);
    return std::move(*imported);
}

// All that XState acts on, on one line.
std::string bareConfigOf(const Machine& machine) {
    json::Json config = *json::parseJson(exportedConfig(machine).bytes);
    exchange::xstate::take(config, "meta");
    exchange::xstate::take(config, "schemas");
    return json::toJson(config);
}

std::string configWith(std::string_view members) {
    return json::toJson(*json::parseJson(R"({"id": "Test", )" + std::string(members) + "}"));
}

void expectComesBackWhole(const Machine& machine) {
    const format::Imported back = importedConfig(exportedConfig(machine).bytes);
    EXPECT_EQ(format::writeMachine(back.machine), format::writeMachine(machine));
    EXPECT_EQ(remarksOf(back), "");
}

constexpr std::string_view awkwardForXState = R"x(
    "variables": [{"name": "__proto__", "type": "int"}],
    "events": [{"name": "open door", "fields": [{"name": "type", "type": "int"}]}],
    "states": [
      {"name": "a.b", "transitions": [{"on": "open door", "if": "event.type > __proto__", "to": "#tag"}]},
      {"name": "#tag", "kind": "parallel", "states": [{"name": "2"}, {"name": "1"}, {"name": "状態 \\ \"🙂\""}],
       "transitions": [{"after": "1s", "to": "a.b"}, {"after": "1s"}]}])x";

constexpr std::string_view watchman = R"x(
    "variables": [{"name": "hp", "type": "int", "initial": 5, "min": 0, "max": 5, "clamp": true, "note": "Hit points"}],
    "states": [
      {"name": "Calm", "view": {"x": 10, "y": 20, "w": 140, "h": 60}, "update": "hp++ // heals",
       "transitions": [{"on": "hit", "do": "hp -= 2", "to": "Hurt"}]},
      {"name": "Hurt", "transitions": [{"after": "3s", "to": "Calm"}]}])x";

TEST(XStateExport, AMachineWithoutCodeIsAPlainConfig) {
    const Machine machine = machineOf(R"x("states": [
        {"name": "Off", "note": "Dark", "transitions": [{"on": "press", "to": "Last"}]},
        {"name": "On", "transitions": [{"after": "1.5s", "to": "Off"}, {"on": "done.state.On", "to": "Off"}], "states": [
          {"name": "Dim", "transitions": [{"to": "Out"}]}, {"name": "Out", "kind": "final"}, {"name": "Last", "kind": "deepHistory"}]}])x");
    EXPECT_EQ(bareConfigOf(machine), configWith(R"x("initial": "Off", "states": {
        "Off": {"description": "Dark", "on": {"press.*": "On.Last"}},
        "On": {"initial": "Dim", "onDone": "Off", "after": {"1500": "Off"}, "states": {
          "Dim": {"always": "Out"}, "Out": {"type": "final"}, "Last": {"type": "history", "history": "deep"}}}})x"));
    EXPECT_THAT(exportedConfig(machine).losses, IsEmpty());
    EXPECT_FALSE(exportedConfig(machine).sidecar);
}

TEST(XStateExport, ATransitionThatLeavesItsSourceSaysReenter) {
    EXPECT_THAT(bareConfigOf(machineOf(R"x("states": [{"name": "A", "states": [{"name": "X"}], "transitions": [
        {"on": "self", "to": "A"}, {"on": "out", "to": "X"}, {"on": "in", "to": "X", "internal": true}]}])x")),
                HasSubstr(R"("on": {"self.*": {"target": "A", "reenter": true}, )"
                          R"("out.*": {"target": ".X", "reenter": true}, "in.*": ".X"})"));
}

TEST(XStateExport, EveryNameBecomesAWildcardAndKeepsItsTurn) {
    const std::string config = bareConfigOf(machineOf(R"x("states": [
        {"name": "A", "transitions": [{"on": "hit", "to": "B"}, {"on": "hit.fire", "to": "C"}, {"on": "key", "to": "B"}]},
        {"name": "B", "transitions": [{"on": "key.*", "to": "A"}]}, {"name": "C"}])x"));
    EXPECT_THAT(config, HasSubstr(R"("on": {"hit.*": "B", "hit.fire.*": ["B", "C"], "key.*": "B"})"));
}

TEST(XStateExport, CodeIsNamedByItsTextAndImplementedBesideTheConfig) {
    const Machine machine = machineOf(watchman);
    EXPECT_THAT(bareConfigOf(machine), AllOf(HasSubstr(R"("context": {"hp": 5})"), HasSubstr(R"("actions": "hp -= 2")"),
                                             HasSubstr(R"("stateyard.update")")));
    const format::SidecarFile module = exportedConfig(machine).sidecar.value();
    EXPECT_EQ(module.ending, ".xstate.mjs");
    EXPECT_THAT(module.bytes, AllOf(testing::StartsWith(module.firstLine), HasSubstr(R"("hp -= 2": action()"),
                                    HasSubstr("v.hp = Math.min(Math.max(v.hp - 2, 0), 5);")));
}

TEST(XStateExport, AnImportedConfigGoesBackAsItWasWritten) {
    const std::string config = configWith(R"x("context": {"coins": 0, "odd key": "x", "items": []}, "initial": "a",
      "version": "2", "states": {
        "a": {"entry": ["Send the mail", {"type": "play", "params": {"clip": "hum", "list": [1]}}, {"type": "xstate.sendParent"}],
              "invoke": {"src": "fetch", "onDone": "b/c"},
              "on": {"same": "a", "go": {"guard": "may go", "target": "b/c", "meta": {"k": 1}}, "go.far": {}},
              "after": {"pause": [{"guard": "may go"}, {"target": "b/c"}]}, "id": "first", "tags": ["busy"]},
        "b/c": {"initial": "x", "on": {"anew": "b/c"}, "states": {"x": {}, "y": {"type": "final", "output": {"ok": true}}}}})x");
    const Machine saved = *format::readMachine(format::writeMachine(importedConfig(config).machine));
    EXPECT_EQ(bareConfigOf(saved), config);
    EXPECT_FALSE(exportedConfig(saved).sidecar);
}

TEST(XStateExport, ComesBackWhole) {
    for (const auto& path : shippedMachines())
        expectComesBackWhole(machineAt(path));
    expectComesBackWhole(machineOf(awkwardForXState));
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        expectComesBackWhole(seed % 3 == 0 ? reference::randomFullMachine(seed) : reference::randomMachine(seed));
    }
}

// This reads the config itself, which ComesBackWhole does not have to.
TEST(XStateExport, ASampleRunsTheSameWithoutTheMachineThatItCarries) {
    for (const auto& path : shippedMachines()) {
        SCOPED_TRACE(path);
        const Machine machine = machineAt(path);
        json::Json config = *json::parseJson(exportedConfig(machine).bytes);
        exchange::xstate::take(config, "meta");
        OwnEngine other(importedConfig(json::toJson(config)).machine);
        const Comparison comparison =
            compare(machine, other, randomCommands(*compile::compile(machine).program, 1, 200));
        EXPECT_EQ(comparison.difference, "");
        EXPECT_GT(comparison.steps, 0);
    }
}

TEST(XStateExport, AnEditInAnotherToolCountsAndTheRestStays) {
    const auto afterEdit = [](std::string_view from, std::string_view to) {
        std::string file = exportedConfig(machineOf(watchman)).bytes;
        file.replace(file.find(from), from.size(), to);
        return format::writeMachine(importedConfig(file).machine);
    };
    const auto changed = [](std::string_view from, std::string_view to) {
        return format::writeMachine(machineOf(replaced(std::string(watchman), from, to)));
    };
    EXPECT_EQ(afterEdit(R"("3000")", R"("4000")"), changed("3s", "4s"));
    EXPECT_EQ(afterEdit("hp -= 2", "hp -= 3"), changed("hp -= 2", "hp -= 3"));
    EXPECT_EQ(afterEdit(R"("hp": 5)", R"("hp": 4)"), changed(R"("initial": 5)", R"("initial": 4)"));
}

TEST(XStateExport, ADamagedCarriedMachineIsReportedAndTheConfigRead) {
    const format::Imported imported =
        importedConfig(R"({"initial": "a", "states": {"a": {}}, "meta": {"stateyard": 7}})");
    EXPECT_THAT(remarksOf(imported), HasSubstr("1: meta.stateyard is damaged"));
    EXPECT_EQ(imported.machine[rootState].children.size(), 1);
}

TEST(XStateExport, SaysWhatIsLostOrRunsOtherwise) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {R"x("invariants": ["true"], "states": [{"name": "A"}])x", "does not check the invariants"},
        {R"x("variables": [{"name": "n", "type": "int", "max": 3}], "states": [{"name": "A"}])x",
         "limits of variables"},
        {R"x("states": [{"name": "A", "entry": "log(random())"}])x", "not from the seeded sequence"},
        {R"x("states": [{"name": "A", "entry": "log(1 / 2)"}])x", "division by zero are not errors"},
        {R"x("states": [{"name": "A", "transitions": [{"every": "1s"}]}])x", "'every' starts a new timer"},
        {R"x("states": [{"name": "A", "transitions": [{"on": "go", "to": "Gone"}]}])x", "the unknown state 'Gone'"},
        {R"x("states": [{"name": "A", "kind": "final", "exit": "log(1)"}])x", "the exit code of 'A' is left out"},
        {R"x("states": [{"name": "A"}, {"name": "H", "kind": "history", "entry": "log(1)"}])x",
         "'H' is a history state"},
        {R"x("kind": "parallel", "transitions": [{"on": "e"}], "states": [{"name": "A", "transitions": [{"on": "e"}]}])x",
         "XState skips a transition of the machine"},
        {awkwardForXState, "'#tag' has the key '_#tag'"},
        {awkwardForXState, "the field 'type' is 'type$'"},
    };
    for (const auto& [members, loss] : cases)
        EXPECT_THAT(exportedConfig(machineOf(members)).losses, Contains(HasSubstr(loss)));
}

TEST(XStateExport, RefusesCodeThatDoesNotParseAndSaysWhere) {
    const auto exported =
        exchange::exportMachine(machineOf(R"("states": [{"name": "A", "entry": "n = ("}])"), exchange::Format::XState);
    ASSERT_FALSE(exported);
    EXPECT_THAT(exported.error(), HasSubstr("state 'A', entry code, column"));
}

TEST(XStateExport, AnExactNameListsTheWildcardsThatOlderVersionsWouldNotTry) {
    EXPECT_THAT(bareConfigOf(machineOf(R"x("variables": [{"name": "ok", "type": "bool"}], "states": [
        {"name": "A", "transitions": [{"on": "hit.fire", "if": "eventName == 'hit.fire' && ok", "to": "B"},
                                      {"on": "hit", "to": "C"}]}, {"name": "B"}, {"name": "C"}])x")),
                HasSubstr(R"("hit.fire": [{"guard": "ok", "target": "B"}, "C"], "hit.*": "C")"));
}

TEST(XStateExport, DelaysThatAreWaitedOutInPartsComeBackWhole) {
    const Machine machine = machineOf(R"x("states": [{"name": "A", "entry": "send('go', 2592000s)",
        "transitions": [{"after": "2592000s", "to": "B"}, {"every": "2592000s"}]}, {"name": "B"}])x");
    EXPECT_THAT(bareConfigOf(machine), AllOf(HasSubstr("stateyard.hasTimeLeft"), HasSubstr("stateyard.postponed")));
    expectComesBackWhole(machine);
}

TEST(XStateExport, AnExportOfTheFirstReleaseWithExactNamesOpensUnchanged) {
    const Machine machine = machineOf(R"x("states": [{"name": "A", "transitions": [
        {"on": "go", "to": "A", "note": "Again"}, {"on": "longer", "id": "mine"}]}])x");
    const std::string old = replaced(replaced(exportedConfig(machine).bytes, "go.*", "go"), "longer.*", "longer");
    EXPECT_EQ(format::writeMachine(importedConfig(old).machine), format::writeMachine(machine));
}

} // namespace
} // namespace stateyard::test
