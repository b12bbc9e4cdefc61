#include "core/compile/compiler.h"
#include "core/format/machine_file.h"
#include "core/model/state_names.h"
#include "tests/core/exchange/scxml_support/engines.h"
#include "tests/core/exchange/scxml_support/files.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

#include <random>

namespace stateyard::test {
namespace {

using json::Json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

format::Imported fromConfig(std::string_view members) {
    auto imported = exchange::importMachine("test.xstate.json", R"({"id": "Test", )" + std::string(members) + "}");
    if (!imported)
        throw std::runtime_error(imported.error().message);
    return std::move(*imported);
}

// Without what an export needs to spell things as the file did.
std::string meaningOf(Machine machine) {
    machine.states[rootState].extra.clear();
    for (Function& function : machine.declarations.functions)
        function.extra.clear();
    for (const TransitionHandle transition : machine.allTransitions())
        machine.transitions[transition].extra.clear();
    return format::writeMachine(machine);
}

void expectReadAs(std::string_view config, std::string_view members) {
    const format::Imported imported = fromConfig(config);
    EXPECT_EQ(meaningOf(imported.machine), format::writeMachine(machineOf(members)));
    EXPECT_EQ(remarksOf(imported), "");
}

std::string whyConfigIsRefused(const std::string& file) {
    const auto imported = exchange::importMachine("test.xstate.json", file);
    return imported ? "opened" : format::describe("test.xstate.json", imported.error());
}

// Each call gives the actions that ran.
class RunningConfig {
public:
    explicit RunningConfig(std::string_view members) : engine_(fromConfig(members).machine) {
        engine_.start();
        engine_.takeRecord();
    }

    std::vector<std::string> send(const std::string& event) {
        engine_.send(event, {});
        return engine_.takeRecord();
    }

    std::vector<std::string> wait(int milliseconds) {
        engine_.wait(std::chrono::milliseconds(milliseconds));
        return engine_.takeRecord();
    }

private:
    OwnEngine engine_;
};

TEST(XStateImport, KeepsTheWholeStructure) {
    expectReadAs(R"x("initial": "off", "description": "A lamp", "states": {
        "off": {"on": {"press": "on.last", "aim": {"target": ["on.l.l2", "#Test.on.r"], "description": "Both"}}},
        "on": {"type": "parallel", "onDone": "off", "after": {"1500": "off", "2000": {}}, "states": {
          "last": {"type": "history", "history": "deep", "target": "l.l1"},
          "l": {"initial": "l1", "states": {"l1": {"always": "l2"}, "l2": {"type": "final"}}},
          "r": {}}}})x",
                 R"x("note": "A lamp", "initial": "off", "states": [
        {"name": "off", "transitions": [{"on": "press", "to": "last"}, {"on": "aim", "to": ["l2", "r"], "note": "Both"}]},
        {"name": "on", "kind": "parallel",
         "transitions": [{"on": "done.state.on", "to": "off"}, {"after": "1500ms", "to": "off"}, {"after": "2s"}],
         "states": [
          {"name": "last", "kind": "deepHistory", "transitions": [{"to": "l1"}]},
          {"name": "l", "initial": "l1", "states": [{"name": "l1", "transitions": [{"to": "l2"}]}, {"name": "l2", "kind": "final"}]},
          {"name": "r"}]}])x");
}

TEST(XStateImport, NamesBecomeHostFunctionsAndScalarsVariables) {
    expectReadAs(R"x("context": {"coins": 0, "rate": 0.5, "open": true, "owner": "me"}, "initial": "a", "states": {
        "a": {"entry": [{"type": "play", "params": {"clip": "hum", "volume": 2}}, "blink"],
              "on": {"go": {"guard": {"type": "paid"}, "actions": "blink"}}}})x",
                 R"x("variables": [{"name": "coins", "type": "int"}, {"name": "rate", "type": "float", "initial": 0.5},
                      {"name": "open", "type": "bool", "initial": true}, {"name": "owner", "type": "string", "initial": "me"}],
        "functions": [{"name": "play", "parameters": [{"name": "clip", "type": "string"}, {"name": "volume", "type": "float"}]},
                      {"name": "blink"}, {"name": "paid", "returns": "bool"}],
        "initial": "a", "states": [
          {"name": "a", "entry": "play('hum', 2)\nblink()", "transitions": [{"on": "go", "if": "paid()", "do": "blink()"}]}])x");
}

TEST(XStateImport, ANameOfSeveralWordsKeepsItsLettersOfAnyLanguage) {
    const Machine machine = fromConfig(R"("entry": ["öffne die Tür", "open → дверь", "2 × 3"])").machine;
    EXPECT_EQ(machine[rootState].entry, "öffneDieTür()\nopenдверь()\n_23()");
}

TEST(XStateImport, TranslatesBuiltInActionsAndGuards) {
    expectReadAs(R"x("context": {"n": 0}, "initial": "a", "states": {"a": {
        "entry": [{"type": "xstate.raise", "params": {"event": {"type": "go"}}},
                  {"type": "xstate.raise", "event": "go", "delay": 250, "id": "soon"},
                  {"type": "xstate.cancel", "sendId": "soon"}, {"type": "xstate.assign", "assignment": {"n": 1.5}},
                  {"type": "xstate.log", "params": {"value": "hello"}}],
        "on": {"go": {"guard": {"type": "and", "guards": [{"type": "or", "guards": ["p", "q"]},
          {"type": "not", "guards": [{"type": "stateIn", "params": {"stateValue": "#Test.a"}}]}]}}}}})x",
                 R"x("variables": [{"name": "n", "type": "float"}],
        "functions": [{"name": "p", "returns": "bool"}, {"name": "q", "returns": "bool"}], "initial": "a", "states": [
          {"name": "a", "entry": "raise('go')\nsend('go', 250ms, 'soon')\ncancel('soon')\nn = 1.5\nlog('hello')",
           "transitions": [{"on": "go", "if": "(p() || q()) && !In('a')"}]}])x");
}

TEST(XStateImport, ReadsVersion4sOwnKeys) {
    expectReadAs(R"x("initial": "a", "states": {
        "a": {"onEntry": "hi", "on": [{"event": "go", "cond": "ok", "in": "#Test.a", "target": "b"}]},
        "b": {"on": {"": "a"}, "after": [{"delay": 100, "target": "a"}]}})x",
                 R"x("functions": [{"name": "hi"}, {"name": "ok", "returns": "bool"}], "initial": "a", "states": [
        {"name": "a", "entry": "hi()", "transitions": [{"on": "go", "if": "In('a') && ok()", "to": "b"}]},
        {"name": "b", "transitions": [{"to": "a"}, {"after": "100ms", "to": "a"}]}])x");
}

TEST(XStateImport, ReadsAMachineThatXStateSerialized) {
    expectReadAs(
        R"x("initial": "a", "states": {"b": {"type": "atomic", "history": false, "states": {}}, "a": {
        "invoke": [], "tags": [], "activities": [],
        "entry": [{"type": "xstate.send", "event": {"type": "xstate.after(50)#a"}, "delay": 50, "id": "xstate.after(50)#a"}],
        "exit": [{"type": "xstate.cancel", "sendId": "xstate.after(50)#a"}],
        "on": {"xstate.after(50)#a": [{"target": ["#Test.b"], "delay": 50, "source": "#a", "internal": false}]}}})x",
        R"("initial": "a", "states": [{"name": "b"}, {"name": "a", "transitions": [{"after": "50ms", "to": "b"}]}])");
    EXPECT_THAT(remarksOf(fromConfig(R"("transitions": [], "order": -1)")),
                HasSubstr("leaves out 'always' and 'context'"));
}

constexpr std::string_view reenteringConfig = R"x("initial": "a", "states": {"a": {
    "entry": "enterA", "exit": "leaveA", "initial": "x", "states": {"x": {"entry": "enterX"}, "y": {"entry": "enterY"}},
    "on": {"self": "a", "path": "a.y", "child": ".y", "forced": {"target": ".y", "reenter": true}}}})x";

TEST(XStateImport, InVersion5OnlyReenterLeavesTheSource) {
    RunningConfig running(reenteringConfig);
    EXPECT_THAT(running.send("path"), ElementsAre("enterY"));
    EXPECT_THAT(running.send("self"), ElementsAre("enterX"));
    EXPECT_THAT(running.send("child"), ElementsAre("enterY"));
    EXPECT_THAT(running.send("forced"), ElementsAre("leaveA", "enterA", "enterY"));
}

TEST(XStateImport, InVersion4OnlyALeadingDotKeepsTheSource) {
    RunningConfig running(replaced(std::string(reenteringConfig), R"("reenter": true)", R"("internal": false)"));
    EXPECT_THAT(running.send("path"), ElementsAre("leaveA", "enterA", "enterY"));
    EXPECT_THAT(running.send("self"), ElementsAre("leaveA", "enterA", "enterX"));
    EXPECT_THAT(running.send("child"), ElementsAre("enterY"));
    EXPECT_THAT(running.send("forced"), ElementsAre("leaveA", "enterA", "enterY"));
}

TEST(XStateImport, AnEmptyTransitionForbidsTheParentsButAnEmptyListDoesNot) {
    RunningConfig running(R"x("initial": "a", "states": {"a": {"on": {"one": {}, "two": null, "three": []}}},
        "on": {"one": {"actions": "heard"}, "two": {"actions": "heard"}, "three": {"actions": "heard"}})x");
    EXPECT_THAT(running.send("one"), IsEmpty());
    EXPECT_THAT(running.send("two"), IsEmpty());
    EXPECT_THAT(running.send("three"), ElementsAre("heard"));
}

TEST(XStateImport, ExactNamesGoFirstAndHearNoLongerOnes) {
    RunningConfig running(R"x("initial": "a", "states": {"a": {"on": {
        "*": {"actions": "any"}, "key.*": {"actions": "anyKey"}, "key.up.*": {"actions": "anyUp"},
        "key.down": {"actions": "down"}, "key.down.hard": []}}})x");
    EXPECT_THAT(running.send("key.down"), ElementsAre("down"));
    EXPECT_THAT(running.send("key.down.hard"), ElementsAre("anyKey"));
    EXPECT_THAT(running.send("key.up.fast"), ElementsAre("anyUp"));
    EXPECT_THAT(running.send("mouse"), ElementsAre("any"));
}

TEST(XStateImport, OneDelayTakesOneOfItsCandidatesAheadOfAWildcard) {
    RunningConfig running(R"x("initial": "a", "states": {"a": {"on": {"*": {"actions": "any"}},
        "after": {"100": [{"actions": "first"}, {"actions": "second"}]}}})x");
    EXPECT_THAT(running.wait(99), IsEmpty());
    EXPECT_THAT(running.wait(1), ElementsAre("first"));
}

TEST(XStateImport, ARegionThatTakesAnEventKeepsItFromTheParallelState) {
    RunningConfig running(R"x("type": "parallel", "on": {"poke": {"actions": "outer"}}, "states": {
        "l": {}, "r": {"initial": "calm", "states": {"calm": {"on": {"poke": {"actions": "inner", "target": "deaf"}}}, "deaf": {}}}})x");
    EXPECT_THAT(running.send("poke"), ElementsAre("inner"));
    EXPECT_THAT(running.send("poke"), ElementsAre("outer"));
}

TEST(XStateImport, FinishingRunsTheExitActions) {
    RunningConfig running(R"x("exit": "bye", "initial": "a", "states": {
        "a": {"on": {"end": "z"}}, "z": {"type": "final", "entry": "enterZ", "exit": "leaveZ"}})x");
    EXPECT_THAT(running.send("end"), ElementsAre("enterZ", "leaveZ", "bye"));
}

TEST(XStateImport, AnActorIsKeptAndItsOutcomesAreEvents) {
    constexpr std::string_view config = R"x("initial": "a", "states": {"a": {
        "invoke": {"id": "load", "src": "fetch", "onDone": {"actions": "store"}, "onError": {"actions": "sigh"}}}})x";
    const format::Imported imported = fromConfig(config);
    EXPECT_EQ(remarksOf(imported), "2: kept, but never run: invoke: {\"id\": \"load\", \"src\": \"fetch\"}\n");
    EXPECT_TRUE(imported.remarks.at(0).isAboutForeignCode);
    RunningConfig running(config);
    EXPECT_THAT(running.send("xstate.done.actor.load"), ElementsAre("store"));
    EXPECT_THAT(running.send("xstate.error.actor.load"), ElementsAre("sigh"));
}

TEST(XStateImport, AForeignGuardIsFalseAndAForeignActionDoesNothing) {
    RunningConfig running(R"x("initial": "a", "states": {"a": {"on": {"go": [
        {"guard": {"type": "xstate.mystery"}, "actions": "wrong"},
        {"actions": ["before", {"type": "xstate.sendParent"}, "after"]}]}}})x");
    EXPECT_THAT(running.send("go"), ElementsAre("before", "after"));
}

TEST(XStateImport, SaysWhatItChangedGuessedOrRunsOtherwise) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {R"("a": {"on": {"go": {"gaurd": "ok"}}})",
         "'gaurd' is kept for export, and does nothing here; did you mean 'guard'?"},
        {R"("a": {"on": {"go": "nowhere"}})", "XState finds no state 'nowhere' from 'a'"},
        {R"("a": {"on": {"go": 7}})", "7 is not a transition, and is left out"},
        {R"("a": {"on": "go"})", "'on' must be an object"},
        {R"("a": {"type": "paralel"})", "did you mean 'parallel'?"},
        {R"("a": {"states": {"x": {}}})", "'a' has no initial state, so its first child is used"},
        {R"("a": {}, "b/c": {})", "the state 'b/c' is called"},
        {R"("a": {"id": "x"}, "b": {"id": "x"})", "the id 'x' is used twice"},
        {R"("a": {"entry": "Send the mail"})", "the action 'Send the mail' is the host function SendTheMail"},
        {R"("a": {"entry": {"type": "f", "params": {"list": []}}})", "has params that cannot be arguments"},
        {R"("a": {"entry": {"type": "xstate.sendParent"}})", "this action is kept, but never run"},
        {R"("a": {"entry": [null, "f"]})", "had a function here"},
        {R"("a": {"entry": {"type": "xstate.assign", "assignment": {}}})", "had a function here"},
        {R"("a": {"entry": {"type": "xstate.log", "label": "n is"}})", "had a function here"},
        {R"("a": {"always": {"guard": "g", "actions": "f"}})", "lets it run once after each event"},
        {R"("a": {"on": {"*": {}}, "after": {"5": {}}})", "'*' also matches a timer"},
        {R"("a": {"on": {"k": {}, "k.*": {}}})", "an event in 'k.*' that the machine never names counts as 'k'"},
        {R"("a": {"entry": "f", "on": {"go": "a"}})", "this is read as in version 5"},
        {R"("a": {"type": "parallel", "entry": "f", "on": {"go": ".x"}, "states": {"x": {}}})",
         "here it is left and entered too"},
        {R"("a": {"entry": "f", "on": {"go": "h"}}, "h": {"type": "history"})", "enters that without leaving it first"},
        {R"("a": {"on": {"go": {"target": "h", "cond": "g"}}}, "h": {"type": "history"})",
         "remembers the state that is active now"},
        {R"("a": {"initial": "x", "states": {"x": {"on": {"go": {"target": "#Test.a", "internal": true}}}}})",
         "version 4 does not leave 'a'"},
    };
    for (const auto& [states, remark] : cases)
        EXPECT_THAT(remarksOf(fromConfig("\"initial\": \"a\", \"states\": {\n" + std::string(states) + "}")),
                    AllOf(testing::StartsWith("2: "), HasSubstr(remark)));
}

TEST(XStateImport, SaysWhereVersion4AssignsFirst) {
    const std::string config = R"("context": {"n": 0}, "initial": "a", "states": {"a": {
        "onEntry": ["report", {"type": "xstate.assign", "assignment": {"n": 5}}]}})";
    EXPECT_THAT(remarksOf(fromConfig(config)), HasSubstr("2: without 'predictableActionArguments', version 4 runs"));
    EXPECT_EQ(remarksOf(fromConfig(config + R"(, "predictableActionArguments": true)")), "");
}

TEST(XStateImport, ADanglingTargetOpensButDoesNotRun) {
    const format::Imported imported = fromConfig(R"("initial": "a", "states": {"a": {"on": {"go": "nowhere"}}})");
    EXPECT_THAT(format::writeMachine(imported.machine), HasSubstr(R"("to": "nowhere")"));
    EXPECT_EQ(compile::compile(imported.machine).program, nullptr);
}

TEST(XStateImport, RefusesWithCauseAndPlace) {
    EXPECT_THAT(whyConfigIsRefused("\n[]"), AllOf(HasSubstr("json:2:"), HasSubstr("an XState config is an object")));
    EXPECT_THAT(whyConfigIsRefused("{\n\n states: {}}"), HasSubstr("json:3:"));
    EXPECT_THAT(whyConfigIsRefused("{\"states\": {\"a\": {},\n\"a\": {}}}"),
                AllOf(HasSubstr("json:2:"), HasSubstr("already on line 1")));
    EXPECT_THAT(whyConfigIsRefused(repeated(R"({"states": {"a": )", 102) + "{}" + repeated("}}", 102)),
                HasSubstr("nested too deeply"));
    std::string wide = R"({"states": {"a": {})";
    for (int number = 0; number < 50'000; ++number)
        wide += ", \"" + std::to_string(number) + "\": {}";
    EXPECT_THAT(whyConfigIsRefused(wide + "}}"), HasSubstr("too many states"));
}

void collectJsonValues(Json& value, std::vector<Json*>& all) {
    for (Json& item : value.items) {
        all.push_back(&item);
        collectJsonValues(item, all);
    }
}

TEST(XStateImport, AnyValueInAnyPlaceOpensSavesAndGoesBackOut) {
    const Json whole =
        *json::parseJson(R"x({"id": "m", "context": {"n": 1, "list": []}, "initial": {"target": "a", "actions": "f"},
      "on": {"*": ".a"}, "states": {
        "a": {"id": "first", "tags": ["t"], "entry": [{"type": "xstate.assign", "assignment": {"n": 2}}, {"type": "f", "params": {"k": 1}}],
              "invoke": [{"src": "s", "onDone": "p.h"}], "after": {"10": [{"guard": "g"}, {"target": "p"}], "pause": "z"}},
        "p": {"type": "parallel", "onDone": {"target": "#first", "reenter": true}, "states": {
          "h": {"type": "history", "history": "deep", "target": "l.x"}, "r": {"type": "final"},
          "l": {"initial": "x", "states": {"x": {"always": {"guard": {"type": "not", "guards": ["g"]}, "target": "y"}}, "y": {"type": "final"}}}}},
        "z": {"type": "final", "exit": {"type": "xstate.raise", "event": {"type": "e"}, "delay": 5, "id": "i"}}}})x");
    const Json oddities = *json::parseJson(
        R"([null, true, -1, 1e300, "", ".", "#", "#m", "a", "*", "é`\n", [], [[]], {}, {"type": ""}])");
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        std::mt19937 random(seed);
        Json config = whole;
        std::vector<Json*> values;
        collectJsonValues(config, values);
        Json other =
            seed % 3 == 0 ? *values[random() % values.size()] : oddities.items[random() % oddities.items.size()];
        Json& victim = *values[random() % values.size()];
        other.key = victim.key;
        victim = std::move(other);
        SCOPED_TRACE(json::toJson(config));
        const auto imported = exchange::importMachine("test.xstate.json", json::toJson(config));
        ASSERT_TRUE(imported);
        const std::string saved = format::writeMachine(imported->machine);
        const auto reopened = format::readMachine(saved);
        ASSERT_TRUE(reopened) << reopened.error().message;
        const auto exported = exchange::exportMachine(*reopened, exchange::Format::XState);
        ASSERT_TRUE(exported) << exported.error();
        ASSERT_EQ(format::writeMachine(exchange::importMachine("test.xstate.json", exported->bytes)->machine), saved);
    }
}

TEST(XStateImport, AnAlwaysWithoutATargetRunsOnceAfterEachEvent) {
    const Machine machine = fromConfig(R"("initial": "a", "states": {
        "a": {"always": [{"actions": "tick"}, {"target": "b"}], "on": {"go": "b"}}, "b": {"on": {"back": "a"}}})")
                                .machine;
    std::vector<std::string> code;
    for (const TransitionHandle handle : machine.allTransitions())
        code.push_back("[" + machine[handle].guard + "] " + machine[handle].action);
    EXPECT_THAT(code, testing::UnorderedElementsAre("[] alwaysRan = false", "[] alwaysRan = false",
                                                    "[!alwaysRan] tick()\nalwaysRan = true",
                                                    "[!alwaysRan] alwaysRan = false", "[] "));
    EXPECT_NE(compile::compile(machine).program, nullptr);

    const format::Exported exported = *exchange::exportMachine(machine, exchange::Format::XState);
    EXPECT_FALSE(exported.sidecar);
    EXPECT_THAT(json::toJson(*json::parseJson(exported.bytes)->find("states")), testing::Not(HasSubstr("alwaysRan")));
    EXPECT_EQ(format::writeMachine(exchange::importMachine("a.xstate.json", exported.bytes)->machine),
              format::writeMachine(machine));
}

} // namespace
} // namespace stateyard::test
