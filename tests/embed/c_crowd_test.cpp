#include "tests/embed/c_game.h"

namespace stateyard::test {
namespace {

class CCrowd : public CGame {
protected:
    ~CCrowd() override { EXPECT_EQ(stateyard_crowd_destroy(crowd), STATEYARD_OK); }

    void gather(std::int32_t count, std::int32_t parts = 1) {
        ASSERT_EQ(stateyard_crowd_create(host, parts, &crowd), STATEYARD_OK);
        for (std::int32_t index = 0; index < count; ++index) {
            ASSERT_EQ(stateyard_crowd_add(crowd, this), index);
            ASSERT_EQ(stateyard_instance_start(member(index)), STATEYARD_TAKEN);
        }
    }

    stateyard_instance* member(std::int32_t index) const { return stateyard_crowd_member(crowd, index); }
    std::int32_t variable(const char* name) const { return find(STATEYARD_KIND_VARIABLE, name); }

    bool isBusy(std::int32_t index) const {
        return stateyard_instance_is_active(member(index), find(STATEYARD_KIND_STATE, "Busy")) == 1;
    }

    std::string valueOf(std::int32_t index, const char* name) const {
        stateyard_value value{};
        EXPECT_EQ(stateyard_instance_get(member(index), variable(name), &value), STATEYARD_OK);
        return shown(value);
    }

    stateyard_crowd* crowd = nullptr;
};

TEST_F(CCrowd, OneCallUpdatesAllOrOnePart) {
    gather(300, 2);
    EXPECT_EQ(stateyard_crowd_size(crowd), 300);
    for (const std::int32_t index : {0, 299})
        stateyard_instance_send_named(member(index), "go", nullptr, 0);
    EXPECT_EQ(stateyard_crowd_update(crowd, STATEYARD_ALL_PARTS, 1.5), STATEYARD_IGNORED);
    EXPECT_EQ(stateyard_crowd_awake_count(crowd), 0);
    EXPECT_EQ(stateyard_crowd_update_nanoseconds(crowd, 1, 500'000'000), STATEYARD_TAKEN);
    EXPECT_TRUE(isBusy(0));
    EXPECT_FALSE(isBusy(299));
    EXPECT_EQ(stateyard_crowd_update(crowd, 0, 0.5), STATEYARD_TAKEN);
    EXPECT_FALSE(isBusy(0));
}

TEST_F(CCrowd, OneCallWritesAVariableOfMany) {
    gather(600);
    const std::vector<std::uint8_t> bytes(599, 7);
    EXPECT_EQ(stateyard_crowd_set_bools(crowd, variable("awake"), 1, bytes.data(), 599), STATEYARD_OK);
    EXPECT_EQ(valueOf(0, "awake"), "1 0 0 -");
    EXPECT_EQ(valueOf(599, "awake"), "1 1 0 -");
    const std::array floats{0.5F, 1.5F};
    EXPECT_EQ(stateyard_crowd_set_floats(crowd, variable("speed"), 255, floats.data(), 2), STATEYARD_OK);
    EXPECT_EQ(valueOf(256, "speed"), "3 0 1.5 -");
    const double real = 0.1;
    EXPECT_EQ(stateyard_crowd_set_doubles(crowd, variable("speed"), 3, &real, 1), STATEYARD_OK);
    EXPECT_EQ(valueOf(3, "speed"), "3 0 0.1 -");
    const std::array<std::int32_t, 2> ints{10, 1};
    EXPECT_EQ(stateyard_crowd_set_ints(crowd, variable("hp"), 0, ints.data(), 2), STATEYARD_ERROR_FAULT);
    EXPECT_THAT(faults, testing::ElementsAre(STATEYARD_FAULT_OUT_OF_RANGE));
    EXPECT_EQ(valueOf(0, "hp"), "2 9 0 -");
    EXPECT_EQ(valueOf(1, "hp"), "2 1 0 -");
    EXPECT_EQ(stateyard_crowd_set_ints(crowd, variable("mood"), 0, &ints[1], 1), STATEYARD_OK);
    EXPECT_EQ(valueOf(0, "mood"), "5 1 0 angry");
}

TEST_F(CCrowd, AResetMemberIsNewButKeepsItsHandle) {
    gather(1);
    stateyard_instance* const handle = member(0);
    int owner = 0;
    EXPECT_EQ(stateyard_crowd_reset(crowd, 0, &owner), STATEYARD_OK);
    EXPECT_EQ(member(0), handle);
    EXPECT_EQ(stateyard_instance_owner(handle), &owner);
    EXPECT_EQ(stateyard_instance_is_started(handle), 0);
    EXPECT_EQ(stateyard_instance_send_named(handle, "go", nullptr, 0), STATEYARD_ERROR_FAULT);
    EXPECT_THAT(stateyard_instance_message(handle), testing::HasSubstr("start"));
}

TEST_F(CCrowd, MistakesAreRefused) {
    std::vector<std::int32_t> fromCallback;
    bind("ask", [&](auto) {
        fromCallback = {stateyard_crowd_destroy(crowd), stateyard_crowd_reset(crowd, 0, nullptr)};
    });
    EXPECT_EQ(stateyard_crowd_create(host, 0, &crowd), STATEYARD_ERROR_ARGUMENT);
    EXPECT_EQ(stateyard_crowd_create(nullptr, 1, &crowd), STATEYARD_ERROR_HANDLE);
    gather(2);
    stateyard_instance_send_named(member(0), "name", nullptr, 0);
    EXPECT_THAT(fromCallback, testing::ElementsAre(STATEYARD_ERROR_IN_CALLBACK, STATEYARD_ERROR_IN_CALLBACK));
    EXPECT_EQ(stateyard_instance_destroy(member(0)), STATEYARD_ERROR_IN_USE);
    EXPECT_EQ(stateyard_host_destroy(host), STATEYARD_ERROR_IN_USE);
    EXPECT_EQ(member(2), nullptr);
    EXPECT_EQ(member(-1), nullptr);
    EXPECT_EQ(stateyard_crowd_reset(crowd, 2, nullptr), STATEYARD_ERROR_ID);
    EXPECT_EQ(stateyard_crowd_update(crowd, 1, 0.1), STATEYARD_ERROR_ID);
    EXPECT_EQ(stateyard_crowd_update(crowd, 0, -0.1), STATEYARD_ERROR_FAULT);
    EXPECT_EQ(stateyard_crowd_size(reinterpret_cast<stateyard_crowd*>(host)), STATEYARD_ERROR_HANDLE);
    const std::array<std::int32_t, 2> ints{};
    EXPECT_EQ(stateyard_crowd_set_ints(crowd, variable("hp"), 1, ints.data(), 2), STATEYARD_ERROR_ID);
    EXPECT_EQ(stateyard_crowd_set_ints(crowd, variable("hp"), -1, ints.data(), 2), STATEYARD_ERROR_ID);
    EXPECT_EQ(stateyard_crowd_set_ints(crowd, 99, 0, ints.data(), 2), STATEYARD_ERROR_ID);
    EXPECT_EQ(stateyard_crowd_set_ints(crowd, variable("hp"), 0, nullptr, 2), STATEYARD_ERROR_ARGUMENT);
}

} // namespace
} // namespace stateyard::test
