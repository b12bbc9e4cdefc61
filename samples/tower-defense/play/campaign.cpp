#include "samples/tower-defense/play/campaign.h"

namespace stateyard::towers {

Campaign::Campaign(GameData game) : game_(std::move(game)) {
    beginWave();
}

void Campaign::beginWave() {
    constexpr int towers = 2;
    ++wave_;
    sinceEnd_ = {};
    battle_.emplace(*game_.machines, game_.statistics, Matchup{0, towers},
                    Wave{std::min(9 + 3 * wave_, maxTroops), static_cast<std::uint32_t>(wave_)}, Tactics{});
    battle_->start();
    for (std::size_t unit = 0; unit < battle_->unitCount(); ++unit) {
        link_.add(unit < towers ? "Tower " + std::to_string(unit + 1) : "Troop " + std::to_string(unit - towers + 1),
                  battle_->instance(unit));
    }
}

void Campaign::playFrame() {
    // An event from the editor can make a tower shoot.
    battle_->withApiBound([this] { isPaused_ = !link_.poll(); });
    if (isPaused_)
        return;
    battle_->step();
    if (battle_->result() != Battle::Result::Undecided)
        sinceEnd_ += timeStep;
    if (sinceEnd_ < std::chrono::seconds(3))
        return;
    if (battle_->result() != Battle::Result::Withstood)
        wave_ = 0;
    beginWave();
}

} // namespace stateyard::towers
