// Turns what happens in a run into text for the log, tooltips and messages.
#pragma once

#include "editor/run/breakpoint_matcher.h"
#include "editor/run/machine_version.h"

#include <QString>

namespace stateyard::run {

struct LogLine {
    enum class Kind : std::uint8_t { Input, Transition, Output, Ignored, Failure };

    Kind kind = Kind::Output;
    QString text;
    std::optional<PlaceInUse> place{};
};

LogLine logLineFor(const MachineVersion& version, const simulate::Recording& recording,
                   const simulate::RunEvent& runEvent);

// "Shut → Open   ·   push [powered]"
std::string describeTransition(const MachineVersion& version, TransitionId transition);
std::string describeHit(const MachineVersion& version, const BreakpointMatcher::Hit& hit);
std::string describeFalseGuard(const MachineVersion& version, const simulate::FalseGuard& guard);
std::string whyIgnored(const MachineVersion& version, const std::string& event,
                       const simulate::RunEvent::Ignored& ignored);

// "2.4 s", "3:05 min"
QString countdownText(std::chrono::nanoseconds left);
// "12.34 s"
QString clockText(std::chrono::nanoseconds time);

} // namespace stateyard::run
