// Each sample is opened from the start page and played to its end with clicks on its stage.
#include "tests/editor/support/editor_fixture.h"

namespace stateyard::test {

class SampleStages : public EditorFixture {
protected:
    void openSample(const QString& name) {
        click(name);
        EXPECT_THAT(document().problems(), testing::IsEmpty());
        press("F5");
        choose("Speed", "10×");
    }

    void play(std::initializer_list<const char*> items) {
        for (const char* name : items) {
            clickItem(name);
            waitForStageAnimation();
        }
    }

    std::string where() const {
        const simulate::Recording& recording = *playback().recording();
        return recording.program().name(recording.instance().activeLeaves().front());
    }

    bool isOnView(std::string_view name) const { return poseOf(name).opacity > 0 && poseOf(name).box.bottom() > 0; }
    bool isAcross(std::string_view name) const { return poseOf(name).box.x() > machine().stage.size.w / 2.0; }
};

TEST_F(SampleStages, TheSwitchLightsTheLampAndPutsItOut) {
    openSample("Light switch");
    const int dark = colourOnStage({320, 30}).lightness();
    play({"Switch"});
    EXPECT_EQ(where(), "On");
    EXPECT_GT(colourOnStage({320, 30}).lightness(), dark + 80);
    play({"Switch"});
    EXPECT_EQ(colourOnStage({320, 30}).lightness(), dark);
}

TEST_F(SampleStages, TheDoorOpensToTheCodeClickedOrTyped) {
    openSample("Keypad lock");
    const double shut = poseOf("Door").box.width();
    play({"Key C", "Key C", "Key 9", "Key 4"});
    EXPECT_EQ(poseOf("Door").box.width(), shut);
    play({"Key C", "Key 9", "Key 4"});
    EXPECT_LT(poseOf("Door").box.width(), shut / 4);
    play({"Doorway"});
    EXPECT_EQ(where(), "Idle");
    type("c94");
    EXPECT_EQ(where(), "Unlocked");
}

TEST_F(SampleStages, TheAdventureEndsUnderTheLilacWithAFullInventory) {
    openSample("Adventure");
    play({"Gate", "Lantern", "Chest"});
    EXPECT_TRUE(isOnView("Dragon"));
    play({"Dragon", "Open book", "Second door", "Soil"});
    EXPECT_EQ(where(), "GameEnds");
    EXPECT_TRUE(isOnView("Lilac tree"));
    EXPECT_FALSE(isOnView("Dragon"));
    for (const char* thing : {"Lantern", "Sword", "Book"})
        EXPECT_TRUE(isOnView(thing) && poseOf("Inventory").box.contains(poseOf(thing).box)) << thing;
}

class RiverStages : public SampleStages, public testing::WithParamInterface<const char*> {};

TEST_P(RiverStages, TheBoatCarriesWhoeverIsClickedUntilAllAreAcross) {
    openSample(GetParam());
    play({"Goat"});
    EXPECT_TRUE(isAcross("Goat") && isAcross("Boat") && !isAcross("Wolf") && !isAcross("Cabbage"));
    play({"Ferryman", "Wolf", "Goat", "Cabbage", "Ferryman", "Goat"});
    EXPECT_EQ(where(), "Solved");
    EXPECT_TRUE(isAcross("Wolf") && isAcross("Goat") && isAcross("Cabbage") && isOnView("Ending"));
}

TEST_P(RiverStages, EachWayToLoseShowsWhoWasEatenAndWhere) {
    openSample(GetParam());
    const std::vector<std::vector<std::string>> ways{{"Ferryman"},
                                                     {"Cabbage"},
                                                     {"Wolf"},
                                                     {"Goat", "Ferryman", "Wolf", "Ferryman"},
                                                     {"Goat", "Ferryman", "Cabbage", "Ferryman"},
                                                     {"Goat", "Ferryman", "Wolf", "Goat", "Ferryman"},
                                                     {"Goat", "Ferryman", "Cabbage", "Goat", "Ferryman"}};
    for (const std::vector<std::string>& way : ways) {
        clickToolbar("Reset");
        waitForStageAnimation();
        for (const std::string& passenger : way)
            play({passenger.c_str()});
        const auto endsAcross = [&](const char* who) { return std::ranges::count(way, who) % 2 == 1; };
        const bool goatEaten = endsAcross("Wolf") == endsAcross("Goat");
        EXPECT_EQ(poseOf("Ending").text, goatEaten ? "The wolf ate the goat!" : "The goat ate the cabbage!");
        EXPECT_EQ(isAcross("Boat"), way.size() % 2 == 1);
        EXPECT_TRUE(isOnView(goatEaten ? "Full wolf" : "Full goat"));
        EXPECT_EQ(isAcross(goatEaten ? "Full wolf" : "Full goat"), endsAcross("Goat"));
        EXPECT_FALSE(isOnView(goatEaten ? "Goat" : "Cabbage"));
        EXPECT_EQ(isAcross(goatEaten ? "Cabbage" : "Wolf"), endsAcross(goatEaten ? "Cabbage" : "Wolf"));
    }
}

INSTANTIATE_TEST_SUITE_P(Both, RiverStages, testing::Values("River crossing", "River rules"));

TEST_F(SampleStages, ASavedCopyBringsItsPicturesAndScenarios) {
    click("Light switch");
    willChooseFile(file("lamp.machine.json"));
    press("Ctrl+S");
    press("Ctrl+W");
    openFile(file("lamp.machine.json"));
    EXPECT_THAT(document().problems(), testing::IsEmpty());
    press("Ctrl+T");
    EXPECT_TRUE(eventually([this] { return shows("1 of 1 pass"); }));
}

} // namespace stateyard::test
