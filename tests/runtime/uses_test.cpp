// Machines made of machines, as a game runs them.
#include "core/format/machine_file.h"
#include "stateyard/stateyard.h"
#include "tests/support/level_parts.h"
#include "tests/support/rig.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string errorsOf(std::string_view members, const Parts& parts = levelParts) {
    const Loaded loaded = loadWhole(machineOf(members, parts));
    std::string all = loaded ? "loads\n" : "";
    for (const std::string& line : loaded.messages)
        all += line + '\n';
    return all;
}

Parts withEdit(const std::string& part, std::string_view from, std::string_view to) {
    Parts parts = levelParts;
    parts[part] = replaced(parts[part], from, to);
    return parts;
}

TEST(Uses, ASettingASharedVariableAndAnOutcomeConnectAUseToItsHolder) {
    Rig rig(ogreMachine, levelParts);
    EXPECT_EQ(rig.send("see"), "-Patrol +Fight +WindUp");
    EXPECT_EQ(rig.update(2.9), "");
    rig.send("hit");
    EXPECT_EQ(rig.get("health"), "1");
    EXPECT_EQ(rig.send("hit"), "-WindUp +Lost -Lost -Fight +Dead");
}

TEST(Uses, EachUsedMachineRunsAlone) {
    Rig rig(levelParts.at("combat"));
    EXPECT_EQ(rig.update(1), "-WindUp +Recover");
    EXPECT_EQ(rig.get("hp"), "3");
}

TEST(Uses, AUseThatWasInterruptedStartsAfreshAndKeepsItsVariables) {
    Rig rig(ogreMachine, levelParts);
    rig.send("see");
    rig.update(3);
    EXPECT_EQ(rig.send("flee"), "-Recover -Fight +Patrol");
    EXPECT_EQ(rig.send("see"), "-Patrol +Fight +WindUp");
    EXPECT_EQ(rig.get("Fight/blows"), "1");
    EXPECT_EQ(rig.update(3), "-WindUp +Recover -Recover +Won -Won -Fight +Patrol");
}

TEST(Uses, NoTimerOfAnEarlierVisitFires) {
    Rig rig(ogreMachine, levelParts);
    rig.send("see");
    rig.update(2);
    rig.send("flee");
    rig.send("see");
    EXPECT_EQ(rig.update(2.9), "");
    EXPECT_EQ(rig.update(0.1), "-WindUp +Recover");
}

TEST(Uses, ASaveRestoresTheInsideWithItsTimerAlsoAfterBothFilesChange) {
    Rig before(ogreMachine, levelParts);
    before.send("see");
    before.update(3.5);
    Rig after(replaced(std::string(ogreMachine), R"("states": [{"name": "Patrol")",
                       R"("states": [{"name": "Asleep"}, {"name": "Patrol")"),
              withEdit("combat", R"({"name": "Recover",)", R"({"name": "Taunt"}, {"name": "Recover",)"));
    ASSERT_TRUE(after.instance.restore(before.instance.save()));
    EXPECT_EQ(after.active(), "Fight/Recover");
    EXPECT_EQ(after.get("Fight/blows"), "1");
    EXPECT_EQ(after.update(0.4), "");
    EXPECT_EQ(after.update(0.1), "-Recover +WindUp");
}

TEST(Uses, AWrongMappingIsAnErrorAtLoad) {
    const auto errorsWith = [](std::string_view from, std::string_view to) {
        return errorsOf(replaced(std::string(ogreMachine), from, to));
    };
    EXPECT_THAT(errorsWith(R"("windUp": 3)", R"("windup": 3)"),
                AllOf(HasSubstr("error: state 'Fight'"), HasSubstr("did you mean 'windUp'")));
    EXPECT_THAT(errorsWith(R"("windUp": 3)", R"("blows": 30)"), AllOf(HasSubstr("error"), HasSubstr("30")));
    EXPECT_THAT(errorsWith(R"("windUp": 3)", R"("windUp": "slow")"), AllOf(HasSubstr("error"), HasSubstr("windUp")));
    EXPECT_THAT(errorsWith(R"("hp": "health")", R"("hp": "helth")"), HasSubstr("did you mean 'health'"));
    EXPECT_THAT(errorsWith(R"("name": "health", "type": "int")", R"("name": "health", "type": "float")"),
                HasSubstr("its type is int, and not float"));
    EXPECT_THAT(errorsWith(R"("done": "Won")", R"("done": "Win")"), HasSubstr("did you mean 'Won'"));
    EXPECT_THAT(errorsOf(replaced(std::string(vaultMachine), R"("to": "Gate.open")", R"("to": "Gate.opne")")),
                HasSubstr("did you mean 'Gate.open'"));
}

TEST(Uses, AnErrorNamesItsFileAndTheChainOfUses) {
    Parts parts = withEdit("combat", "hp -= 1", "hq -= 1");
    parts["ogre"] = ogreMachine;
    EXPECT_THAT(errorsOf(R"("states": [{"name": "Boss", "use": "ogre.machine.json"}])", parts),
                AllOf(HasSubstr("combat.machine.json:5: error:"), HasSubstr("unknown variable 'hq'"),
                      HasSubstr("ogre.machine.json"), HasSubstr("test.machine.json")));
}

TEST(Uses, AMissingFileACycleAndTooManyStatesAreErrors) {
    constexpr std::string_view holder = R"("states": [{"name": "A", "use": "p0.machine.json"}])";
    EXPECT_THAT(errorsOf(holder, {}), HasSubstr("'p0.machine.json' cannot be used"));
    EXPECT_THAT(errorsOf(holder, {{"p0", std::string(holder)}}), HasSubstr("a machine cannot use itself"));
    Parts doubling{{"p40", R"("states": [{"name": "Leaf"}])"}};
    for (int level = 0; level < 40; ++level) {
        const std::string use = R"(", "use": "p)" + std::to_string(level + 1) + R"(.machine.json"})";
        doubling["p" + std::to_string(level)] =
            std::string(R"("states": [{"name": "L)").append(use).append(R"(, {"name": "R)").append(use).append("]");
    }
    EXPECT_THAT(errorsOf(holder, doubling), HasSubstr("50,000"));
}

TEST(Uses, TheResolverIsAskedOnceForEachFileAndOnlyForRelativeMachineFiles) {
    std::vector<std::string> asked;
    const auto loadUsing = [&](const std::string& path) {
        const std::string use = R"(", "use": ")" + path + R"("})";
        return load(machineText(R"("states": [{"name": "A)" + use + R"(, {"name": "B)" + use + "]"),
                    "pack/levels/one.machine.json", [&](const std::string& wanted) {
                        return asked.push_back(wanted), machineText(levelParts.at("lever"));
                    });
    };
    for (const char* path :
         {"/etc/lever.machine.json", "C:/lever.machine.json", "../notes.txt", "file://lever.machine.json"})
        EXPECT_FALSE(loadUsing(path)) << path;
    EXPECT_THAT(loadUsing(R"(..\\parts\\lever.machine.json)").usedFiles, ElementsAre("../parts/lever.machine.json"));
    EXPECT_THAT(asked, ElementsAre("pack/parts/lever.machine.json"));
}

TEST(Uses, ReloadingTakesInAnEditOfTheUsedFileForEveryUse) {
    const ScratchFolder folder;
    for (const auto& [name, members] : levelParts)
        folder.write(name + ".machine.json", machineText(members));
    const std::string vault = folder.write("vault.machine.json", machineText(vaultMachine));
    Host host(loadFile(vault).program);
    std::string said;
    host.onLog([&](Instance&, std::string_view line) { said += line; });
    Instance level(host);
    level.start();
    level.send("Gate.jam");
    folder.write("lever.machine.json", machineText(replaced(levelParts.at("lever"), "emit(", "log(force); emit(")));
    ASSERT_TRUE(reloadFile(host, vault));
    level.catchUp();
    level.send("North.pull");
    level.send("South.pull");
    EXPECT_EQ(said, "41");
    EXPECT_EQ(activePaths(level), "Playing/North/Down Playing/South/Down Playing/Gate/Jammed");
}

TEST(Objects, AWireCarriesFieldsAndTheHolderReadsStatesAndVariables) {
    Rig rig(vaultMachine, levelParts);
    EXPECT_EQ(rig.send("South.pull"), "-Up +Down");
    EXPECT_EQ(rig.send("leave"), "");
    EXPECT_EQ(rig.send("North.pull"), "-Up +Down -Shut +Open");
    EXPECT_EQ(rig.get("Gate/height"), "4");
    rig.send("leave");
    EXPECT_TRUE(rig.instance.isFinished());
}

TEST(Objects, WiresAreFollowedInOrderAndOnlyWhileTheirStateIsActive) {
    Rig rig(R"~("kind": "parallel", "states": [
        {"name": "Lever", "use": "lever.machine.json", "object": true}, {"name": "Spare", "use": "lever.machine.json", "object": true},
        {"name": "Gate", "use": "gate.machine.json", "object": true},
        {"name": "Power", "states": [{"name": "Off", "transitions": [{"on": "switch", "to": "On"}]},
            {"name": "On", "wires": [{"from": "Spare.pulled", "to": "Gate.open"}, {"from": "Lever.pulled", "to": "Gate.jam"},
                                     {"from": "Lever.pulled", "to": "Gate.open"}]}]}])~",
            levelParts);
    EXPECT_EQ(rig.send("Spare.pull"), "-Up +Down");
    rig.send("switch");
    EXPECT_EQ(rig.send("Lever.pull"), "-Up +Down -Shut +Jammed");
}

Parts withRoom() {
    Parts parts = levelParts;
    parts["room"] = R"("kind": "parallel", "wires": [{"from": "L.pulled", "to": "G.open"}], "states": [
        {"name": "L", "use": "lever.machine.json", "object": true}, {"name": "G", "use": "gate.machine.json", "object": true}])";
    return parts;
}

TEST(Objects, AHolderHearsAndSendsTheEventsOfObjectsFurtherIn) {
    Rig plain(
        R"("states": [{"name": "A", "use": "room.machine.json", "transitions": [{"on": "L.pulled", "to": "Z"}]}, {"name": "Z"}])",
        withRoom());
    plain.send("L.pull");
    EXPECT_EQ(plain.active(), "Z");
    Rig object(R"~("states": [{"name": "A", "use": "room.machine.json", "object": true,
                               "transitions": [{"on": "cheat", "do": "send('A.G.open', {force: 2})"}]}])~",
               withRoom());
    EXPECT_EQ(object.send("cheat"), "-Shut +Open");
}

TEST(Objects, TwoOfOneNameAreRefusedOnlyIfTheyAreActiveTogether) {
    const std::string rooms =
        R"("states": [{"name": "A", "use": "room.machine.json"}, {"name": "B", "use": "room.machine.json"}])";
    EXPECT_THAT(errorsOf(rooms, withRoom()), testing::StartsWith("loads"));
    EXPECT_THAT(errorsOf(R"("kind": "parallel", )" + rooms, withRoom()),
                HasSubstr("error: state 'B': the objects 'A/L' and 'B/L' are active together"));
    EXPECT_THAT(errorsOf(R"("states": [{"name": "Gate.2", "use": "gate.machine.json", "object": true}])"),
                HasSubstr("or hold a '.'"));
}

TEST(Objects, TheQueuesHaveRoomForEveryWireAndEveryObject) {
    std::string objects = R"({"name": "L", "use": "lever.machine.json", "object": true})";
    std::string wires;
    for (int number = 0; number < 80; ++number) {
        const std::string name = "B" + std::to_string(number);
        objects += R"(, {"name": ")" + name + R"(", "use": "bell.machine.json", "object": true})";
        wires += (number > 0 ? "," : "") + (R"({"from": "L.pulled", "to": ")" + name) + R"(.ring"})";
    }
    Parts parts = levelParts;
    parts["bell"] = R"~("functions": [{"name": "tick", "body": "raise('tick')"}], "entry": "tick(); tick(); tick()",
        "states": [{"name": "Still", "transitions": [{"on": "tick", "do": "log('t')"}, {"on": "ring", "do": "log('r')"}]}])~";
    parts["hall"] = R"("kind": "parallel", "states": [)" + objects + R"(], "wires": [)" + wires + "]";
    Rig rig(R"("states": [{"name": "H", "use": "hall.machine.json", "object": true}])", parts);
    EXPECT_THAT(rig.start(), testing::EndsWith("+Still" + repeated(" t", 240)));
    EXPECT_EQ(rig.send("H.L.pull"), "-Up +Down" + repeated(" r", 80));
}

TEST(Objects, AStarHearsWhatItsHolderSendsAndEventNameIsItsOwn) {
    Parts parts = levelParts;
    parts["echo"] = R"~("events": [{"name": "go"}], "states": [{"name": "A", "transitions": [
        {"on": "go", "do": "const last = eventName; log(last)"}, {"on": "*", "do": "log('other'); emit('heard')"}]}])~";
    Rig rig(R"("kind": "parallel", "wires": [{"from": "L.pulled", "to": "E.poke"}], "states": [
        {"name": "L", "use": "lever.machine.json", "object": true}, {"name": "E", "use": "echo.machine.json", "object": true}])",
            parts);
    EXPECT_EQ(rig.send("E.go"), "go");
    EXPECT_EQ(rig.send("L.pull"), "-Up +Down other");
}

TEST(Emit, TwoSeparateInstancesTalkThroughTheGame) {
    Host levers(programOf(levelParts.at("lever")));
    const Host gates(programOf(levelParts.at("gate")));
    Instance idle(levers);
    Instance lever(levers);
    Instance gate(gates);
    levers.onEmit([&](Instance& from, const EmittedEvent& event) {
        EXPECT_EQ(&from, &lever);
        EXPECT_EQ(event.name, "pulled");
        gate.send("open", event.fields);
    });
    for (Instance* one : {&idle, &lever, &gate})
        one->start();
    lever.send("pull");
    EXPECT_EQ(activePaths(gate), "Open");
    EXPECT_EQ(gate.get(VariableId{}).asInt(), 1);
}

TEST(Emit, ADelayedOneCanBeCancelledAndWhatAnObjectEmitsStaysInside) {
    Rig rig(R"~("kind": "parallel", "states": [{"name": "Lever", "use": "lever.machine.json", "object": true},
        {"name": "Bell", "transitions": [{"on": "Lever.pulled", "do": "emit('ring', 1s); emit('echo', 2s, 'late')"}, {"on": "hush", "do": "cancel('late')"}]}])~",
            levelParts);
    rig.host.onEmit([&](Instance&, const EmittedEvent& event) { rig.note(event.name); });
    EXPECT_EQ(rig.send("Lever.pull"), "-Up +Down");
    EXPECT_EQ(rig.update(1), "ring");
    rig.send("hush");
    EXPECT_EQ(rig.update(5), "");
}

TEST(Restoring, TheGameIsToldTheActiveStatesAndNoEntryCodeRuns) {
    Rig rig(replaced(std::string(ogreMachine), R"("with")", R"~("entry": "log('roar')", "with")~"), levelParts);
    rig.host.onRestored([&](Instance& instance, StateId state) { rig.note(instance.program().path(state)); });
    rig.send("see");
    const std::vector<std::byte> save = rig.instance.save();
    std::vector<std::byte> snapshot(rig.instance.snapshotSize());
    ASSERT_TRUE(rig.instance.takeSnapshot(snapshot));
    rig.send("flee");
    ASSERT_TRUE(rig.instance.restore(save));
    EXPECT_EQ(rig.takeRecord(), "Fight Fight/WindUp");
    rig.send("flee");
    ASSERT_TRUE(rig.instance.rollBack(snapshot));
    EXPECT_EQ(rig.takeRecord(), "Fight Fight/WindUp");
}

} // namespace
} // namespace stateyard::test
