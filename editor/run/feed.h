// Gives a run the inputs of an instance in a running game.
#pragma once

#include "core/simulate/simulation.h"

#include <QString>

namespace stateyard {

class Feed {
public:
    virtual ~Feed() = default;
    virtual std::optional<Command> next(const Simulation& simulation) = 0;
    // It comes back through `next` once the game has carried it out.
    virtual void give(const Command& command) = 0;
    virtual void setPaused(bool isPaused) = 0;
    virtual QString name() const = 0;
    // The game has gone, or the instance from it.
    virtual bool isCut() const = 0;
    // The run no longer follows the game.
    virtual void leave() = 0;
};

} // namespace stateyard
