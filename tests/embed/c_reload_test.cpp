#include "tests/embed/c_game.h"

namespace stateyard::test {

using testing::HasSubstr;

class CReloading : public CGame {
protected:
    std::int32_t reloadWith(std::string_view from, std::string_view to) {
        const std::string text = replaced(machineText(keeperMachine), from, to);
        return stateyard_host_reload(host, text.data(), std::ssize(text), "keeper");
    }
};

TEST_F(CReloading, IdsHoldAndNewPartsAreFoundInTheHostsProgram) {
    start();
    send("go");
    EXPECT_EQ(stateyard_host_program(host), program);
    ASSERT_EQ(reloadWith(R"("states": [{"name": "Idle")",
                         R"("states": [{"name": "New", "states": [{"name": "Inner"}]}, {"name": "Idle")"),
              STATEYARD_OK);
    EXPECT_EQ(stateyard_instance_catch_up(instance), 0);
    EXPECT_EQ(isIn("Legs"), 1);

    const stateyard_program* latest = stateyard_host_program(host);
    const std::int32_t added = stateyard_program_find(latest, STATEYARD_KIND_STATE, "New");
    EXPECT_EQ(added, stateyard_program_count(program, STATEYARD_KIND_STATE));
    EXPECT_EQ(stateyard_program_parent(latest, added + 1), added);
    EXPECT_EQ(stateyard_program_parent(latest, find(STATEYARD_KIND_STATE, "Legs")), find(STATEYARD_KIND_STATE, "Busy"));
    EXPECT_EQ(stateyard_instance_is_active(instance, added), 0);
    EXPECT_EQ(stateyard_program_destroy(const_cast<stateyard_program*>(latest)), STATEYARD_ERROR_IN_USE);
}

TEST_F(CReloading, AVariableThatIsGoneIsReportedAndItsIdRefused) {
    start();
    set("speed", intValue(3));
    ASSERT_EQ(reloadWith(R"({"name": "awake", "type": "bool"},)", ""), STATEYARD_OK);
    EXPECT_EQ(stateyard_instance_catch_up(instance), 1);
    EXPECT_STREQ(stateyard_instance_message(instance), "variable 'awake' is gone\n");
    EXPECT_EQ(set("awake", intValue(1)), STATEYARD_ERROR_ID);
    EXPECT_EQ(get("speed"), "3 0 3 -");
    const auto typeOf = [this](const char* name) {
        return stateyard_program_type(stateyard_host_program(host), STATEYARD_KIND_VARIABLE,
                                      find(STATEYARD_KIND_VARIABLE, name), nullptr);
    };
    EXPECT_EQ(typeOf("awake"), STATEYARD_ERROR_ID);
    EXPECT_EQ(typeOf("speed"), STATEYARD_TYPE_FLOAT);
}

TEST_F(CReloading, ARefusalSaysWhy) {
    start();
    EXPECT_EQ(reloadWith(R"("functions": [)", R"("functions": [{"name": "wave"}, )"), STATEYARD_ERROR_REFUSED);
    EXPECT_STREQ(stateyard_host_message(host), "keeper: error: wave() is not bound\n");
    EXPECT_EQ(stateyard_host_reload_file(host, "no such file"), STATEYARD_ERROR_REFUSED);
    EXPECT_THAT(stateyard_host_message(host), HasSubstr("no such file"));
    EXPECT_EQ(stateyard_host_reload_file(host, nullptr), STATEYARD_ERROR_ARGUMENT);
    EXPECT_EQ(stateyard_host_program(host), program);
}

TEST_F(CReloading, FromACallbackTheStepEndsOnTheOldMachine) {
    bind("ask", [this](auto) {
        EXPECT_EQ(reloadWith("title = ask(); log('I am', title)", "roll = 2"), STATEYARD_OK);
        EXPECT_EQ(stateyard_instance_catch_up(instance), STATEYARD_ERROR_IN_CALLBACK);
        const stateyard_value name = textValue("Bo");
        stateyard_instance_give_result(instance, &name);
    });
    start();
    send("name");
    EXPECT_EQ(stateyard_instance_catch_up(instance), 0);
    send("name");
    EXPECT_EQ(get("title") + get("roll"), "4 0 0 Bo2 2 0 -");
}

} // namespace stateyard::test
