// What the compiler says about states, transitions and declarations.
#include "core/compile/compiler.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

// Each case takes the place of the @ in `frame`.
void expectMessages(const std::string& frame, const std::string& lead,
                    std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [part, message] : cases)
        EXPECT_EQ(messagesOf(replaced(frame, "@", part)), lead + message) << part;
}

} // namespace

TEST(Structure, ATreeWithoutMeaningIsAnError) {
    expectMessages(
        R"("states": [@])", "error: ",
        {
            {"", "the machine: there are no states yet"},
            {R"({"name": "A"}, {"name": "A"})", "state 'A': another state beside it is called 'A' too; rename one"},
            {R"({"name": "A/B"})", "state 'A/B': the name of a state cannot be empty or hold a '/'"},
            {R"({"name": "F", "kind": "final", "states": [{"name": "A"}]})",
             "state 'F': a final state cannot hold states"},
            {R"({"name": "P", "kind": "parallel", "states": [{"name": "C", "kind": "choice"}]})",
             "state 'P/C': a choice state cannot be a region of a parallel state; put it inside a region"},
            {R"({"name": "H", "kind": "history"})", "state 'H': a history state needs states beside it to remember"},
            {R"({"name": "A", "initial": "B"}, {"name": "B"})", "state 'A': its initial state 'B' is not inside it"},
        });
    EXPECT_EQ(messagesOf(R"("kind": "final", "states": [{"name": "A"}])"),
              "error: the machine: the machine can be parallel, but of no other kind");
}

TEST(Structure, ATransitionWithoutMeaningIsAnError) {
    expectMessages(
        R"("states": [{"name": "Open", "transitions": [{@}]}, {"name": "Shut"}])", "error: state 'Open', transition 1",
        {
            {R"("to": "Shot")", ": unknown state 'Shot'; did you mean 'Shut'?"},
            {R"("to": ["Open", "Shut"])",
             ": 'Open' and 'Shut' can be entered together only from different regions of a parallel state"},
            {R"("on": [])", ": the event is missing"},
            {R"("on": "hit*")", " (on hit*): 'hit*' is no event; write a name, 'name.*' or '*'"},
            {R"("on": "done.state.Opne")", " (on done.state.Opne): unknown state 'Opne'; did you mean 'Open'?"},
            {R"("after": "")", " (after ), time, column 1: the time is missing; write it like 3s or 250ms"},
            {R"("every": "true")", " (every true), time, column 1: the time must be a float, not a bool"},
        });
}

TEST(Structure, AHistoryHasOnePlainDefaultInsideItsParent) {
    expectMessages(
        R"("states": [{"name": "Out"}, {"name": "P", "states": [{"name": "A"},
                                 {"name": "H", "kind": "history", "transitions": [@]}]}])",
        "error: state 'P/H', transition ",
        {
            {R"({"to": "A"}, {"to": "A"})", "2: a history state can have only one transition, its default"},
            {R"({"if": "true", "to": "A"})",
             "1: a history state's default needs a target, and takes no trigger or guard"},
            {R"({"to": "Out"})",
             "1: a history state's default must lead to a state that it could remember, not to 'Out'"},
            {R"({"to": "H"})", "1: a history state's default must lead to a state that it could remember, not to 'H'"},
        });
}

TEST(Structure, WhatCanNeverHappenIsAWarning) {
    expectMessages(R"("states": [{"name": "A", @}])", "warning: state 'A'",
                   {
                       {R"("transitions": [{"on": "done.state.A"}])",
                        ", transition 1 (on done.state.A): 'A' holds no final state, so it is never done"},
                       {R"("transitions": [{"on": "e "}])",
                        ", transition 1 (on e ): the blanks around 'e ' are part of the event's name"},
                       {R"("kind": "final", "transitions": [{"to": "A"}])",
                        ": the machine is finished here, so these transitions are never taken"},
                       {R"("kind": "choice", "transitions": [{"on": "e"}])",
                        ", transition 1 (on e): a choice is left at once, by guards alone; remove this trigger"},
                   });
}

TEST(Structure, AnUnknownKeyIsAnErrorWithASuggestion) {
    expectMessages(R"("states": [{"name": "A", @}])", "error: state 'A'",
                   {
                       {R"("transitions": [{"on": "e", "guard": "false"}])",
                        ", transition 1 (on e): unknown key 'guard'; did you mean 'if'?"},
                       {R"("entyr": "")", ": unknown key 'entyr'; did you mean 'entry'?"},
                       {R"("view": {"x": 0, "y": 0, "w": 1, "h": 1, "z": 2})",
                        ": unknown key 'z'; it can be 'x', 'y', 'w', 'h', 'color', 'collapsed' or 'expanded'"},
                   });
    expectMessages(R"(@, "states": [{"name": "A"}])", "error: ",
                   {
                       {R"("varaibles": [])", "the machine: unknown key 'varaibles'; did you mean 'variables'?"},
                       {R"("capacities": {"delayd": 5})", "the machine: unknown key 'delayd'; did you mean 'delayed'?"},
                       {R"("variables": [{"name": "n", "type": "int", "default": 1}])",
                        "variable 'n': unknown key 'default'; did you mean 'initial'?"},
                       {R"("functions": [{"name": "f", "params": []}])",
                        "function 'f': unknown key 'params'; did you mean 'parameters'?"},
                   });
}

TEST(Declarations, AVariableMustBeAbleToHoldItsValues) {
    expectMessages(
        R"("enums": {"Key": ["brass"]}, "variables": [{"name": "v", @}], "states": [{"name": "A"}])",
        "error: variable 'v': ",
        {
            {R"("type": "flaot")", "unknown type 'flaot'; did you mean 'float'?"},
            {R"("type": "int", "initial": 1.5)", "the initial value 1.5 is not of type int"},
            {R"("type": "bool", "initial": "true")", R"(the initial value "true" is not of type bool)"},
            {R"("type": "Key", "initial": "bras")",
             R"(the initial value "bras" is not a value of Key; did you mean 'brass'?)"},
            {R"("type": "int", "initial": 4, "max": 3)", "the initial value 4 is outside the variable's min and max"},
            {R"("type": "int", "min": 2, "max": 1)", "the min of 'v' is above its max"},
            {R"("type": "int", "max": 1e10)", "the min and max of an int must be whole numbers that fit in 32 bits"},
            {R"("type": "string", "max": 3)", "only an int or a float can have a min or a max"},
        });
}

TEST(Declarations, NamesMustBeUsableAndDistinct) {
    expectMessages(R"(@, "states": [{"name": "A"}])", "error: ",
                   {
                       {R"("variables": [{"name": "hit points", "type": "int"}])",
                        "variable 'hit points': 'hit points' cannot be used in code; a name is letters, digits and _, "
                        "and starts with no digit"},
                       {R"("variables": [{"name": "dt", "type": "int"}])",
                        "variable 'dt': 'dt' is a word of the language; choose another name"},
                       {R"("functions": [{"name": "log"}])",
                        "function 'log': 'log' is a word of the language; choose another name"},
                       {R"("events": [{"name": "e"}, {"name": "e"}])", "event 'e': 'e' is declared twice"},
                       {R"("enums": {"Key": []})", "enum 'Key': an enum needs at least one value"},
                       {R"("enums": {"Key": ["a", "a"]})", "enum 'Key': the value 'a' is listed twice"},
                   });
}

TEST(Declarations, AnInstanceMayNotNeedMoreThan64Megabytes) {
    EXPECT_EQ(messagesOf(R"("capacities": {"sent": 65536, "string": 65536}, "states": [{"name": "A"}],
                            "events": [{"name": "say", "fields": [{"name": "text", "type": "string"}]}])"),
              "error: the machine: one instance would need more than 64 MB; lower the machine's capacities");
}

TEST(Compiler, EveryProblemIsReportedAtOnceWithErrorsFirst) {
    EXPECT_EQ(
        messagesOf(
            R"~("exit": "log()", "states": [{"name": "A", "entry": "zzz = 1", "transitions": [{"to": "Nowhere"}]}])~"),
        "error: state 'A', transition 1: unknown state 'Nowhere'\n"
        "error: state 'A', entry code, column 1: unknown variable 'zzz'\n"
        "warning: the machine, exit code, column 1: the machine is never left, so this runs only where another machine "
        "uses this one");
}

TEST(Compiler, ATransitionThatNeverHearsItsEventIsAWarning) {
    expectMessages(
        R"("states": [{"name": "A", "transitions": [@]}, {"name": "B"}])", "warning: state 'A', ",
        {
            {R"({"on": "hp <= 0"})", "transition 1 (on hp <= 0): 'hp <= 0' is taken as an event's name; a label writes "
                                     "a guard as [hp <= 0] and a timer as after 3s"},
        });
    EXPECT_EQ(messagesOf(R"("$schema": "machine.schema.json",
        "states": [{"name": "A", "transitions": [{"on": "go", "if": "true"}, {"on": "go"}]}])"),
              "");
}

TEST(Compiler, AFaultLeadsBackToTheModelThoughHandlesAreOutOfDocumentOrder) {
    Machine machine;
    const StateHandle parent = machine.addState(rootState, {.name = "P"});
    const StateHandle later = machine.addState(rootState, {.name = "Later"});
    const StateHandle child = machine.addState(parent, {.name = "Child"});
    machine.addTransition(later, {.trigger = OnEvents{{"e"}}});
    const TransitionHandle faulty = machine.addTransition(child, {.action = "\nlog(1 / 0)", .targets = {later}});

    const compile::Compilation compilation = compile::compile(machine);
    ASSERT_TRUE(compilation.program);
    EXPECT_EQ(compilation.sources[*compilation.program->findState("Child")], child);
    Host host(compilation.program);
    Place place;
    host.onFault([&](Instance&, const Fault& fault) { place = compilation.sources.placeOf(fault.site); });
    Instance(host).start();
    EXPECT_TRUE((place == Place{faulty, CodePart::Action, {.line = 2, .column = 7}}));
}

} // namespace stateyard::test
