// The kinds of warning and error that the checks report.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <string_view>

namespace stateyard::inline model {

enum class LintRule : std::uint8_t {
    // From the diagram's structure.
    NoWayIn,
    NoWayOut,
    Shadowed,
    EventlessCycle,
    NoFallback,
    UnhandledEvent,
    Unused,
    ForeignCode,
    // From exploring.
    UnreachableState,
    DeadTransition,
    PossibleSoftLock,
    // Errors, of which only the first can be silenced.
    DeadEnd,
    SoftLock,
    StrandedSave,
    Invariant,
    RuntimeError,
    EndlessLoop,
};
using LintRules = std::set<LintRule>;

constexpr std::array<std::string_view, 17> lintRuleNames{
    "no-way-in", "no-way-out",    "shadowed",          "eventless-cycle", "no-fallback",        "unheard-event",
    "unused",    "foreign-code",  "unreachable-state", "dead-transition", "possible-soft-lock", "dead-end",
    "soft-lock", "stranded-save", "invariant",         "runtime-error",   "endless-loop"};
constexpr auto silenceableNames = std::span(lintRuleNames).first(static_cast<std::size_t>(LintRule::DeadEnd) + 1);

constexpr std::string_view nameOf(LintRule rule) {
    return lintRuleNames[static_cast<std::size_t>(rule)];
}

constexpr bool messageNamesItsPlace(LintRule rule) {
    return rule >= LintRule::Invariant;
}

constexpr bool canBeSilenced(LintRule rule) {
    return rule <= LintRule::DeadEnd;
}

} // namespace stateyard::inline model
