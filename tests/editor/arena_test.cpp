#include "editor/base/qt_conversions.h"
#include "samples/tower-defense/arena/arena_plugin.h"
#include "samples/tower-defense/arena/battlefield_view.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"

#include <QDialog>
#include <QPushButton>
#include <QTabWidget>
#include <QTest>

#include <fstream>

namespace stateyard::test {

using run::Playback;
using testing::Contains;
using testing::ElementsAre;
using towers::BattlePair;

class TowerArena : public EditorFixture {
protected:
    // As the arena opens: two towers and twelve troops a side.
    static constexpr simulate::UnitId secondTower{1};
    static constexpr simulate::UnitId firstTroop{2};
    static constexpr simulate::UnitId flatTower{14};

    TowerArena() : EditorFixture({towers::makeArenaPlugin()}) {
        copy("tower-defense.machine.json");
        copy("shot.machine.json");
        openFile(file("tower-defense.machine.json"));
    }

    void copy(const std::string& name, std::string_view from = {}, std::string_view to = {}) const {
        const std::string text = sourceFile("samples/tower-defense/" + name);
        std::ofstream(file(toQt(name)).toStdString()) << (from.empty() ? text : replaced(text, from, to));
    }

    const simulate::Recording& recording() const { return *playback().recording(); }
    const BattlePair& battles() const { return dynamic_cast<const BattlePair&>(*recording().watchedUnit().world); }

    std::vector<double> healths(BattlePair::Side side = BattlePair::Side::Hierarchical) const {
        std::vector<double> all(battles().battle(side).unitCount());
        for (std::size_t unit = 0; unit < all.size(); ++unit)
            all[unit] = battles().battle(side).unit(unit).health;
        return all;
    }

    void clickUnit(simulate::UnitId unit) {
        auto& field = dynamic_cast<towers::BattlefieldView&>(widget("Battlefield"));
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {},
                          field.mapTo(&window, field.boxOf(unit).value().center().toPoint()));
        settleRun();
    }

    void settleRun() const {
        QTest::qWait(5);
        ASSERT_TRUE(eventually([this] { return !playback().isBusy(); }));
    }

    void stepOn(int steps) {
        while (steps-- > 0) {
            press("F10");
            settleRun();
        }
    }

    void runToTheEnd() {
        press("F5");
        choose("Speed", "100×");
        ASSERT_TRUE(eventually([this] { return recording().isOver(); }));
    }

    void find(const QString& name) {
        press("Ctrl+F");
        type(name + "\n");
    }
};

TEST_F(TowerArena, BothSidesFightTheChosenWaveToItsEnd) {
    press("Alt+2");
    choose("Towers", "1");
    choose("Kind of tower", "Gandewa");
    choose("Troops", "3");
    choose("Kind of troop", "arrows");
    runToTheEnd();
    for (const BattlePair::Side side : BattlePair::sides) {
        EXPECT_EQ(battles().battle(side).result(), towers::Battle::Result::Withstood);
        EXPECT_EQ(battles().battle(side).kills(), 3);
    }
    EXPECT_EQ(textOf("range"), "11");
    EXPECT_NE(healths(), healths(BattlePair::Side::Flat));
}

TEST_F(TowerArena, AClickOnAUnitShowsItsMachineAtTheSameMoment) {
    stepOn(12);
    const auto time = recording().time();
    const std::vector<double> before = healths();
    clickUnit(firstTroop);
    EXPECT_EQ(machine().name(), "Tower defense: enemy");
    EXPECT_EQ(highlightedStates().size(), 1U);
    EXPECT_EQ(std::stod(textOf("health")), before[indexOf(firstTroop)]);
    clickUnit(flatTower);
    EXPECT_THAT(highlightedStates(), ElementsAre("Attacking"));
    clickUnit(secondTower);
    EXPECT_EQ(recording().watchedUnit().unit, secondTower);
    EXPECT_EQ(recording().time(), time);
    EXPECT_EQ(healths(), before);
    EXPECT_EQ(playback().mode(), Playback::Mode::Paused);
}

TEST_F(TowerArena, ArrowKeysOnTheFieldPickTheNextUnit) {
    stepOn(3);
    clickUnit(secondTower);
    press("Right");
    settleRun();
    EXPECT_EQ(recording().watchedUnit().unit, firstTroop);
    press("Left");
    settleRun();
    EXPECT_EQ(recording().watchedUnit().unit, secondTower);
}

TEST_F(TowerArena, GoingBackTakesTheWholeBattleBack) {
    stepOn(8);
    const simulate::Moment then = recording().now();
    const auto before = std::pair(healths(), healths(BattlePair::Side::Flat));
    stepOn(6);
    const auto after = std::pair(healths(), healths(BattlePair::Side::Flat));
    ASSERT_NE(after.first, before.first);
    ASSERT_NE(after.second, before.second);
    while (recording().now() > then)
        press("F7");
    stepOn(1);
    ASSERT_EQ(recording().now(), then);
    EXPECT_EQ(std::pair(healths(), healths(BattlePair::Side::Flat)), before);
    stepOn(6);
    EXPECT_EQ(std::pair(healths(), healths(BattlePair::Side::Flat)), after);
}

TEST_F(TowerArena, ABreakpointInAnotherTabStopsTheBattleAtItsUnit) {
    copy("enemy.machine.json");
    openFile(file("enemy.machine.json"));
    click(title("Dead"));
    press("F9");
    press("Ctrl+Tab");
    ASSERT_EQ(machine().name(), "Tower defense");
    press("F5");
    choose("Speed", "100×");
    ASSERT_TRUE(eventually([this] { return machine().name() != "Tower defense" && !playback().isBusy(); }));
    EXPECT_THAT(highlightedStates(), ElementsAre("Dead"));
    EXPECT_EQ(playback().mode(), Playback::Mode::Paused);
    EXPECT_EQ(std::max(battles().battle(BattlePair::Side::Hierarchical).kills(),
                       battles().battle(BattlePair::Side::Flat).kills()),
              1);
}

TEST_F(TowerArena, AnEditedRuleChangesItsSideOfTheBattleAndUndoBringsThatBack) {
    runToTheEnd();
    const std::vector<double> before = healths();
    const std::vector<double> flat = healths(BattlePair::Side::Flat);
    press("Shift+F5");
    find("Strong");
    fill("On entry", "shoot(target, 100 * damage)");
    runToTheEnd();
    EXPECT_GT(healths()[0] + healths()[1], before[0] + before[1]);
    EXPECT_EQ(healths(BattlePair::Side::Flat), flat);
    press("Shift+F5");
    press("Ctrl+Z");
    runToTheEnd();
    EXPECT_EQ(healths(), before);
}

TEST_F(TowerArena, StatisticsBesideTheMachineAreUsedAndTheirErrorsShown) {
    copy("statistics.json", R"("range": 10)", R"("range": -1)");
    press("F5");
    EXPECT_EQ(playback().mode(), Playback::Mode::Stopped);
    EXPECT_TRUE(shows("statistics.json:3: error:"));
    copy("statistics.json", R"("range": 10)", R"("range": 7)");
    click("Try again");
    EXPECT_FALSE(shows("statistics.json"));
    press("F10");
    EXPECT_EQ(textOf("range"), "7");
}

TEST_F(TowerArena, StatisticsChangedOnDiskCountFromTheNextReset) {
    copy("statistics.json");
    stepOn(8);
    const std::vector<double> before = healths(BattlePair::Side::Flat);
    copy("statistics.json", R"("damage": 10, "secondsAShot")", R"("damage": 30, "secondsAShot")");
    clickUnit(flatTower);
    EXPECT_EQ(healths(BattlePair::Side::Flat), before);
    press("Ctrl+Shift+F5");
    EXPECT_EQ(textOf("damage"), "30");
}

TEST_F(TowerArena, AMachineThatLeavesItsWorldMidRunStops) {
    stepOn(2);
    document().edit("Remove the key", [](edit::Draft& draft) { draft.state(rootState).extra.clear(); });
    EXPECT_EQ(playback().mode(), Playback::Mode::Stopped);
    stepOn(1);
    EXPECT_FALSE(playback().isInWorld());
}

TEST_F(TowerArena, AMachineWithErrorsIsNotStudiedAndItsTabPausesTheBattle) {
    stepOn(8);
    find("Strong");
    press("E");
    fill("On entry", "enrgy -= 20");
    clickUnit(flatTower);
    press("F5");
    const Playback& running = playback();
    press("Ctrl+Tab");
    EXPECT_EQ(running.mode(), Playback::Mode::Paused);
    press("Alt+2");
    click("Study…");
    EXPECT_TRUE(shows("tower-defense.machine.json has errors"));
}

TEST_F(TowerArena, RunAloneLeavesTheInputsToTheDesigner) {
    command("Run alone");
    EXPECT_FALSE(playback().isInWorld());
    fill("health", "0");
    EXPECT_TRUE(eventually([this] { return highlightedStates() == std::vector<std::string>{"Destroyed"}; }));
}

TEST_F(TowerArena, ClosingTheTabThatRunsTheBattleLeavesTheOthersFitToRun) {
    stepOn(5);
    clickUnit(firstTroop);
    press("Ctrl+W");
    ASSERT_EQ(machine().name(), "Tower defense");
    stepOn(2);
    EXPECT_TRUE(playback().isInWorld());
    EXPECT_THAT(highlightedStates(), Contains("Standing"));
}

TEST_F(TowerArena, TheStudyShowsItsChartsAndCanBeCancelled) {
    std::string few = sourceFile("samples/tower-defense/statistics.json");
    const std::size_t second = few.find(",\n    {\"name\": \"Gandewa\"");
    std::ofstream(file("statistics.json").toStdString()) << few.erase(second, few.find("\n  ],") - second);
    press("Alt+2");
    click("Study…");
    const auto* study = window.findChild<QDialog*>();
    ASSERT_NE(study, nullptr);
    ASSERT_TRUE(eventually([&] { return study->findChild<QTabWidget*>()->count() == 4; }));
    EXPECT_TRUE(shows("The hierarchical tower survives a larger wave in"));
    QTest::mouseClick(study->findChild<QPushButton*>(), Qt::LeftButton);
    QTest::mouseClick(study->findChild<QPushButton*>(), Qt::LeftButton);
    EXPECT_TRUE(eventually([this] { return shows("It was cancelled. The charts are from the run before."); }));
}

} // namespace stateyard::test
