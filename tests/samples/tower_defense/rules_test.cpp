#include "core/support/text.h"
#include "stateyard/instance.h"
#include "stateyard/load.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

#include <sstream>

namespace stateyard::test {

using Row = std::vector<std::string>;

struct Foe {
    double distance = 1;
    double health = 100;
    std::string_view strength = "weak";
};

class HierarchicalTower : public testing::Test {
protected:
    HierarchicalTower()
        : host(loadFile(STATEYARD_SOURCE_DIR "/samples/tower-defense/tower-defense.machine.json").program) {
        host.bind("distanceTo", [this](int enemy) { return foes.at(enemy).distance; });
        host.bind("healthOf", [this](int enemy) { return foes.at(enemy).health; });
        host.bind("classOf", [this](int enemy) { return foes.at(enemy).strength; });
        host.bind("shoot", [this](int enemy, double damage) { note(enemy, damage > 10 ? "Strong" : "Normal"); });
        host.bind("throwTrap", [this](int enemy) { note(enemy, "Skill"); });
    }

    void note(int enemy, std::string_view kind) {
        target = enemy;
        attacks.emplace_back(kind);
    }

    Instance engage(double health, int energy = 100, bool hasSkill = true) {
        attacks.clear();
        Instance tower(host);
        const auto set = [&](const char* name, Value value) { tower.set(*host.program().findVariable(name), value); };
        set("fullHealth", 100.0);
        set("health", health);
        set("energy", energy);
        set("hasSkill", hasSkill);
        set("enemiesInRange", static_cast<int>(foes.size()));
        tower.start();
        return tower;
    }

    Host host;
    std::vector<Foe> foes;
    std::vector<std::string> attacks;
    int target = -1;
};

namespace {

// The rows of the README's table: a number, the four inputs, the energy that it takes and the attack.
std::vector<Row> documentedRules() {
    const std::string readme = sourceFile("samples/tower-defense/README.md");
    std::istringstream lines(readme.substr(readme.find("\n| 1 |") + 1));
    std::vector<Row> rows;
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        std::istringstream cells(line.substr(1));
        Row& row = rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, '|');)
            row.emplace_back(trimmed(cell));
    }
    return rows;
}

std::string documentedAttack(const std::vector<Row>& rules, const Row& inputs, int energy, bool hasSkill) {
    const auto fits = [](const std::string& input, const std::string& cell) { return cell == "any" || cell == input; };
    for (const Row& rule : rules) {
        if (std::equal(inputs.begin(), inputs.end(), rule.begin() + 1, fits) && energy >= std::stoi(rule.at(5)) &&
            (hasSkill || rule.at(6) != "Skill"))
            return rule.at(6);
    }
    return "none";
}

// Both edges of each band.
constexpr std::array<std::pair<double, const char*>, 6> healths{
    {{1, "weak"}, {33, "weak"}, {34, "moderate"}, {66, "moderate"}, {67, "strong"}, {100, "strong"}}};
constexpr std::array<std::pair<double, const char*>, 4> distances{
    {{0, "near"}, {5, "near"}, {5.1, "far"}, {10, "far"}}};

std::vector<std::pair<Foe, Row>> everyFoe() {
    std::vector<std::pair<Foe, Row>> all;
    for (const auto& [health, band] : healths) {
        for (const auto& [distance, reach] : distances) {
            for (const char* strength : {"weak", "moderate", "strong"})
                all.push_back({{distance, health, strength}, {band, reach, strength}});
        }
    }
    return all;
}

} // namespace

TEST_F(HierarchicalTower, EveryCombinationOfTheFourInputsGivesTheDocumentedAttack) {
    const std::vector<Row> rules = documentedRules();
    std::set<Row> combinations;
    for (const auto& [foe, words] : everyFoe()) {
        foes = {foe};
        for (const auto& [health, band] : healths) {
            const Row inputs{band, words[0], words[1], words[2]};
            combinations.insert(inputs);
            for (const auto& [energy, hasSkill] :
                 {std::pair{100, true}, {50, true}, {49, true}, {20, true}, {19, true}, {100, false}}) {
                engage(health, energy, hasSkill);
                ASSERT_EQ(attacks, Row{documentedAttack(rules, inputs, energy, hasSkill)})
                    << testing::PrintToString(inputs) << " with energy " << energy;
            }
        }
    }
    EXPECT_EQ(combinations.size(), 54U);
}

TEST_F(HierarchicalTower, DangerRisesWithNearnessWoundsAndClass) {
    for (const Foe& worse : {Foe{4, 90, "weak"}, Foe{5, 80, "weak"}, Foe{9, 100, "moderate"}}) {
        foes = {{5, 90, "weak"}, worse, {5, 90, "weak"}};
        engage(100);
        EXPECT_EQ(target, 1);
    }
}

TEST_F(HierarchicalTower, SpecialAttacksCostEnergyAndTime) {
    const VariableId energy = *host.program().findVariable("energy");
    foes = {{1, 100, "strong"}};
    Instance tower = engage(100);
    EXPECT_EQ(tower.get(energy), Value(80));
    tower.update(1.79);
    EXPECT_EQ(attacks, Row{"Strong"});
    tower.update(0.01);
    EXPECT_EQ(attacks, (Row{"Strong", "Strong"}));

    foes = {{9, 100, "weak"}};
    tower = engage(100);
    EXPECT_EQ(tower.get(energy), Value(50));
    tower.update(1.8);
    EXPECT_EQ(attacks, (Row{"Skill", "Skill", "Normal"}));
}

} // namespace stateyard::test
