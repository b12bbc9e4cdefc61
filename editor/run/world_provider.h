// The interface through which a playback gets a game's world to run in.
#pragma once

#include "editor/run/breakpoint_matcher.h"

namespace stateyard::run {

class Playback;

class WorldProvider {
public:
    virtual ~WorldProvider() = default;
    // A world that has not started, with a unit that runs the program. Or none, and then the user has been told why.
    virtual simulate::WatchedUnit createWorld(const Playback& playback, const std::shared_ptr<const Program>& program,
                                              bool repeatsARun) = 0;
    // For a unit that runs another tab's machine.
    virtual BreakpointMatcher matcherFor(const Instance& instance) = 0;
};

} // namespace stateyard::run
