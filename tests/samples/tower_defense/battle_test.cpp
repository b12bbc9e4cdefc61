#include "tests/samples/tower_defense/game_copy.h"

namespace stateyard::test {

using testing::HasSubstr;
using towers::Battle;
using towers::Role;

class Battles : public GameCopy {
protected:
    static constexpr std::size_t kamandaka = 0;
    static constexpr std::size_t gayatri = 2;
    static constexpr std::size_t swords = 0;
    static constexpr std::string_view towerFile = towers::machineFiles[0];

    Battle begin(towers::Matchup matchup, towers::Wave wave, towers::Tactics tactics = {}) {
        auto game = towers::loadGame(folder.path());
        if (!game)
            throw std::runtime_error(game.error());
        games_.push_back(std::move(*game));
        Battle battle(*games_.back().machines, games_.back().statistics, matchup, wave, tactics);
        battle.start();
        return battle;
    }

    // Where everyone is and how they fare, at every step to the end.
    static std::vector<double> storyOf(Battle battle) {
        std::vector<double> story;
        while (battle.result() == Battle::Result::Undecided) {
            battle.step();
            for (std::size_t unit = 0; unit < battle.unitCount(); ++unit)
                story.insert(story.end(),
                             {battle.unit(unit).health, battle.unit(unit).spot.x, battle.unit(unit).spot.y});
        }
        return story;
    }

    static Battle finished(Battle battle) {
        while (battle.result() == Battle::Result::Undecided)
            battle.step();
        return battle;
    }

    std::string errorAfter(std::string_view file, std::string_view from, std::string_view to) const {
        change(file, from, to);
        const auto game = towers::loadGame(folder.path());
        restore(file);
        return game ? "" : game.error();
    }

private:
    std::deque<towers::GameData> games_;
};

TEST_F(Battles, TheSameSeedGivesTheSameBattle) {
    const std::vector<double> story = storyOf(begin({kamandaka, 2}, {12, 5}));
    EXPECT_TRUE(storyOf(begin({kamandaka, 2}, {12, 5})) == story);
    EXPECT_FALSE(storyOf(begin({kamandaka, 2}, {12, 6})) == story);
}

TEST_F(Battles, OtherKindsOfTowerHaveNoPartInIt) {
    const std::vector<double> story = storyOf(begin({kamandaka}, {5, 1}));
    change(towers::statisticsFile, R"("range": 15)", R"("range": 30)");
    EXPECT_TRUE(storyOf(begin({kamandaka}, {5, 1})) == story);
}

TEST_F(Battles, ACopyMadeHalfwayEndsAsTheOriginalDoes) {
    Battle battle = begin({gayatri, 2}, {30, 1});
    for (int step = 0; step < 400; ++step)
        battle.step();
    const std::vector<double> rest = storyOf(battle);
    ASSERT_GT(rest.size(), 1000U);
    EXPECT_TRUE(storyOf(battle) == rest);
}

// 10 damage less a quarter is 7.5, so 60 hit points take 8 shots: 7 reloads of 0.9 s, and 0.2 s of flight.
TEST_F(Battles, OneSwordsmanFallsWhenArithmeticSaysHeShould) {
    const Battle battle = finished(begin({kamandaka, 1, swords}, {1, 1}, {Role::FlatTower}));
    EXPECT_EQ(battle.result(), Battle::Result::Withstood);
    EXPECT_NEAR(*battle.secondsAKill(), 6.5, 1e-9);
    EXPECT_EQ(battle.healthLeft(), 1);
}

TEST_F(Battles, OnlySplashHurtsATroopThatWasNotAimedAt) {
    for (const std::size_t tower : {kamandaka, gayatri}) {
        Battle battle = begin({tower, 1, swords}, {2, 1}, {Role::FlatTower});
        while (!battle.troops()[0].lastHurt && !battle.troops()[1].lastHurt)
            battle.step();
        EXPECT_EQ(battle.troops()[0].health == battle.troops()[1].health, tower == gayatri);
    }
}

TEST_F(Battles, ATrapHoldsATroopForItsTime) {
    change(towerFile, "energy -= skillCost", "energy = 0");
    Battle battle = begin({kamandaka, 1, swords}, {1, 1});
    const towers::Troop& troop = battle.troops()[0];
    while (!troop.trapped)
        battle.step();
    const towers::Position caught = troop.spot;
    const towers::Time since = battle.time();
    while (troop.spot == caught)
        battle.step();
    EXPECT_EQ(battle.time() - since, std::chrono::seconds(2));
}

TEST_F(Battles, WithBothItsAdvantagesOffTheHierarchicalTowerIsTheFlatOne) {
    for (std::size_t tower = 0; tower < 4; ++tower) {
        const auto flat = storyOf(begin({tower, 2}, {20, 3}, {Role::FlatTower}));
        EXPECT_TRUE(storyOf(begin({tower, 2}, {20, 3}, {.choosesTargets = false, .usesSpecialAttacks = false})) ==
                    flat);
        EXPECT_FALSE(storyOf(begin({tower, 2}, {20, 3})) == flat);
    }
}

TEST_F(Battles, ChangingARuleInTheFileChangesTheOutcome) {
    EXPECT_EQ(finished(begin({kamandaka, 1, swords}, {4, 1})).result(), Battle::Result::Withstood);
    change(towerFile, R"({"if": "enemyHealth == 'weak' || !usesSpecialAttacks", "to": "Normal")",
           R"({"if": "enemyHealth == 'weak'", "to": "Skill")");
    EXPECT_EQ(finished(begin({kamandaka, 1, swords}, {4, 1})).result(), Battle::Result::Lost);
}

TEST_F(Battles, ATowerThatMayFallSilentGivesUpAHopelessFight) {
    const auto killsOf = [&](bool maySilence) {
        return finished(begin({gayatri, 1, swords}, {40, 1}, {.maySilence = maySilence})).kills();
    };
    EXPECT_LT(killsOf(true), killsOf(false));
}

TEST_F(Battles, MachinesThatNeverFightRunOutOfTime) {
    change("enemy.machine.json", R"~("entry": "march()")~", R"~("entry": "halt()")~");
    EXPECT_EQ(finished(begin({kamandaka}, {1, 1})).result(), Battle::Result::OutOfTime);
}

TEST_F(Battles, BadStatisticsAreRefusedWithTheCauseAndThePlace) {
    const auto errorOf = [&](std::string_view from, std::string_view to) {
        return errorAfter(towers::statisticsFile, from, to);
    };
    EXPECT_EQ(errorOf(R"("secondsAShot": 0.5)", R"("secondsAShot": 0)"),
              R"(statistics.json:4: error: tower 'Gandewa': "secondsAShot" must be from 0.02 to 50, not 0)");
    EXPECT_EQ(errorOf(R"("armour": 5)", R"("armour": "five")"),
              R"(statistics.json:9: error: troop 'swords': "armour" must be a number, not the text 'five')");
    EXPECT_EQ(errorOf(R"("armour": 5)", R"("armor": 5)"),
              R"(statistics.json:9: error: troop 'swords': "armour" is missing; is 'armor' a typo for it?)");
    EXPECT_EQ(errorOf(R"("armour": 5)", R"("armour": 5, "sped": 2)"),
              R"(statistics.json:9: error: troop 'swords': unknown key 'sped'; did you mean 'speed'?)");
    EXPECT_EQ(errorOf(R"("share")", R"("shares")"),
              R"(statistics.json:14: error: the assumptions: unknown armourRule 'shares'; did you mean 'share'?)");
    EXPECT_EQ(errorOf("Gayatri", "Gandewa"), R"(statistics.json:5: error: tower 'Gandewa': that name is taken)");
    EXPECT_EQ(errorOf(R"("trapSeconds": 2)", R"("trapSeconds": 2,)"),
              R"(statistics.json:24: error: JSON allows no comma before '}')");
    std::filesystem::remove(folder.path(towers::statisticsFile));
    EXPECT_THAT(towers::loadGame(folder.path()).error(), HasSubstr("statistics.json: error: "));
}

TEST_F(Battles, AMachineThatDoesNotFitTheGameIsRefusedByName) {
    EXPECT_THAT(errorAfter("enemy.machine.json", R"({"name": "halt"})", R"({"name": "halt"}, {"name": "dance"})"),
                testing::AllOf(HasSubstr("enemy.machine.json"), HasSubstr("dance() is not bound")));
    folder.write("flat-tower.machine.json", machineText(R"("states": [{"name": "Idle"}])"));
    EXPECT_THAT(
        towers::loadGame(folder.path()).error(),
        HasSubstr("flat-tower.machine.json: error: the battle writes a variable 'health', which is not declared"));
}

} // namespace stateyard::test
