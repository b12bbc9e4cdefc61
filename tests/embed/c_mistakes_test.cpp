#include "tests/embed/c_game.h"

namespace stateyard::test {
namespace {

// Calls it with the handle, and zero for all else.
template <typename Result, typename Handle, typename... Rest>
void expectRefusal(Result (*function)(Handle*, Rest...), void* handle) {
    const Result result = function(static_cast<Handle*>(handle), Rest{}...);
    if constexpr (std::is_pointer_v<Result>)
        EXPECT_EQ(result, nullptr);
    else
        EXPECT_EQ(result, STATEYARD_ERROR_HANDLE);
}

template <typename... Functions>
void expectRefusals(void* ofAnotherKind, Functions... functions) {
    (expectRefusal(functions, nullptr), ...);
    (expectRefusal(functions, ofAnotherKind), ...);
}

} // namespace

using testing::Each;
using testing::ElementsAre;
using CMistakes = CGame;

TEST_F(CMistakes, EveryFunctionRefusesANullHandleAndOneOfAnotherKind) {
    start();
    expectRefusals(host, stateyard_program_messages, stateyard_program_find, stateyard_program_count,
                   stateyard_program_name, stateyard_program_parent, stateyard_program_type,
                   stateyard_program_member_count, stateyard_program_member_name, stateyard_program_member_type,
                   stateyard_host_create);
    expectRefusals(instance, stateyard_host_bind, stateyard_host_problems, stateyard_host_on_enter,
                   stateyard_host_on_update, stateyard_host_on_exit, stateyard_host_on_log, stateyard_host_on_random,
                   stateyard_host_on_fault, stateyard_host_reload, stateyard_host_reload_file, stateyard_host_message,
                   stateyard_host_program, stateyard_instance_create);
    expectRefusals(program, stateyard_instance_owner, stateyard_instance_set_owner, stateyard_instance_message,
                   stateyard_instance_seed, stateyard_instance_start, stateyard_instance_send,
                   stateyard_instance_send_named, stateyard_instance_update, stateyard_instance_update_nanoseconds,
                   stateyard_instance_give_result, stateyard_instance_get, stateyard_instance_set,
                   stateyard_instance_is_started, stateyard_instance_is_finished, stateyard_instance_is_active,
                   stateyard_instance_next_deadline, stateyard_instance_active_leaves, stateyard_instance_snapshot,
                   stateyard_instance_roll_back, stateyard_instance_save, stateyard_instance_restore,
                   stateyard_instance_catch_up);
    expectRefusal(stateyard_program_destroy, host);
    expectRefusal(stateyard_host_destroy, instance);
    expectRefusal(stateyard_instance_destroy, program);
}

TEST_F(CMistakes, NullPointersNegativeCountsAndUnknownTypesAreRefused) {
    EXPECT_EQ(stateyard_host_bind(host, nullptr, nullptr, nullptr), STATEYARD_ERROR_ARGUMENT);
    start();
    stateyard_program* other = program;
    const stateyard_value untyped{};
    const std::vector results{stateyard_program_load(nullptr, 2, nullptr, &other),
                              stateyard_program_load("{}", -1, nullptr, &other),
                              stateyard_program_load("{}", 2, nullptr, nullptr),
                              stateyard_program_load_file(nullptr, &other),
                              stateyard_program_load_file("a", nullptr),
                              stateyard_host_create(program, nullptr),
                              stateyard_instance_create(host, nullptr, nullptr),
                              send(nullptr),
                              stateyard_instance_send_named(instance, "tell", nullptr, 1),
                              stateyard_instance_send_named(instance, "tell", &untyped, -1),
                              stateyard_instance_send_named(instance, "tell", &untyped, 1),
                              stateyard_instance_get(instance, 0, nullptr),
                              stateyard_instance_set(instance, 0, nullptr),
                              set("title", textValue(nullptr)),
                              stateyard_instance_next_deadline(instance, nullptr)};
    EXPECT_THAT(results, Each(STATEYARD_ERROR_ARGUMENT));
    EXPECT_EQ(other, nullptr);
}

TEST_F(CMistakes, IdsOutOfRangeAreRefused) {
    start();
    stateyard_value value = intValue(1);
    for (const bool isAbove : {false, true}) {
        const auto outside = [&](std::int32_t kind) { return isAbove ? stateyard_program_count(program, kind) : -1; };
        const std::vector results{stateyard_instance_send(instance, outside(STATEYARD_KIND_EVENT), nullptr, 0),
                                  stateyard_instance_is_active(instance, outside(STATEYARD_KIND_STATE)),
                                  stateyard_instance_get(instance, outside(STATEYARD_KIND_VARIABLE), &value),
                                  stateyard_instance_set(instance, outside(STATEYARD_KIND_VARIABLE), &value)};
        EXPECT_THAT(results, Each(STATEYARD_ERROR_ID));
    }
}

TEST_F(CMistakes, WhatTheMachineCannotTakeIsAFaultThatChangesNothing) {
    const stateyard_value one = intValue(1);
    bind("ask", [&](auto) { stateyard_instance_give_result(instance, &one); });
    create();
    EXPECT_EQ(send("go"), STATEYARD_ERROR_FAULT);
    stateyard_instance_start(instance);
    const std::vector results{set("hp", textValue("full")), set("title", textValue("nine long")),
                              stateyard_instance_send_named(instance, "go", &one, 1),
                              stateyard_instance_update(instance, -1), send("name")};
    EXPECT_THAT(results, Each(STATEYARD_ERROR_FAULT));
    EXPECT_THAT(faults, ElementsAre(STATEYARD_FAULT_NOT_STARTED, STATEYARD_FAULT_WRONG_VALUE,
                                    STATEYARD_FAULT_STRING_TOO_LONG, STATEYARD_FAULT_TOO_MANY_FIELDS,
                                    STATEYARD_FAULT_NEGATIVE_TIME, STATEYARD_FAULT_WRONG_VALUE));
    EXPECT_EQ(get("hp"), "2 9 0 -");
    EXPECT_EQ(isIn("Idle"), 1);
    EXPECT_EQ(stateyard_instance_give_result(instance, &one), STATEYARD_ERROR_NO_CALL);
}

TEST_F(CMistakes, AHostGetsNoInstanceUntilAllIsBound) {
    EXPECT_EQ(stateyard_host_bind(host, "asc", nullptr, nullptr), STATEYARD_ERROR_NAME);
    EXPECT_EQ(stateyard_host_on_enter(host, "On", nullptr, nullptr), STATEYARD_ERROR_NAME);
    EXPECT_STREQ(stateyard_host_problems(host), "");
    stateyard_host_bind(host, "ask", nullptr, nullptr);
    EXPECT_EQ(stateyard_instance_create(host, nullptr, &instance), STATEYARD_ERROR_UNBOUND);
    EXPECT_STREQ(stateyard_host_problems(host), "ask(): string is not bound\n");
}

TEST_F(CMistakes, WhatIsInUseIsNeitherDestroyedNorChanged) {
    start();
    const std::vector results{stateyard_program_destroy(program),
                              stateyard_host_destroy(host),
                              stateyard_host_bind(host, "ask", nullptr, nullptr),
                              stateyard_host_on_exit(host, "Idle", nullptr, nullptr),
                              stateyard_host_on_log(host, nullptr, nullptr),
                              stateyard_host_on_random(host, nullptr, nullptr),
                              stateyard_host_on_fault(host, nullptr, nullptr)};
    EXPECT_THAT(results, Each(STATEYARD_ERROR_IN_USE));
    EXPECT_EQ(send("name"), STATEYARD_TAKEN);
}

TEST_F(CMistakes, NoKindOfCallbackCanDestroySaveOrRestoreItsInstance) {
    using Results = std::vector<std::int64_t>;
    constexpr auto meddle = [](void* user, stateyard_instance* caller, auto...) {
        static_cast<Results*>(user)->insert(
            static_cast<Results*>(user)->end(),
            {stateyard_instance_destroy(caller), stateyard_instance_save(caller, nullptr, 0),
             stateyard_instance_snapshot(caller, nullptr, 0), stateyard_instance_restore(caller, nullptr, 0),
             stateyard_instance_roll_back(caller, nullptr, 0)});
    };
    const auto meddleInChance = [](void* user, stateyard_instance* caller, auto...) -> std::int32_t {
        decltype(meddle)()(user, caller);
        return 0;
    };
    Results results;
    stateyard_host_bind(host, "ask", meddle, &results);
    stateyard_host_on_log(host, meddle, &results);
    stateyard_host_on_enter(host, "Busy", meddle, &results);
    stateyard_host_on_update(host, "Busy", meddle, &results);
    stateyard_host_on_exit(host, "Idle", meddle, &results);
    stateyard_host_on_random(host, meddleInChance, &results);
    stateyard_host_on_fault(host, meddle, &results);
    start();
    for (const char* event : {"name", "go", "dice"})
        send(event);
    stateyard_instance_update(instance, 1);
    set("hp", intValue(-1));
    EXPECT_THAT(results, testing::AllOf(testing::SizeIs(7 * 5), Each(STATEYARD_ERROR_IN_CALLBACK)));
}

TEST_F(CMistakes, ACallbackMayMakeStepAndDestroyAnotherInstance) {
    std::vector<std::int32_t> results;
    bind("ask", [&](auto) {
        stateyard_instance* other = nullptr;
        stateyard_instance_create(host, nullptr, &other);
        stateyard_instance_start(other);
        results = {stateyard_instance_send_named(other, "go", nullptr, 0), stateyard_instance_destroy(other)};
    });
    start();
    send("name");
    EXPECT_THAT(results, ElementsAre(STATEYARD_TAKEN, STATEYARD_OK));
}

} // namespace stateyard::test
