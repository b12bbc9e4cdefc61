// The same wave against flat towers and against hierarchical ones, as one world for the simulator.
#pragma once

#include "core/simulate/world.h"
#include "samples/tower-defense/world/game.h"

namespace stateyard::towers {

class BattlePair final : public World {
public:
    enum class Side : std::uint8_t { Hierarchical, Flat };
    static constexpr std::array sides{Side::Hierarchical, Side::Flat};

    BattlePair(Game game, Matchup matchup, Wave wave, bool maySilence);
    // Its battles point at its game.
    BattlePair(const BattlePair&) = delete;
    BattlePair& operator=(const BattlePair&) = delete;

    const Battle& battle(Side side) const { return battles_[indexOf(side)]; }
    // Each side's units are numbered together: its towers, then its troops.
    UnitId firstUnit(Side side) const { return UnitId{indexOf(side) * unitsASide()}; }

    std::vector<Host*> hosts() override;
    std::uint32_t unitCount() const override { return 2 * unitsASide(); }
    const Instance& instance(UnitId unit) const override;
    std::string name(UnitId unit) const override;
    void start() override;
    void update() override;
    bool isOver() const override;
    std::function<void()> remember() override;

private:
    std::uint32_t unitsASide() const { return static_cast<std::uint32_t>(battles_[0].unitCount()); }

    Game game_;
    std::array<Battle, sides.size()> battles_;
};

} // namespace stateyard::towers
