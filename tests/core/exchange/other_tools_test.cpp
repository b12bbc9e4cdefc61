// Imports from Mermaid, PlantUML, Unity and Godot, judged by how the machines run.
#include "core/compile/compiler.h"
#include "core/edit/label_syntax.h"
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/simulate/scenario_suite.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"
#include "tests/support/other_tools.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using exchange::Format;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

format::Imported importedFrom(const std::string& name, std::string_view text) {
    auto imported = exchange::importMachine(name, text);
    if (!imported)
        throw std::runtime_error(format::describe(name, imported.error()));
    return std::move(*imported);
}

std::string textOf(const std::string& name, std::string_view text) {
    return format::writeMachine(importedFrom(name, text).machine);
}

std::vector<std::string> remarksOn(const std::string& name, std::string_view text) {
    return mapTo<std::string>(importedFrom(name, text).remarks, [](const format::ImportNote& note) {
        return std::to_string(note.line) + ": " + note.text;
    });
}

std::string errorIn(const std::string& name, std::string_view text) {
    const auto imported = exchange::importMachine(name, text);
    return imported ? "" : format::describe(name, imported.error());
}

// The lines of the scenario are parted by semicolons.
void expectToPlay(const std::string& name, std::string_view text, const std::string& scenario) {
    const Machine machine = importedFrom(name, text).machine;
    const compile::Compilation compilation = compile::compile(machine);
    ASSERT_TRUE(compilation.program) << compile::describe(name, machine, compilation.problems).front()
                                     << format::writeMachine(machine);
    const simulate::ScenarioResult result =
        simulate::runScenario(compilation.program, replaceAll(scenario, "; ", "\n"), nullptr);
    EXPECT_EQ(result.message, "") << "line " << result.line << " of " << scenario;
}

TEST(MermaidImport, NestingRegionsChoicesAndLabelsRun) {
    expectToPlay("p.mmd", mermaidPlayer,
                 "send jump; expect in \"On the ground\"; set stamina=11; send jump; expect in Rising; expect in "
                 "Unarmed; expect jumps == 1; wait 0.5s; expect in Falling; send draw; expect in Armed; "
                 "send land; expect jumps == 0; send jump; set speed=21; send land; expect in End");
    EXPECT_THAT(
        textOf("p.mmd", mermaidPlayer),
        AllOf(HasSubstr(R"("name": "Player")"), HasSubstr(R"(No steering & no \"dash\".)"), HasSubstr("playSound()")));
    EXPECT_THAT(remarksOn("p.mmd", mermaidPlayer),
                AllOf(Contains("5: the styles and settings are left out"), Contains("6: the comments are left out")));
}

TEST(MermaidImport, AnArrowWithNoLabelWaitsForAnEventUnlessItIsTheOnlyWayOn) {
    expectToPlay("a.mmd",
                 "stateDiagram\n[*] --> Still\nStill --> Moving\nMoving --> Still\nMoving --> Crash\nCrash --> [*]",
                 "expect in Moving; send toStill; send toCrash; expect in End");
    expectToPlay("a.mmd", "stateDiagram\nA --> B\nB --> A", "expect in A; send toB; expect in B");
    expectToPlay("a.mmd", "stateDiagram\nstate A {\n[*] --> a\na --> [*] : go\n}\nA --> B",
                 "expect in a; send go; expect in B");
}

TEST(MermaidImport, WordsBecomeEventsInputsAndFunctions) {
    expectToPlay("a.mmd",
                 "stateDiagram\n[*] --> A : power on\nA --> B : read/write\nB --> C : after login [door is open?] / "
                 "ring the bell",
                 "send \"power on\"; send read/write; send \"after login\"; expect in B; set doorIsOpen=true; send "
                 "\"after login\"; expect in C");
}

TEST(MermaidImport, WaitingForAGuardIsNoEndlessLoop) {
    expectToPlay("a.mmd", "stateDiagram\nWait --> Wait : [!ready]\nWait --> Go : [ready]",
                 "wait 1s; expect in Wait; set ready=true; wait 0s; expect in Go");
    expectToPlay("a.mmd", "stateDiagram\nA --> B\nB --> A : [!ready]",
                 "expect in A; set ready=true; send toB; expect in B");
}

TEST(MermaidImport, ItReadsWhatPeopleType) {
    expectToPlay("a.mmd", "stateDiagram\nNot started --> Scale up : go\nScale up --> Done : stop [n<size && m>0]",
                 "send go; expect in \"Scale up\"; set size=1; set m=1; send stop; expect in Done");
    expectToPlay("a.mmd",
                 "stateDiagram\nstate alive <<choice>>\nA --> alive : hit\nalive --> Dead : no\nalive --> A : yes",
                 "set alive=true; send hit; expect in A; set alive=false; send hit; expect in Dead");
    expectToPlay("a.mmd",
                 "stateDiagram\n[*] --> Idle\nIdle --> On : go\nstate On {\n[*] --> Busy\nBusy --> Idle : stop\n}",
                 "expect in /Idle");
    for (const char* page : {"Text\n```\nstateDiagram\nA --> B : go\n```\nMore text",
                             "> ```mermaid\n> stateDiagram\n> A --> B : go\n> ```", "[*] --> A\nA --> B : go"})
        EXPECT_THAT(textOf("a.md", page),
                    testing::AllOf(HasSubstr(R"({"on": "go", "to": "B"})"), testing::Not(HasSubstr("ext"))));
    expectToPlay("a.puml", "@startuml\n[*] --> A\nA --> B : go /' why '/\nA : the '/' key\nB --> C : go\n@enduml",
                 "send go; send go; expect in C");
}

TEST(GodotImport, AStateMachineInABlendTreeStaysInsideItsState) {
    const std::string scene = std::string(godotAnimation.substr(0, godotAnimation.find("[node"))) + R"~(
[sub_resource type="AnimationNodeBlendTree" id="mix"]
nodes/Combo/node = SubResource("machine")
[sub_resource type="AnimationNodeStateMachine" id="outer"]
states/Rest/node = SubResource("a")
states/Fight/node = SubResource("mix")
transitions = ["Rest", "Fight", SubResource("travel")]
)~";
    expectToPlay("a.tscn", scene, "expect not in Idle; send toFight; expect in Fight/Combo/Idle");
}

TEST(MermaidImport, MarkdownGivesItsFirstStateDiagramAndReportsTheRest) {
    const std::string page = "# Design\n\n```mermaid\ngraph TD\nA-->B\n```\n\n  ~~~ mermaid\n  stateDiagram\n  A --> B "
                             ": go\n  ~~~\n```plantuml\n@startuml\n[*] --> C\n@enduml\n```\n";
    expectToPlay("design.md", page, "send go; expect in B");
    EXPECT_THAT(remarksOn("design.md", page), testing::ElementsAre("4: a Mermaid flowchart is left out",
                                                                   HasSubstr("13: only the first state diagram")));
}

TEST(PlantUmlImport, HistoryForksJoinsAndBothDirectionsOfArrowsRun) {
    expectToPlay("r.puml", plantUmlRadio,
                 "send power; expect in Off; set battery=1; send power; expect in Music; send tune; expect in News; "
                 "send power; expect heard == 1; send power; expect in News; send tune; expect in Music; "
                 "send power; send test; expect in L1; expect in R2; send left; expect in Off");
    EXPECT_THAT(textOf("r.puml", plantUmlRadio),
                AllOf(HasSubstr("The dial goes round."), HasSubstr("Silent."), HasSubstr("Every hour."),
                      HasSubstr("script`radio.beep()`"), HasSubstr("!include other.iuml")));
    EXPECT_THAT(remarksOn("r.puml", plantUmlRadio),
                AllOf(Contains(HasSubstr("18: 'radio.beep()' is kept as foreign code")),
                      Contains(HasSubstr("39: the line '!include other.iuml' was not understood"))));
}

TEST(UnityImport, TriggersAreEventsConditionsAreGuardsAndExitTimesAreTimers) {
    expectToPlay("k.controller", unityKnight,
                 "expect in Idle; expect in Open; send Attack; expect in Punch; wait 0.49s; expect in Punch; wait "
                 "0.01s; expect in Idle; set MoveSpeed=0.2; set Blink=true; wait 0s; "
                 "expect in Run; expect in Shut; send Die; expect in Dead; expect in Shut");
    expectToPlay("k.controller", unityKnight, "set Weapon=2; send Attack; expect in Slash");
    expectToPlay("k.controller", unityKnight, "send Attack; set Weapon=0; wait 0.5s; expect in Dead");
    // The second trigger waits for the exit time.
    expectToPlay("k.controller", unityKnight,
                 "send Attack; send Attack; expect in Punch; wait 0.4s; expect in Slash; expect !AttackIsSet");
}

TEST(UnityImport, PlacesAndDeletedStatesAreKept) {
    const Machine machine = importedFrom("k.controller", unityKnight).machine;
    const StateNames names(machine);
    const auto boxOf = [&](const char* name) { return *machine[*names.find(name, rootState)].view; };
    EXPECT_LT(boxOf("Idle").right(), boxOf("Run").x);
    EXPECT_EQ(boxOf("Idle").y, boxOf("Run").y);
    EXPECT_LT(boxOf("Run").bottom(), boxOf("Dead").y);
    EXPECT_TRUE(names.find("Not in any layer/Deleted", rootState));
}

TEST(GodotImport, AStateChartRunsWithItsGuardsAndDelays) {
    expectToPlay("c.tscn", godotChest,
                 "send unlock; wait 1s; expect in Shut; set keys=1; send unlock; wait 0.4s; expect in Shut; wait 0.1s; "
                 "expect in Open; wait 3s; expect in Shut");
    EXPECT_THAT(textOf("c.tscn", godotChest), AllOf(HasSubstr(R"(It says \"creak\".\nThen it shuts.)"),
                                                    HasSubstr(R"~("entry": "_on_open()")~"), HasSubstr("!In('Open')")));
}

TEST(GodotImport, AnAnimationTreeRunsInTheFormsOfGodot3And4) {
    expectToPlay("a.tscn", godotAnimation,
                 "expect in Idle; send toAttack; wait 0.39s; expect in Attack; wait 0.01s; expect in Idle; set "
                 "health=1; set hit=true; wait 0s; expect in Idle; set health=0; wait 0s; expect in End");
    expectToPlay("a.tscn", godot3Animation, "expect in idle; set moving=true; wait 0s; expect in run");
}

TEST(OtherTools, AFileGivesTheSameHoweverItWasSavedOrNamed) {
    for (const auto& [name, text] : {std::pair("a.mmd", mermaidPlayer),
                                     {"a.puml", plantUmlRadio},
                                     {"a.controller", unityKnight},
                                     {"a.tscn", godotChest}}) {
        EXPECT_EQ(textOf(name, "\xEF\xBB\xBF" + replaceAll(std::string(text), "\n", "\r\n")), textOf(name, text));
        EXPECT_EQ(textOf("a.txt", text), textOf(name, text));
    }
}

TEST(OtherTools, WhatCannotBeImportedIsNamedWithItsLine) {
    for (const auto& [name, text, error] : std::vector<std::array<std::string, 3>>{
             {"a.mmd", "flowchart LR\nA --> B", ":1: error: this is a Mermaid flowchart"},
             {"a.md", "Text\n```mermaid\nsequenceDiagram\n```", ":3: error: this is a Mermaid sequence diagram"},
             {"a.controller", "--- !u!1107 &1\nStateMachine: {}", "Unity 4"},
             {"a.puml", "@startuml\n:Wake up;\n@enduml", "activity diagram"},
             {"a.puml", "@startuml\nA -> B\nnote left\nstate of things\nend note\n@enduml", "sequence diagram"},
             {"a.puml", "@startuml\nstate A\n/' open\n@enduml", ":3: error: this comment has no"},
             {"a.md", "# Only words about [*]", "only a state diagram of Mermaid or PlantUML"},
             {"a.puml", "@startuml\nAda -> Bo : hi\n@enduml", "a PlantUML sequence diagram"},
             {"a.puml", "@startuml\nclass A\n@enduml", "a PlantUML class diagram"},
             {"a.puml", "@startmindmap\n* A\n@endmindmap", "'mindmap'"},
             {"a.mmd", "stateDiagram\nstate A {\nB", ":2: error: the state 'A' has no closing }"},
             {"a.mmd", "stateDiagram\nA --> \xE9", ":2: error: this is not UTF-8"},
             {"a.puml", "@startuml\nstate A\nnote left of A\ntext", ":3: error: this has no 'end note'"},
             {"a.mmd",
              "stateDiagram\n" +
                  [] {
                      std::string deep;
                      for (int level = 0; level < 120; ++level)
                          deep += "state S" + std::to_string(level) + " {\n";
                      return deep;
                  }(),
              "nested too deeply"},
             {"a.controller", "--- !u!91 &1\nAnimatorController:\n  m_Name: [", "this is not valid YAML"},
             {"a.controller", "--- !u!91 &1\nA: " + repeated("[", 100'000), "this is not valid YAML"},
             {"a.controller", std::string(20, '\0') + "x", "Force Text"},
             {"a.controller", "%YAML 1.1\n--- !u!221 &1\nAnimatorOverrideController: {}", "Override Controller"},
             {"a.tscn", "[gd_scene]\n[node name=\"A\"]\nx = [1,", ":3: error: the file ends too soon"},
             {"a.tscn", "[gd_scene]\nx = " + repeated("[", 200), "nested too deeply"},
             {"a.tscn", "[gd_scene]\n[node name=\"A\"]", "has no StateChart node"}})
        EXPECT_THAT(errorIn(name, text), HasSubstr(error));
}

// Its states with their kinds and starts, and its arrows with their triggers.
std::multiset<std::string> structureOf(const Machine& machine) {
    const StateNames names(machine);
    const auto pathsOf = [&](const std::vector<StateHandle>& states) {
        return join(states, ", ", [&](StateHandle state) { return machine.path(state); });
    };
    std::multiset<std::string> lines;
    for (const StateHandle state : machine.subtree()) {
        const bool isParallel = machine[state].kind == StateKind::Parallel;
        const std::string children =
            join(machine[state].children, ",", [&](StateHandle child) { return machine[child].name; });
        lines.insert(machine.path(state) + " kind " + std::to_string(indexOf(machine[state].kind)) + " has " +
                     children + (isParallel ? "" : " starts " + pathsOf(machine.startsOf(state))));
        for (const TransitionHandle own : machine[state].transitions) {
            if (!machine[own].targets.empty())
                lines.insert(machine.path(state) + " on " +
                             (machine[own].timer() != nullptr ? "timer" : edit::triggerText(names, machine[own])) +
                             " to " + pathsOf(resolvedStates(machine[own].targets)));
        }
    }
    return lines;
}

Machine throughDiagram(const Machine& machine, Format format) {
    return importedFrom("again" + std::string(exchange::namesOf(format).ending),
                        exchange::exportMachine(machine, format)->bytes)
        .machine;
}

TEST(OwnDiagrams, RandomMachinesComeBackWithTheirStructure) {
    for (std::uint32_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
        const Machine machine = reference::randomMachine(seed);
        for (const Format format : {Format::Mermaid, Format::PlantUml})
            EXPECT_THAT(structureOf(throughDiagram(machine, format)), testing::ContainerEq(structureOf(machine)))
                << "seed " << seed << exchange::namesOf(format).ending;
    }
}

TEST(OwnDiagrams, TheSamplesComeBackWithTheirStructure) {
    for (const char* path :
         {"adventure/adventure", "keypad-lock/keypad-lock", "tower-defense/enemy", "dungeon/combat", "embed/npc"}) {
        const Machine machine = *format::readMachine(sourceFile("samples/" + std::string(path) + ".machine.json"));
        for (const Format format : {Format::Mermaid, Format::PlantUml})
            EXPECT_THAT(structureOf(throughDiagram(machine, format)), testing::ContainerEq(structureOf(machine)))
                << path << exchange::namesOf(format).ending;
    }
}

TEST(OwnDiagrams, CodeCaptionsAndNotesComeBack) {
    const Machine machine = machineOf(R"~("variables": [{"name": "tries", "type": "int"}], "states": [
        {"name": "Shut <1>", "note": "A note.", "entry": "tries = 0", "transitions": [
            {"on": "pick", "if": "tries > 1", "do": "tries += 1", "to": "Lucky?", "caption": "picks it", "note": "Slowly."}, {"on": "pick", "do": "tries += 1"}]},
        {"name": "Lucky?", "kind": "choice", "transitions": [{"if": "tries == 7", "to": "Open"}, {"to": "Shut <1>"}]}, {"name": "Open", "kind": "final"}])~");
    for (const Format format : {Format::Mermaid, Format::PlantUml})
        EXPECT_EQ(format::writeMachine(throughDiagram(machine, format)), format::writeMachine(machine));
}

} // namespace

} // namespace stateyard::test
