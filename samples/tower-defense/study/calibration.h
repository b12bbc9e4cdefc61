// Tries settings of what the paper leaves out against its flat figures. No hierarchical tower fights here.
#pragma once

#include "samples/tower-defense/study/battle_runner.h"

namespace stateyard::towers {

struct FitCandidate {
    Assumptions assumptions;
    double error = 0; // the mean of |ours - published| / published
};

// Each combination of armour rule, gap between troops, splash radius and spread. The rest stays as given.
std::vector<Assumptions> settingsToTry(const Assumptions& given);

// The best first.
Expected<std::vector<FitCandidate>, std::string> fit(BattleRunner& runner, const UnitStats& statistics,
                                                     const std::vector<Assumptions>& settings);

} // namespace stateyard::towers
