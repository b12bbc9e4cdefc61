// The odds are held to values that are known in closed form.
#include "core/odds/absorbing_chain.h"
#include "core/odds/heat_map.h"
#include "core/odds/play_graph.h"
#include "tests/app/invoke.h"
#include "tests/core/check/reference/numeric_machine.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

namespace stateyard::test {
namespace {

using odds::Player;

odds::Odds oddsOfWon(const std::string& members, Player player = Player::Random, std::optional<std::size_t> runs = {}) {
    return *odds::oddsOf(machineOf(members), {"In('Won')", player, runs},
                         {.time = std::chrono::minutes(4), .megabytes = 50});
}

void expectExactly(const odds::Odds& odds, double chance, std::optional<double> moves = {}) {
    EXPECT_TRUE(odds.isExact) << odds.whySampled;
    EXPECT_NEAR(odds.probability, chance, 1e-10);
    EXPECT_NEAR(moves ? odds.effort.value_or(odds::Effort()).moves / *moves : 1, 1, 1e-9);
}

std::string game(const std::string& variables, const std::string& transitions) {
    return R"("variables": [)" + variables + R"(], "states": [{"name": "Playing", "transitions": [)" + transitions +
           R"(]}, {"name": "Won", "kind": "final"}, {"name": "Lost", "kind": "final"}])";
}

const std::string craps =
    game(R"({"name": "roll", "type": "int"}, {"name": "point", "type": "int"})",
         R"~({"on": "throw", "do": "if (point == 0) point = roll; roll = randomInt(1, 6) + randomInt(1, 6)"},
    {"if": "point == 0 ? roll == 7 || roll == 11 : roll == point", "to": "Won"},
    {"if": "point == 0 ? roll == 2 || roll == 3 || roll == 12 : roll == 7", "to": "Lost"})~");

} // namespace

TEST(Odds, CrapsIsWon244TimesIn495) {
    expectExactly(oddsOfWon(craps), 244.0 / 495);
    const odds::Odds sampled = oddsOfWon(craps, Player::Random, 100'000);
    EXPECT_FALSE(sampled.isExact);
    EXPECT_THAT(244.0 / 495, testing::AllOf(testing::Gt(sampled.low - 0.002), testing::Lt(sampled.high + 0.002)));
    EXPECT_NEAR(sampled.high - sampled.low, 0.0062, 0.0001);
}

TEST(Odds, AGamblerIsRuinedAsTheFormulaSays) {
    const std::string members = game(
        R"({"name": "coins", "type": "int", "initial": 300})",
        R"~({"on": "bet", "do": "coins += random() < 0.5 ? 1 : -1"}, {"if": "coins == 1000", "to": "Won"}, {"if": "coins == 0", "to": "Lost"})~");
    expectExactly(oddsOfWon(members), 0.3, (1000.0 * 1000 - 300 * 300) / 3);
    expectExactly(oddsOfWon(replaced(members, "0.5", "0.501")),
                  (1 - std::pow(499.0 / 501, 300)) / (1 - std::pow(499.0 / 501, 1000)));
}

// Haddad and Monmege's chain. A run takes about 2^100 steps, so iterating it never gets near the answer.
TEST(Odds, AChainThatConvergesSlowlyIsStillExact) {
    expectExactly(
        oddsOfWon(game(
            R"({"name": "x", "type": "int"})",
            R"~({"on": "step", "do": "x = x == 0 ? (random() < 0.7 ? 1 : -1) : random() < 0.5 ? 0 : x > 0 ? x + 1 : x - 1"},
        {"if": "x == 100", "to": "Won"}, {"if": "x == -100", "to": "Lost"})~")),
        0.7);
}

TEST(Odds, ALoopWithinOneStepAndWeightsAndTimersCount) {
    const odds::Odds odds = oddsOfWon(R"~("states": [{"name": "Wait", "transitions": [{"after": "2s", "to": "Roll"}]},
        {"name": "Roll", "kind": "choice", "transitions": [{"weight": 1, "to": "Won"}, {"weight": 3, "to": "Lost"}, {"weight": 2, "to": "Roll"}, {"weight": 4, "to": "Wait"}]},
        {"name": "Won", "kind": "final"}, {"name": "Lost", "kind": "final"}])~");
    expectExactly(odds, 0.25);
    EXPECT_NEAR(odds.effort->seconds, 4, 1e-9);
}

// With a bet of any size at 40 %, bold play is the best and timid play the worst.
TEST(Odds, TheBestAndTheWorstPlayerBetBoldlyAndTimidly) {
    const std::string members =
        R"("events": [{"name": "bet", "fields": [{"name": "stake", "type": "int", "min": 1, "max": 8}]}], )" +
        game(
            R"({"name": "coins", "type": "int", "initial": 4})",
            R"~({"on": "bet", "if": "event.stake <= min(coins, 16 - coins)", "do": "coins += random() < 0.4 ? event.stake : -event.stake"},
        {"if": "coins == 16", "to": "Won"}, {"if": "coins == 0", "to": "Lost"})~");
    expectExactly(oddsOfWon(members, Player::Best), 0.16, 2);
    expectExactly(oddsOfWon(members, Player::Worst), (1 - std::pow(1.5, 4)) / (1 - std::pow(1.5, 16)));
}

TEST(Odds, ARandomPlayerSkipsMovesThatChangeNothingAndTheWorstMayGoRoundForEver) {
    const std::string members =
        game(R"({"name": "lit", "type": "bool"})",
             R"({"on": "wave", "if": "lit"}, {"on": "flip", "do": "lit = !lit"}, {"on": "leave", "to": "Won"})");
    expectExactly(oddsOfWon(members), 1, 2);
    expectExactly(oddsOfWon(members, Player::Best), 1, 1);
    expectExactly(oddsOfWon(members, Player::Worst), 0);
}

TEST(Odds, WhatCannotBeListedIsSampledOnTheRuntime) {
    const std::string members = game(
        "", R"~({"on": "throw", "if": "hypot(random(), random()) < 1", "to": "Won"}, {"on": "throw", "to": "Lost"})~");
    const odds::Odds odds = oddsOfWon(members);
    EXPECT_FALSE(odds.isExact);
    EXPECT_NEAR(odds.probability, std::atan(1.0), 0.005);
    EXPECT_FALSE(oddsOfWon(members, Player::Best).isKnown());
}

// Each of 30,000 nodes leads to ten far ones, which is too dense to eliminate.
TEST(Odds, ALargeDenseChainIsIteratedToTheSameAccuracy) {
    constexpr std::uint32_t count = 30'000;
    std::vector<odds::AbsorbingChain::Row> rows(count);
    std::vector<double> rewards(count);
    const auto totalAt = [](std::uint32_t node) { return 1 + node % 7 / 100.0; };
    for (std::uint32_t node = 0; node < count; ++node) {
        rows[node].exit = 0.1;
        rewards[node] = totalAt(node);
        for (std::uint32_t far = 0; far < 10; ++far)
            rewards[node] -=
                0.09 * totalAt(rows[node].next.emplace_back(far * 3000 + (node * 7 + far) % 3000, 0.09).first);
    }
    const std::function<bool()> never = [] { return false; };
    const auto totals = odds::AbsorbingChain(rows, never).totalsOf(rewards);
    for (std::uint32_t node = 0; node < count; node += 997)
        EXPECT_NEAR(totals->at(node), totalAt(node), 1e-10);
}

TEST(Odds, TheCommandSweepsAConstantAndNamesWhatIsWrong) {
    const ScratchFolder folder;
    const std::string path = folder.write(
        "m.machine.json",
        machineText(
            game(R"({"name": "rage", "type": "int", "initial": 1, "const": true})",
                 R"({"on": "hit", "weight": 10, "to": "Won"}, {"on": "hit", "weight": "rage", "to": "Lost"})")));
    const auto sweep = [&](const char* text) { return invoke({"odds", path.c_str(), "--to", "Won", "--sweep", text}); };
    EXPECT_EQ(sweep("rage=10..30:20").out, "rage = 10: 50 % (exact). Getting there takes 1 move on average.\n"
                                           "rage = 30: 25 % (exact). Getting there takes 1 move on average.\n");
    for (const auto& [text, message] : std::map<const char*, std::string>{{"rgae=1..2", "did you mean 'rage'"},
                                                                          {"rage=1..2:0.5", "with rage = 1.5"},
                                                                          {"rage=1-2", "NAME=A..B"},
                                                                          {"rage=2..1", "below"}}) {
        EXPECT_EQ(sweep(text).status, 2);
        EXPECT_THAT(sweep(text).errors, testing::HasSubstr(message));
    }
}

TEST(Odds, AnInputIsSetBeforeTheDiceAreRolled) {
    const std::string members =
        game(R"({"name": "guess", "type": "int", "min": 1, "max": 6, "input": true})",
             R"~({"on": "roll", "if": "randomInt(1, 6) == guess", "to": "Won"}, {"on": "roll", "to": "Lost"})~");
    for (const Player player : {Player::Random, Player::Best, Player::Worst})
        expectExactly(oddsOfWon(members, player), 1.0 / 6);
}

TEST(Odds, AFieldCountsWhetherOrNotItIsRead) {
    const std::string members =
        R"("events": [{"name": "hit", "fields": [{"name": "n", "type": "int", "min": 1, "max": 9}]}], )" +
        game("", R"({"on": "hit", "to": "Lost"}, {"on": "flee", "to": "Won"})");
    expectExactly(oddsOfWon(members), 0.1);
    expectExactly(oddsOfWon(replaced(members, R"("on": "hit")", R"("on": "hit", "if": "event.n > 0")")), 0.1);
}

TEST(Odds, TheBestPlayerTimesAJumpBetweenTwoDeadlines) {
    const std::string members = R"~("states": [{"name": "Playing", "kind": "parallel", "states": [
        {"name": "Ledge", "states": [{"name": "Far", "transitions": [{"after": "1s", "to": "Near"}]}, {"name": "Near", "transitions": [{"after": "0.2s", "to": "Lost"}]}]},
        {"name": "Hero", "states": [{"name": "Standing", "transitions": [{"on": "jump", "to": "Flying"}]},
            {"name": "Flying", "transitions": [{"after": "0.5s", "if": "In('Near')", "to": "Won"}]}]}]},
        {"name": "Won", "kind": "final"}, {"name": "Lost", "kind": "final"}])~";
    expectExactly(oddsOfWon(members, Player::Best), 1, 1);
    expectExactly(oddsOfWon(members, Player::Worst), 0);
}

TEST(Odds, ADrawInEveryFrameIsSampledAtSixtyFramesASecond) {
    const odds::Odds odds = oddsOfWon(
        game("", R"~({"if": "random() < 0.01", "to": "Won"}, {"after": "1s", "to": "Lost"})~"), Player::Random, 10'000);
    EXPECT_THAT(odds.whySampled, testing::HasSubstr("frame rate"));
    EXPECT_NEAR(odds.probability, 1 - std::pow(0.99, 61), 0.025);
}

TEST(Odds, ARunTimeErrorOnTheWayIsMentioned) {
    const std::string members = game(R"({"name": "n", "type": "int", "min": 0, "max": 3})",
                                     R"~({"on": "go", "do": "n = randomInt(1, 6)", "to": "Won"})~");
    EXPECT_TRUE(oddsOfWon(members).hasFaults);
    EXPECT_FALSE(oddsOfWon(replaced(members, "1, 6", "1, 3")).hasFaults);
}

TEST(Odds, AHeatMapHasTheOddsOfEachState) {
    int between = 0;
    for (std::uint32_t seed = 0; seed < 90; ++seed) {
        const Machine machine = machineOf(reference::wideMachine(seed));
        // Some have an endless loop.
        if (!odds::playGraphOf(*explore::instrument(machine), {}, {}))
            continue;
        const auto player = seed % 3 == 0 ? static_cast<Player>(1 + seed % 2) : Player::Random;
        const odds::HeatMap map = odds::heatMapOf(machine, player, {.time = std::chrono::minutes(5)});
        ASSERT_FALSE(map.chances.empty());
        for (const auto& [state, chance] : map.chances) {
            const odds::Odds alone = *odds::oddsOf(machine, {state, player}, {.time = std::chrono::minutes(5)});
            EXPECT_NEAR(chance, alone.probability, 1e-9) << seed << " " << machine.path(state);
            between += chance > 0.01 && chance < 0.99 ? 1 : 0;
        }
    }
    EXPECT_GT(between, 5);
}

TEST(Odds, AHeatMapIsSampledWhereTheSituationsCannotBeListed) {
    const Machine machine =
        machineOf(game(R"({"name": "luck", "type": "float"})", R"~({"on": "try", "do": "luck = random() * random()"},
        {"if": "luck > 0.5", "to": "Won"}, {"if": "luck > 0", "to": "Lost"})~"));
    const odds::HeatMap map = odds::heatMapOf(machine, Player::Random, {.time = std::chrono::minutes(5)});
    EXPECT_EQ(map.runs, 10'000U);
    const auto near = [](double chance) { return testing::Pair(testing::_, testing::DoubleNear(chance, 0.02)); };
    const double won = (1 - std::numbers::ln2) / 2;
    EXPECT_THAT(map.chances, testing::UnorderedElementsAre(near(1), near(won), near(1 - won)));
}

} // namespace stateyard::test
