// Where an event's fields may be read.
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

// The machine starts in Idle, which has the given transitions.
std::string machineWithFields(const std::string& transitions, const std::string& otherStates = R"({"name": "Other"})") {
    return R"~("events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]},
                          {"name": "burn", "fields": [{"name": "slow", "type": "bool"}, {"name": "damage", "type": "int"}]},
                          {"name": "fall", "fields": [{"name": "damage", "type": "float"}]}],
        "states": [{"name": "Idle", "transitions": [)~" +
           transitions + "]}, " + otherStates + "]";
}

void expectUnreadable(const std::string& machine, const std::string& reason) {
    EXPECT_THAT(messagesOf(machine), testing::EndsWith("the field 'damage' cannot be read here: " + reason));
}

constexpr const char* hurtState = R"~({"name": "Hurt", "entry": "log(event.damage)"})~";

} // namespace

TEST(Fields, ATransitionReadsWhatAllOfItsEventsDeclareAlike) {
    Rig rig(machineWithFields(R"~({"on": ["hit", "burn"], "if": "event.damage > 0", "do": "log(event.damage)"})~"));
    EXPECT_EQ(rig.send("hit", {2}), "2");
    EXPECT_EQ(rig.send("burn", {true, 3}), "3");
}

TEST(Fields, AnyOtherTriggerIsNamedAsTheObstacle) {
    const auto on = [](const std::string& trigger) {
        return machineWithFields("{" + trigger + R"(, "if": "event.damage > 0"})");
    };
    expectUnreadable(on(R"("on": ["hit", "heal"])"), "event 'heal' leads here and does not declare it");
    expectUnreadable(on(R"("on": ["hit", "fall"])"), "event 'hit' leads here and gives it another type");
    expectUnreadable(on(R"("on": "hit.ice"}, {"on": "hit")"), "event 'hit.ice' leads here and does not declare it");
    expectUnreadable(on(R"("on": "*")"), "'*' lets any event lead here");
    expectUnreadable(on(R"("after": "1s")"), "a transition without an event leads here");
}

TEST(Fields, TheyReachThroughAChoiceIntoEntryCodeAndTimers) {
    Rig rig(machineWithFields(R"({"on": "hit", "to": "Bad"})", R"~(
        {"name": "Bad", "kind": "choice", "transitions": [{"if": "event.damage > 1", "do": "log(event.damage)", "to": "Hurt"}, {"to": "Idle"}]},
        {"name": "Hurt", "states": [{"name": "Stunned", "entry": "log(event.damage)"}],
         "transitions": [{"after": "event.damage * 100ms", "to": "Idle"}]})~"));
    EXPECT_EQ(rig.send("hit", {5}), "-Idle +Bad -Bad 5 +Hurt +Stunned 5");
    EXPECT_EQ(rig.instance.nextDeadline(), std::chrono::milliseconds(500));
}

TEST(Fields, EntryCodeCannotReadThemIfAnyWayInLacksThem) {
    const std::string onHit = R"({"on": "hit", "to": "Hurt"})";
    expectUnreadable(machineWithFields(onHit + R"(, {"on": "trip", "to": "Hurt"})", hurtState),
                     "event 'trip' leads here and does not declare it");
    expectUnreadable(R"("initial": "Hurt", )" + machineWithFields(onHit, hurtState),
                     "the start leads here, with no event");
    for (const std::string way : {R"("kind": "parallel", "states": [{"name": "Way"}, )",
                                  R"("states": [{"name": "Way", "kind": "history"}, {"name": "First"}, )"})
        expectUnreadable(
            machineWithFields(onHit + R"(, {"on": "trip", "to": "Way"})", R"({"name": "P", )" + way + hurtState + "]}"),
            "event 'trip' leads here and does not declare it");
}

TEST(Fields, UpdateAndExitCodeNeverReadThem) {
    for (const std::string part : {"update", "exit"})
        EXPECT_EQ(messagesOf(machineWithFields(R"({"on": "hit", "to": "Hurt"})", replaced(hurtState, "entry", part))),
                  "error: state 'Hurt', " + part + " code, column 11: an event's fields cannot be read in " +
                      (part + " code; copy it to a variable in the transition"));
}

} // namespace stateyard::test
