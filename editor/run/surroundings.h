// Gives a machine a world to run in.
#pragma once

#include "editor/run/sentry.h"

namespace stateyard {

class Playback;

class Surroundings {
public:
    virtual ~Surroundings() = default;
    // A world that has not started, with a unit that runs the program. Or none, and then the user has been told why.
    virtual WatchedUnit enter(const Playback& playback, const std::shared_ptr<const Program>& program,
                              bool repeatsARun) = 0;
    // For a unit that runs another tab's machine.
    virtual Sentry sentryFor(const Instance& instance) = 0;
};

} // namespace stateyard
