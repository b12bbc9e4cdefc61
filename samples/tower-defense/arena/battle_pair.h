// The same wave against flat towers and against hierarchical ones, as one world for the simulator.
#pragma once

#include "core/simulate/world.h"
#include "samples/tower-defense/world/game_data.h"

namespace stateyard::towers {

class BattlePair final : public simulate::World {
public:
    enum class Side : std::uint8_t { Hierarchical, Flat };
    static constexpr std::array sides{Side::Hierarchical, Side::Flat};

    BattlePair(GameData game, Matchup matchup, Wave wave, bool maySilence);
    // Its battles point at its game.
    BattlePair(const BattlePair&) = delete;
    BattlePair& operator=(const BattlePair&) = delete;

    const Battle& battle(Side side) const { return battles_[indexOf(side)]; }
    // Each side's units are numbered together: its towers, then its troops.
    simulate::UnitId firstUnit(Side side) const { return simulate::UnitId{indexOf(side) * unitsASide()}; }

    std::vector<Host*> hosts() override;
    std::uint32_t unitCount() const override { return 2 * unitsASide(); }
    const Instance& instance(simulate::UnitId unit) const override;
    std::string name(simulate::UnitId unit) const override;
    void start() override;
    void update() override;
    bool isOver() const override;
    std::function<void()> remember() override;

private:
    std::uint32_t unitsASide() const { return static_cast<std::uint32_t>(battles_[0].unitCount()); }

    GameData game_;
    std::array<Battle, sides.size()> battles_;
};

} // namespace stateyard::towers
