#include "stateyard/load.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"
#include "tests/support/shop.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Collections : public testing::Test {
protected:
    static std::string itemsOf(const Instance& instance, std::string_view name) {
        const VariableId variable = *instance.program().findVariable(name);
        std::string text;
        for (std::size_t position = 0; position < instance.itemCount(variable); ++position)
            text += (position == 0 ? "" : " ") + toText(instance.item(variable, position));
        return text;
    }

    static std::string edited(std::string_view from, std::string_view to) {
        return replaced(std::string(shopMachine), from, to);
    }

    void fill() {
        shop.send("take", {"skull"});
        shop.instance.set(prices, "key", 7);
        shop.instance.setItems(sales, {1, 2, 3});
    }

    Rig shop{shopMachine};
    VariableId bag = *shop.host.program().findVariable("bag");
    VariableId prices = *shop.host.program().findVariable("prices");
    VariableId sales = *shop.host.program().findVariable("sales");
};

TEST_F(Collections, TheGameAndTheMachineSeeEachOthersWrites) {
    EXPECT_TRUE(shop.instance.set(bag, "skull", true) && shop.instance.set(prices, "skull", 1));
    shop.send("take", {"gem"});
    EXPECT_EQ(shop.get("worth"), "36");
    shop.send("sell", {"key"});
    EXPECT_EQ(shop.instance.get(bag, "key"), Value(false));
    EXPECT_TRUE(shop.instance.set(sales, 1, 8));
    EXPECT_EQ(itemsOf(shop.instance, "bag"), "gem skull");
    EXPECT_EQ(itemsOf(shop.instance, "sales"), "5 8");
}

TEST_F(Collections, AWriteThatIsRefusedChangesNothing) {
    EXPECT_FALSE(shop.instance.setItems(prices, {1, 2, 100}));
    EXPECT_FALSE(shop.instance.setItems(bag, {"gem", "ruby"}));
    EXPECT_FALSE(shop.instance.setItems(sales, {1, 2, 3, 4}));
    EXPECT_FALSE(shop.instance.set(sales, 1, 8));
    EXPECT_FALSE(shop.instance.set(bag, true));
    EXPECT_THAT(shop.takeRecord(),
                testing::AllOf(HasSubstr("no room"), HasSubstr("no item at this index"), HasSubstr("other calls")));
    EXPECT_EQ(itemsOf(shop.instance, "prices") + "/" + itemsOf(shop.instance, "bag") + "/" +
                  itemsOf(shop.instance, "sales"),
              "30 5 12/key/");
}

TEST_F(Collections, AConstantCanBeSetOnlyBeforeTheStart) {
    EXPECT_TRUE(shop.set("rage", 5));
    shop.start();
    EXPECT_FALSE(shop.set("rage", 6));
    EXPECT_EQ(shop.get("rage"), "5");
}

TEST_F(Collections, RollingBackBringsThemBack) {
    fill();
    std::vector<std::byte> moment(shop.instance.snapshotSize());
    shop.instance.takeSnapshot(moment);
    shop.instance.setItems(bag, {});
    shop.instance.setItems(sales, {9});
    ASSERT_TRUE(shop.instance.rollBack(moment));
    EXPECT_EQ(itemsOf(shop.instance, "bag") + "/" + itemsOf(shop.instance, "sales"), "key skull/1 2 3");
}

TEST_F(Collections, ASaveFindsItsKeysByNameAfterTheEnumIsReorderedOrGrows) {
    fill();
    Rig later(edited(R"(["gem", "key", "skull"])", R"(["skull", "map", "key", "gem"])"));
    EXPECT_THAT(later.instance.restore(shop.instance.save()).changes, IsEmpty());
    EXPECT_EQ(itemsOf(later.instance, "bag"), "skull key");
    EXPECT_EQ(itemsOf(later.instance, "prices"), "12 0 7 30");
}

TEST_F(Collections, AReloadSaysWhatALostValueAndALowerCapacityCost) {
    fill();
    const std::string text = replaced(replaced(edited(R"(, "skull"])", "]"), R"(, "skull": 12)", ""),
                                      R"("capacity": 3)", R"("capacity": 2)");
    ASSERT_TRUE(reload(shop.host, machineText(text)));
    EXPECT_THAT(shop.instance.catchUp().changes,
                ElementsAre(HasSubstr("'bag' cannot hold 'skull'"), HasSubstr("'prices' cannot hold 'skull'"),
                            HasSubstr("capacity of 2")));
    EXPECT_EQ(itemsOf(shop.instance, "bag") + "/" + itemsOf(shop.instance, "prices") + "/" +
                  itemsOf(shop.instance, "sales"),
              "key/30 7/1 2");
}

TEST_F(Collections, TuningAConstantReachesOldSavesUnlessTheGameSetIt) {
    Rig tuned(edited(R"("initial": 20)", R"("initial": 35)"));
    tuned.instance.restore(shop.instance.save());
    EXPECT_EQ(tuned.get("rage"), "35");
    shop.set("rage", 1);
    tuned.instance.restore(shop.instance.save());
    EXPECT_EQ(tuned.get("rage"), "1");
}

TEST(WeightedChoice, EachAlternativeComesUpInProportion) {
    const Host host(programOf(shopMachine));
    std::map<std::string, int> counts;
    for (int seed = 0; seed < 20'000; ++seed) {
        Instance thief(host);
        thief.seed(seed);
        thief.start();
        thief.send("steal");
        ++counts[activePaths(thief)];
    }
    EXPECT_NEAR(counts["Swipe"], 10'000, 250);
    EXPECT_NEAR(counts["Stomp"], 6000, 250);
    EXPECT_NEAR(counts["Roar"], 4000, 250);
}

} // namespace stateyard::test
