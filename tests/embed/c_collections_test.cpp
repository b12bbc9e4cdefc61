#include "tests/embed/c_game.h"
#include "tests/support/shop.h"

namespace stateyard::test {

class CCollections : public CGame {
protected:
    CCollections() {
        open(shopMachine);
        start();
    }

    std::int32_t variable(const char* name) const { return find(STATEYARD_KIND_VARIABLE, name); }

    std::string item(const char* name, std::int32_t position) {
        stateyard_value value{};
        return stateyard_instance_item(instance, variable(name), position, &value) == STATEYARD_OK ? shown(value)
                                                                                                   : "refused";
    }
};

TEST_F(CCollections, AreDescribed) {
    std::int32_t keys = 9;
    std::int32_t capacity = 0;
    EXPECT_EQ(stateyard_program_collection(program, variable("prices"), &keys, &capacity), STATEYARD_COLLECTION_TABLE);
    EXPECT_EQ(std::pair(keys, capacity), std::pair(0, 3));
    EXPECT_EQ(stateyard_program_collection(program, variable("sales"), &keys, nullptr), STATEYARD_COLLECTION_LIST);
    EXPECT_EQ(keys, -1);
    EXPECT_EQ(stateyard_program_collection(program, variable("worth"), nullptr, nullptr), STATEYARD_COLLECTION_NONE);
    EXPECT_EQ(stateyard_program_count(program, STATEYARD_KIND_FUNCTION), 0);
}

TEST_F(CCollections, AreReadAndWritten) {
    const std::array members{textValue("skull"), textValue("gem")};
    const stateyard_value price = intValue(40);
    EXPECT_EQ(stateyard_instance_set_items(instance, variable("bag"), members.data(), 2), STATEYARD_OK);
    EXPECT_EQ(stateyard_instance_set_at(instance, variable("prices"), &members[1], &price), STATEYARD_OK);
    EXPECT_EQ(stateyard_instance_send_named(instance, "sell", &members[1], 1), STATEYARD_TAKEN);
    EXPECT_EQ(stateyard_instance_item_count(instance, variable("bag")), 1);
    EXPECT_THAT(item("bag", 0), testing::EndsWith("skull"));
    EXPECT_EQ(item("sales", 0), shown(price));
    stateyard_value isMember{};
    EXPECT_EQ(stateyard_instance_get_at(instance, variable("bag"), members.data(), &isMember), STATEYARD_OK);
    EXPECT_EQ(isMember.integer, 1);
}

TEST_F(CCollections, AWrongCallIsAnErrorAndNoCrash) {
    const stateyard_value one = intValue(1);
    stateyard_value read{};
    EXPECT_EQ(item("sales", 0), "refused");
    EXPECT_EQ(item("bag", -1), "refused");
    EXPECT_LT(stateyard_instance_get(instance, variable("bag"), &read), 0);
    EXPECT_LT(stateyard_instance_get_at(instance, variable("worth"), &one, &read), 0);
    EXPECT_LT(stateyard_instance_get_at(instance, variable("bag"), nullptr, &read), 0);
    EXPECT_LT(stateyard_instance_set_items(instance, variable("sales"), nullptr, 1), 0);
    EXPECT_LT(stateyard_instance_item_count(instance, 99), 0);
    EXPECT_EQ(set("rage", one), STATEYARD_ERROR_FAULT);
    EXPECT_EQ(faults.back(), STATEYARD_FAULT_CONSTANT_WRITTEN);
}

} // namespace stateyard::test
