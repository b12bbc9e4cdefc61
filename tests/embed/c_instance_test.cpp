#include "tests/embed/c_game.h"

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;
using CInstance = CGame;

TEST_F(CInstance, StepsByEventsAndTime) {
    create();
    EXPECT_EQ(stateyard_instance_is_started(instance), 0);
    stateyard_instance_start(instance);
    EXPECT_EQ(stateyard_instance_is_started(instance), 1);
    std::int64_t left = 0;
    EXPECT_EQ(stateyard_instance_next_deadline(instance, &left), 0);
    EXPECT_EQ(send("unheard"), STATEYARD_IGNORED);
    EXPECT_EQ(stateyard_instance_send(instance, find(STATEYARD_KIND_EVENT, "go"), nullptr, 0), STATEYARD_TAKEN);
    EXPECT_EQ(stateyard_instance_update(instance, 1.5), STATEYARD_IGNORED);
    EXPECT_EQ(stateyard_instance_next_deadline(instance, &left), 1);
    EXPECT_EQ(left, 500'000'000);
    EXPECT_EQ(isIn("Idle"), 0);
    EXPECT_EQ(stateyard_instance_update_nanoseconds(instance, left), STATEYARD_TAKEN);
    EXPECT_EQ(isIn("Idle"), 1);
    EXPECT_EQ(stateyard_instance_is_finished(instance), 0);
    EXPECT_EQ(send("die.quietly"), STATEYARD_TAKEN);
    EXPECT_EQ(stateyard_instance_is_finished(instance), 1);
}

TEST_F(CInstance, ListsItsLeavesOnlyIntoABufferThatHoldsThem) {
    start();
    send("go");
    std::array<std::int32_t, 2> leaves{};
    EXPECT_EQ(stateyard_instance_active_leaves(instance, nullptr, 0), 2);
    EXPECT_EQ(stateyard_instance_active_leaves(instance, leaves.data(), 1), STATEYARD_ERROR_SMALL_BUFFER);
    EXPECT_THAT(leaves, ElementsAre(0, 0));
    EXPECT_EQ(stateyard_instance_active_leaves(instance, leaves.data(), 2), 2);
    EXPECT_THAT(leaves, ElementsAre(find(STATEYARD_KIND_STATE, "Legs/On"), find(STATEYARD_KIND_STATE, "Arms/On")));
}

TEST_F(CInstance, VariablesOfEachTypeAreWrittenAndRead) {
    start();
    set("awake", {STATEYARD_TYPE_BOOL, -1, 0, nullptr});
    set("hp", intValue(3));
    set("speed", intValue(2));
    set("title", textValue("8 bytes!"));
    set("mood", intValue(1));
    EXPECT_EQ(get("awake"), "1 1 0 -");
    EXPECT_EQ(get("hp"), "2 3 0 -");
    EXPECT_EQ(get("speed"), "3 0 2 -");
    EXPECT_EQ(get("title"), "4 0 0 8 bytes!");
    EXPECT_EQ(get("mood"), "5 1 0 angry");
    EXPECT_EQ(set("mood", {STATEYARD_TYPE_ENUM, 1, 0, "calm"}), STATEYARD_OK);
    EXPECT_EQ(get("mood"), "5 0 0 calm");
    EXPECT_EQ(set("mood", {STATEYARD_TYPE_ENUM, 1, 0, nullptr}), STATEYARD_OK);
    EXPECT_EQ(get("mood"), "5 1 0 angry");
}

TEST_F(CInstance, FieldsOfEachTypeReachABoundFunction) {
    std::vector<std::string> heard;
    bind("hear", [&](auto arguments) { std::ranges::transform(arguments, std::back_inserter(heard), shown); });
    start();
    const std::vector<stateyard_value> fields{{STATEYARD_TYPE_BOOL, 1, 0, nullptr},
                                              intValue(-7),
                                              {STATEYARD_TYPE_FLOAT, 0, 0.5, nullptr},
                                              textValue("8 bytes!"),
                                              textValue("angry")};
    EXPECT_EQ(stateyard_instance_send_named(instance, "tell", fields.data(), 5), STATEYARD_TAKEN);
    EXPECT_THAT(heard, ElementsAre("1 1 0 -", "2 -7 0 -", "3 0 0.5 -", "4 0 0 8 bytes!", "5 1 0 angry"));
}

TEST_F(CInstance, AnArgumentMayBeLongerThanTheStackKeepsRoomFor) {
    open(replaced(std::string(keeperMachine), R"("string": 8)", R"("string": 9000)"));
    const std::string speech(9000, 'a');
    std::string heard;
    bind("hear", [&](auto arguments) { heard = arguments[3].text; });
    start();
    const std::array fields{stateyard_value{STATEYARD_TYPE_BOOL, 0, 0, nullptr}, intValue(0), intValue(0),
                            textValue(speech.c_str())};
    stateyard_instance_send_named(instance, "tell", fields.data(), 4);
    EXPECT_EQ(heard, speech);
}

TEST_F(CInstance, AResultIsCopiedAtOnceAndALogLineReachesItsCallback) {
    bind("ask", [&](auto) {
        std::string name = "Ada";
        const stateyard_value result = textValue(name.c_str());
        EXPECT_EQ(stateyard_instance_give_result(instance, &result), STATEYARD_OK);
        name[0] = '?';
    });
    std::string logged;
    const auto log = [](void* user, stateyard_instance*, const char* line) { *static_cast<std::string*>(user) = line; };
    stateyard_host_on_log(host, log, &logged);
    start();
    send("name");
    EXPECT_EQ(logged, "I am Ada");
}

TEST_F(CInstance, StateCallbacksGetTheirUserTheStateAndTheOwner) {
    std::string trace;
    const stateyard_state_callback note = [](void* user, stateyard_instance* caller, std::int32_t state) {
        *static_cast<std::string*>(stateyard_instance_owner(caller)) +=
            *static_cast<char*>(user) + std::to_string(state);
    };
    const auto tick = [](void* user, stateyard_instance*, std::int32_t state, double dt) {
        *static_cast<std::string*>(user) += " " + std::to_string(state) + ":" + testing::PrintToString(dt) + " ";
    };
    char in = '+';
    char out = '-';
    stateyard_host_on_enter(host, "Busy", note, &in);
    stateyard_host_on_update(host, "Busy", tick, &trace);
    stateyard_host_on_exit(host, "Arms/On", note, &out);
    stateyard_host_on_exit(host, "Idle", note, &out);
    stateyard_host_on_exit(host, "Idle", nullptr, nullptr);
    start();
    EXPECT_EQ(stateyard_instance_owner(instance), static_cast<CGame*>(this));
    stateyard_instance_set_owner(instance, &trace);
    send("go");
    stateyard_instance_update(instance, 0.5);
    send("die");
    EXPECT_EQ(trace, "+2 2:0.5 -6");
}

TEST_F(CInstance, ASendFromACallbackIsQueued) {
    bind("ask", [&](auto) { EXPECT_EQ(send("go"), STATEYARD_QUEUED); });
    start();
    send("name");
    EXPECT_EQ(isIn("Busy"), 1);
}

TEST_F(CInstance, ChanceFollowsTheSeedUnlessTheHostDecides) {
    bool decides = false;
    const auto decide = [](void* user, stateyard_instance*, std::int32_t whole, std::int32_t low, std::int32_t high,
                           double* outcome) -> std::int32_t {
        *outcome = high - low - whole;
        return *static_cast<bool*>(user) ? 1 : 0;
    };
    stateyard_host_on_random(host, decide, &decides);
    start();
    const auto roll = [&](std::uint64_t seed) {
        stateyard_instance_seed(instance, seed);
        send("dice");
        return get("roll");
    };
    EXPECT_EQ(roll(7), roll(7));
    EXPECT_NE(roll(7), roll(7 + (1ULL << 40U)));
    decides = true;
    EXPECT_EQ(roll(7), "2 999998 0 -");
}

TEST_F(CInstance, AFaultHasAKindAndAMessageAndTheMachineGoesOn) {
    start();
    EXPECT_EQ(send("smash"), STATEYARD_ERROR_FAULT);
    EXPECT_THAT(faults, ElementsAre(STATEYARD_FAULT_OUT_OF_RANGE));
    EXPECT_THAT(stateyard_instance_message(instance), HasSubstr("'hp' cannot be -1: its min is 0"));
    EXPECT_EQ(send("go"), STATEYARD_TAKEN);
}

TEST_F(CInstance, WithoutACallbackAFaultGoesToStandardError) {
    stateyard_host_on_fault(host, nullptr, nullptr);
    start();
    testing::internal::CaptureStderr();
    send("smash");
    const std::string written = testing::internal::GetCapturedStderr();
    EXPECT_EQ(written, std::string("Test: ") + stateyard_instance_message(instance) + "\n");
}

} // namespace stateyard::test
