// The game by itself: wave after wave, each a little larger, with the live link on.
#pragma once

#include "samples/tower-defense/world/game_data.h"
#include "stateyard/link.h"

namespace stateyard::towers {

class Campaign {
public:
    explicit Campaign(GameData game);

    // One `timeStep`, unless the editor has paused the game.
    void playFrame();

    const Battle& battle() const { return *battle_; }
    int wave() const { return wave_; }
    bool isPaused() const { return isPaused_; }
    const std::string& linkProblem() const { return link_.problem(); }

private:
    void beginWave();

    GameData game_;
    Link link_{"Tower defense"};
    std::optional<Battle> battle_;
    int wave_ = 0;
    Time sinceEnd_{};
    bool isPaused_ = false;
};

} // namespace stateyard::towers
