// What happens in a run, in the designer's words.
#pragma once

#include "editor/run/sentry.h"
#include "editor/run/version.h"

#include <QString>

namespace stateyard {

struct LogLine {
    enum class Kind : std::uint8_t { Input, Transition, Output, Ignored, Failure };

    Kind kind = Kind::Output;
    QString text;
    std::optional<Place> place{};
};

LogLine narrate(const Version& version, const Recording& recording, const RunEvent& runEvent);

// "Shut → Open   ·   push [powered]"
std::string describeTransition(const Version& version, TransitionId transition);
std::string describeHit(const Version& version, const Sentry::Hit& hit);
std::string describeFalseGuard(const Version& version, const FalseGuard& guard);
std::string whyIgnored(const Version& version, const std::string& event, const RunEvent::Ignored& ignored);

// "2.4 s", "3:05 min"
QString countdownText(std::chrono::nanoseconds left);
// "12.34 s"
QString clockText(std::chrono::nanoseconds time);

} // namespace stateyard
