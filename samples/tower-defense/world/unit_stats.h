// The numbers of the game, as statistics.json gives them.
#pragma once

#include "core/json/json.h"

#include <array>

namespace stateyard::towers {

struct TowerKind {
    std::string name;
    double damage = 0;
    double secondsAShot = 0;
    double range = 0;
    bool splash = false;
    double health = 0;
    bool skill = false;
};

enum class TroopClass : std::uint8_t { Weak, Moderate, Strong };
constexpr std::array<std::string_view, 3> classNames{"weak", "moderate", "strong"};

struct TroopKind {
    std::string name;
    TroopClass strength = TroopClass::Weak;
    double damage = 0;
    double armour = 0;
    double health = 0;
    double attacksASecond = 0;
    double speed = 0;
    double range = 0;
};

// What a point of armour stops: a point of each hit, a twentieth of it, or nothing.
enum class ArmourRule : std::uint8_t { Subtract, Share, Ignore };
constexpr std::array<std::string_view, 3> armourRuleNames{"subtract", "share", "ignore"};

// Whether the gap between two troops is a time, or a distance, so that fast ones come in a rush.
enum class GapUnit : std::uint8_t { Seconds, Distance };
constexpr std::array<std::string_view, 2> gapUnitNames{"seconds", "distance"};

// What the paper leaves out.
struct Assumptions {
    ArmourRule armourRule = ArmourRule::Subtract;
    double gap = 0;
    GapUnit gapUnit = GapUnit::Seconds;
    double splashRadius = 0;
    double spread = 0; // 0 for single file, 1 for the whole road
    double roadLength = 0;
    double towerSpacing = 0;
    double flightSeconds = 0;
    double trapRadius = 0;
    double trapSeconds = 0;
};

// What a wave of every kind of troop is called. No kind can have this name.
constexpr std::string_view mixedWave = "mixed";

struct UnitStats {
    std::vector<TowerKind> towers;
    std::vector<TroopKind> troops;
    Assumptions assumptions;
};

constexpr std::string_view statisticsFile = "statistics.json";

Expected<UnitStats, json::ReadError> readStatistics(std::string_view text);

} // namespace stateyard::towers
