// Copies the inputs of an instance in a running game into a recording.
#pragma once

#include "editor/run/stop_detector.h"

#include <QString>

namespace stateyard::run {

class LiveSource {
public:
    virtual ~LiveSource() = default;
    virtual std::optional<simulate::Command> next(const simulate::Simulation& simulation) = 0;
    // It comes back through `next` once the game has carried it out.
    virtual void send(const simulate::Command& command) = 0;
    virtual void setPaused(bool isPaused) = 0;
    virtual QString name() const = 0;
    // The game has gone, or the instance from it.
    virtual bool isDisconnected() const = 0;
    // The run no longer follows the game.
    virtual void detach() = 0;
};

struct LiveFollower {
    // While it is off, what the game plays waits in the source.
    enum class Mode : std::uint8_t { Off, On, UntilTransition };

    // False if there was nothing to add.
    bool catchUp(simulate::Recording& recording, StopDetector& detector) const;

    LiveSource* source = nullptr;
    Mode mode = Mode::Off;
};

} // namespace stateyard::run
