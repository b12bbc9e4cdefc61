#include "core/compile/compiler.h"
#include "runtime/vm/identity.h"
#include "runtime/vm/private_access.h"
#include "stateyard/load.h"
#include "tests/runtime/allocations.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using namespace std::chrono_literals;

using Bytes = std::vector<std::byte>;

constexpr std::string_view warden = R"x(
    "enums": {"Mood": ["calm", "angry"]},
    "variables": [{"name": "hp", "type": "int", "initial": 9, "max": 9}, {"name": "mood", "type": "Mood"},
                  {"name": "pace", "type": "float"}, {"name": "foe", "type": "string"}],
    "events": [{"name": "ouch", "fields": [{"name": "power", "type": "int"}]}],
    "transitions": [{"on": "ouch", "do": "hp -= event.power"}, {"on": "heal", "do": "cancel('bleed')"},
                    {"on": "roll", "do": "log(randomInt(0, 999))"}],
    "states": [
      {"name": "Calm", "transitions": [{"on": "see", "to": "Fight"}], "states": [
        {"name": "Idle", "transitions": [{"on": "go", "to": "Walk"}]}, {"name": "Walk"}, {"name": "Back", "kind": "history"}]},
      {"name": "Fight", "entry": "mood = 'angry'; pace = 2; foe = 'Åsa'; send('ouch', {power: 2}, 4s, 'bleed')",
       "transitions": [{"after": "1s", "do": "log('roar')"}, {"every": "2s", "do": "log('swing')"}, {"on": "lost", "to": "Back"}],
       "states": [{"name": "Chase", "transitions": [{"on": "go", "to": "Strike"}]}, {"name": "Strike"}]}])x";

// In Fight/Strike for 1.5 s, having left Calm from Walk.
void playIntoTheFight(Rig& rig) {
    rig.instance.seed(7);
    for (const char* event : {"go", "roll", "see", "go"})
        rig.send(event);
    rig.update(1.5);
}

Bytes savedWarden() {
    Rig rig(warden);
    playIntoTheFight(rig);
    return rig.instance.save();
}

// The warden after some edits, restored from a save of before them.
struct Edited : Rig {
    Edited(std::initializer_list<std::pair<std::string_view, std::string_view>> edits) : Rig(textAfter(edits)) {
        const Restored restored = instance.restore(savedWarden());
        EXPECT_EQ(restored.error, "");
        EXPECT_EQ(takeRecord(), "");
        changes = restored.changes;
    }

    static std::string textAfter(std::initializer_list<std::pair<std::string_view, std::string_view>> edits) {
        std::string text(warden);
        for (const auto& [from, to] : edits)
            text = replaced(text, from, to);
        return text;
    }

    std::vector<std::string> changes;
};

void mendChecksum(Bytes& bytes) {
    std::uint64_t hash = vm::hashOf({reinterpret_cast<const char*>(bytes.data()), bytes.size() - 8});
    for (std::byte& byte : std::span(bytes).last(8))
        byte = static_cast<std::byte>(std::exchange(hash, hash >> 8U));
}

TEST(Saving, ARestoredInstanceGoesOnAsTheOriginalWould) {
    Rig original(warden);
    playIntoTheFight(original);
    Edited restored{};
    EXPECT_THAT(restored.changes, IsEmpty());
    EXPECT_EQ(restored.active(), "Fight/Strike");
    EXPECT_EQ(restored.get("mood") + restored.get("pace") + restored.get("foe"), "angry2Åsa");
    EXPECT_EQ(restored.instance.nextDeadline(), 500ms);
    EXPECT_EQ(restored.update(2.5), "swing swing");
    EXPECT_EQ(restored.get("hp"), "7");
    EXPECT_EQ(restored.send("roll"), original.send("roll"));
    EXPECT_EQ(restored.send("lost"), "-Strike -Fight +Calm +Walk");
}

TEST(Saving, AFileOfTheFirstVersionStillOpens) {
    const std::string file = sourceFile("tests/stored/version-1/warden.save");
    Rig rig(warden);
    EXPECT_EQ(rig.instance.restore(std::as_bytes(std::span(file))).error, "");
    EXPECT_EQ(rig.instance.save(), savedWarden());
}

TEST(Saving, ASaveOfAMachineWithAnotherNameSaysSo) {
    const Host door(load(replaced(machineText(warden), "Test", "Door")).program);
    Rig rig(warden);
    EXPECT_THAT(rig.instance.restore(Instance(door).save()).changes,
                ElementsAre("the save is of a machine called 'Door'"));
}

TEST(Saving, AStateThatHasBecomeFinalIsListedAndOneThatWasIsNot) {
    Edited rig{{R"({"name": "Strike"})", R"({"name": "Strike", "kind": "final"})"}};
    EXPECT_THAT(rig.changes, ElementsAre("state 'Fight/Strike' is final now, but no done event is raised for it"));
    EXPECT_THAT(rig.instance.restore(rig.instance.save()).changes, IsEmpty());
}

TEST(Saving, ASnapshotsBufferMayHaveRoomToSpare) {
    Rig rig(warden);
    playIntoTheFight(rig);
    Bytes slot(4096, std::byte{7});
    ASSERT_TRUE(rig.instance.takeSnapshot(slot));
    rig.send("lost");
    ASSERT_TRUE(rig.instance.rollBack(slot));
    EXPECT_EQ(rig.active(), "Fight/Strike");
}

TEST(Saving, AssigningACheckpointFromACallbackIsAFault) {
    Rig rig(warden);
    rig.start();
    const Instance checkpoint = rig.instance;
    rig.host.onEnter("Fight", [&](Instance& self) {
        self = checkpoint;
        self = Instance(checkpoint);
    });
    EXPECT_THAT(rig.send("see"), HasSubstr("cannot be saved or assigned to from one of its own callbacks"));
    EXPECT_EQ(rig.active(), "Fight/Chase");
}

TEST(Saving, ADelayedEventCanStillBeCancelled) {
    Edited rig{{"log('roar')", "log('another text first')"}};
    rig.send("heal");
    rig.update(9);
    EXPECT_EQ(rig.get("hp"), "9");
}

TEST(Saving, WhatWasRenamedMovedOrReorderedIsFoundByIdentity) {
    Edited rig{
        {R"({"name": "Walk"}, )", R"({"name": "New"}, {"name": "Stroll", "id": "Calm/Walk"}, )"},
        {R"("to": "Walk")", R"("to": "Stroll")"},
        {R"({"name": "Strike"})",
         R"({"name": "Near", "states": [{"name": "Dodge"}, {"name": "Strike", "id": "Fight/Strike"}]})"},
        {R"({"name": "pace", )", R"({"name": "extra", "type": "int", "initial": 4}, {"name": "speed", "id": "pace", )"},
        {"pace = 2", "speed = 2"},
        {R"(["calm", "angry"])", R"(["angry", "sad", "calm"])"}};
    EXPECT_THAT(rig.changes, IsEmpty());
    EXPECT_EQ(rig.active(), "Fight/Near/Strike");
    EXPECT_EQ(rig.get("speed") + rig.get("extra") + rig.get("mood"), "24angry");
    rig.send("lost");
    EXPECT_EQ(rig.active(), "Calm/Stroll");
}

TEST(Saving, AStateThatIsGoneGivesWayToItsParentsInitialState) {
    Edited rig{{R"("to": "Strike")", R"("to": "Chase")"},
               {R"(, {"name": "Strike"})", ""},
               {R"("to": "Walk")", R"("to": "Idle")"},
               {R"({"name": "Walk"}, )", ""}};
    EXPECT_THAT(
        rig.changes,
        ElementsAre(
            "state 'Fight/Strike' is gone, so state 'Fight' starts afresh",
            "state 'Calm/Walk', which history state 'Calm/Back' remembered, is gone, so state 'Calm' starts afresh"));
    EXPECT_EQ(rig.active(), "Fight/Chase");
    EXPECT_EQ(rig.update(0.5), "swing");
    EXPECT_EQ(rig.send("lost"), "-Chase -Fight +Calm +Idle");
}

TEST(Saving, NewChildrenAndRegionsAreInTheirInitialStatesWithTheirTimersStarted) {
    Edited rig{{R"({"name": "Strike"})",
                R"x({"name": "Strike", "kind": "parallel", "states": [{"name": "Legs", "entry": "log('no')"},
        {"name": "Arms", "initial": "Up", "states": [{"name": "Down"}, {"name": "Up", "transitions": [{"after": "100ms", "to": "Down"}]}]}]})x"}};
    EXPECT_THAT(rig.changes, IsEmpty());
    EXPECT_EQ(rig.active(), "Fight/Strike/Legs Fight/Strike/Arms/Up");
    EXPECT_EQ(rig.update(0.1), "-Up +Down");
}

TEST(Saving, RegionsThatBecameAlternativesKeepTheFirst) {
    Rig before(R"("kind": "parallel", "states": [{"name": "A"}, {"name": "B"}])");
    before.start();
    Rig after(R"("states": [{"name": "B"}, {"name": "A", "kind": "final"}])");
    EXPECT_THAT(
        after.instance.restore(before.instance.save()).changes,
        ElementsAre("state 'B' can no longer be active together with the others", HasSubstr("'A' is final now")));
    EXPECT_EQ(after.active(), "A");
    EXPECT_TRUE(after.instance.isFinished());
}

TEST(Saving, ValuesThatNoLongerFitAreListed) {
    const Edited rig{{R"("initial": 9, "max": 9)", R"("initial": 5, "max": 5)"},
                     {R"("pace", "type": "float")", R"("pace", "type": "int")"},
                     {R"(["calm", "angry"])", R"(["calm", "cross"])"},
                     {"'angry'", "'cross'"},
                     {R"(, {"name": "foe", "type": "string"})", ""},
                     {"foe = 'Åsa'; ", ""},
                     {R"("power", "type": "int")", R"("power", "type": "int", "max": 1)"},
                     {"power: 2", "power: 1"}};
    EXPECT_THAT(rig.changes,
                ElementsAre("variable 'hp' cannot be 9 any more, and is 5",
                            "variable 'mood' cannot be 'angry' any more, and is 'calm'", "variable 'foe' is gone",
                            "field 'power' of delayed event 'ouch' cannot be 2 any more, and is 1"));
    EXPECT_EQ(rig.get("pace"), "2");
}

TEST(Saving, AChangedTimerTakesItsNewTimeAndALostOneIsListed) {
    Edited quicker{{R"("every": "2s")", R"("every": "200ms", "id": "Fight/every 2s")"}};
    EXPECT_THAT(quicker.changes, IsEmpty());
    EXPECT_EQ(quicker.update(0.4), "swing swing");
    Edited slower{{R"("every": "2s")", R"("every": "9s", "id": "Fight/every 2s")"}};
    EXPECT_EQ(slower.update(9.4), "swing");
    const Edited without{{R"("every": "2s")", R"("on": "x")"}, {"; send('ouch', {power: 2}, 4s, 'bleed')", ""}};
    EXPECT_THAT(without.changes, ElementsAre("delayed event 'ouch' is dropped: the machine has no room for it",
                                             "timer 'Fight/every 2s' is gone, or its state is not active"));
    EXPECT_EQ(without.instance.nextDeadline(), std::nullopt);
}

TEST(Saving, ARepeatedIdIsAWarningAndStillSavesTruly) {
    constexpr std::string_view twins =
        R"("states": [{"name": "A", "id": "x", "transitions": [{"on": "go", "to": "B"}]}, {"name": "B", "id": "x"}])";
    EXPECT_THAT(messagesOf(twins), HasSubstr("state 'B': saved games know something else as 'x' too"));
    Rig before(twins);
    before.send("go");
    Rig after(twins);
    after.instance.restore(before.instance.save());
    EXPECT_EQ(after.active(), "B");
}

TEST(Saving, AnyDamageIsRefusedAndLeavesTheInstanceAsItWas) {
    Rig rig(warden);
    rig.start();
    const Bytes before = rig.instance.save();
    const Bytes save = savedWarden();
    Bytes snapshot(rig.instance.snapshotSize());
    ASSERT_TRUE(Edited{}.instance.takeSnapshot(snapshot));
    for (std::size_t position = 0; position < save.size(); ++position) {
        Bytes damaged = save;
        damaged[position] ^= std::byte{16};
        EXPECT_FALSE(rig.instance.restore(damaged));
        EXPECT_FALSE(rig.instance.restore(std::span(save).first(position)));
    }
    for (std::size_t position = 0; position < snapshot.size(); ++position) {
        Bytes damaged = snapshot;
        damaged[position] ^= std::byte{128};
        EXPECT_FALSE(rig.instance.rollBack(damaged));
        EXPECT_FALSE(rig.instance.rollBack(std::span(snapshot).first(position)));
    }
    EXPECT_EQ(rig.instance.save(), before);
    EXPECT_EQ(rig.instance.restore(snapshot).error, "this is no Stateyard save");
    Bytes later = save;
    later[4] = std::byte{2};
    mendChecksum(later);
    EXPECT_EQ(rig.instance.restore(later).error, "the save is of version 2, which needs a later Stateyard");
}

TEST(Saving, ASnapshotRollsBackWithoutAllocatingAndFitsOnlyItsMachine) {
    Edited rig{};
    Bytes snapshot(rig.instance.snapshotSize());
    const std::size_t allocations = allocationsSoFar();
    ASSERT_TRUE(rig.instance.takeSnapshot(snapshot));
    ASSERT_TRUE(rig.instance.rollBack(snapshot));
    EXPECT_EQ(allocationsSoFar(), allocations);
    rig.send("lost");
    ASSERT_TRUE(rig.instance.rollBack(snapshot));
    EXPECT_EQ(rig.takeRecord(), "");
    EXPECT_EQ(rig.instance.save(), savedWarden());
    Edited other{{R"(["calm", "angry"])", R"(["angry", "calm"])"}};
    ASSERT_EQ(other.instance.snapshotSize(), snapshot.size());
    EXPECT_FALSE(other.instance.rollBack(snapshot));
}

TEST(Saving, IsRefusedInTheMiddleOfAStepOrWithAFunctionUnbound) {
    constexpr std::string_view caller = R"x("functions": [{"name": "f"}], "states": [{"name": "A", "entry": "f()"}])x";
    Rig rig(caller);
    const Bytes save = rig.instance.save();
    Bytes snapshot(rig.instance.snapshotSize());
    rig.instance.takeSnapshot(snapshot);
    EXPECT_EQ(rig.instance.restore(save).error, "the machine cannot run: f() is not bound");
    EXPECT_FALSE(rig.instance.rollBack(snapshot));
    rig.host.bind("f", [&](Instance& self) {
        EXPECT_THAT(self.save(), IsEmpty());
        EXPECT_FALSE(self.takeSnapshot(snapshot));
        EXPECT_FALSE(self.rollBack(snapshot));
        rig.note(self.restore(save).error);
    });
    EXPECT_THAT(rig.start(), HasSubstr("from one of its own callbacks"));
    EXPECT_TRUE(rig.instance.restore(save));
    EXPECT_FALSE(rig.instance.isStarted());
}

// Random machines share many names, so each is a drastic edit of any other.
TEST(Saving, AForgedSaveOrOneOfAnotherMachineGivesAnInstanceThatRunsAndSavesTruly) {
    Bytes save = savedWarden();
    int forgeriesTaken = 0;
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        Machine machine = reference::randomMachine(seed);
        machine.states[rootState].id = "Test";
        Host host(compile::compile(machine).program);
        for (std::uint32_t function = 0; function < vm::tablesOf(host.program()).functions.size(); ++function)
            host.bind(FunctionId{function}, [](HostCall&) {});
        host.onFault([](Instance&, const Fault&) {});
        reference::Dice dice(seed);
        Instance instance(host);
        const auto expectSound = [&] {
            save = instance.save();
            Instance twin(host);
            ASSERT_THAT(twin.restore(save).changes, IsEmpty()) << seed;
            ASSERT_EQ(twin.save(), save) << seed;
            // The done events of namesakes share a name, which is all that code can read of the last event.
            for (std::size_t word = 0; word < vm::wordsOf(twin).size(); ++word)
                ASSERT_TRUE(vm::wordsOf(twin)[word] == vm::wordsOf(instance)[word] ||
                            word == vm::tablesOf(host.program()).layout.lastEvent)
                    << seed;
            twin.update(0.3);
        };
        ASSERT_TRUE(instance.restore(save));
        expectSound();
        instance = Instance(host);
        instance.start();
        for (int input = 0; input < 5; ++input)
            instance.send(dice.word({"a", "b", "c", "hit"}));
        const Bytes genuine = instance.save();
        for (int forgery = 0; forgery < 10; ++forgery) {
            Bytes forged = genuine;
            forged[dice.below(forged.size())] = static_cast<std::byte>(dice.oneOf<int>({0, 1, 2, 49, 255}));
            mendChecksum(forged);
            forgeriesTaken += instance.restore(forged) ? 1 : 0;
            expectSound();
        }
        save = genuine;
    }
    EXPECT_GT(forgeriesTaken, 1000);
}

} // namespace
} // namespace stateyard::test
