// The kinds of thing that the checks report.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <string_view>

namespace stateyard {

enum class Concern : std::uint8_t {
    // From the diagram's structure.
    NoWayIn,
    NoWayOut,
    Shadowed,
    EventlessCycle,
    NoFallback,
    UnheardEvent,
    Unused,
    ForeignCode,
    // From exploring.
    UnreachableState,
    DeadTransition,
    PossibleSoftLock,
    // Errors, of which only the first can be silenced.
    DeadEnd,
    SoftLock,
    Invariant,
    RuntimeError,
    EndlessLoop,
};
using Concerns = std::set<Concern>;

constexpr std::array<std::string_view, 16> concernNames{
    "no-way-in", "no-way-out",   "shadowed",          "eventless-cycle", "no-fallback",        "unheard-event",
    "unused",    "foreign-code", "unreachable-state", "dead-transition", "possible-soft-lock", "dead-end",
    "soft-lock", "invariant",    "runtime-error",     "endless-loop"};
constexpr auto silenceableNames = std::span(concernNames).first(static_cast<std::size_t>(Concern::DeadEnd) + 1);

constexpr std::string_view nameOf(Concern concern) {
    return concernNames[static_cast<std::size_t>(concern)];
}

constexpr bool messageNamesItsPlace(Concern concern) {
    return concern >= Concern::Invariant;
}

constexpr bool canBeSilenced(Concern concern) {
    return concern <= Concern::DeadEnd;
}

} // namespace stateyard
