// The names that an export writes and an import knows again, and the spelling of names on either side.
#pragma once

#include "core/exchange/xstate/json_tree.h"

#include <array>

namespace stateyard::exchange::xstate {

constexpr std::string_view ownKey = "stateyard";
constexpr std::string_view updateEvent = "stateyard.update";
// A guard, or the start of one, that keeps `*` from matching timers and updates.
constexpr std::string_view eventTest = "stateyard.isEvent";
// The guard of a weighted transition. Its params hold its own weight and those after it. The first that is enabled
// makes the draw, and a transition that stands before the drawn one gives way with the second guard.
constexpr std::string_view drawGuard = "stateyard.isDrawn";
constexpr std::string_view noDrawTest = "stateyard.nothingIsDrawn";
constexpr std::string_view repeatingPrefix = "every ";
constexpr std::string_view choiceTag = "stateyard.choice";
// Of a state that only leads on, in place of a deep `initial` or of a history default with an action.
constexpr std::string_view passageTag = "stateyard.passage";

// Actions that stand for nothing in the machine's code.
constexpr std::string_view enterAction = "stateyard.enter";
constexpr std::string_view leaveAction = "stateyard.leave";
constexpr std::string_view keepPeriodAction = "stateyard.keepPeriod";
constexpr std::string_view repeatAction = "stateyard.repeat";

// A delay that is too long for setTimeout is waited out in parts. This guard holds when a part of a timer has passed
// but not all of it, and this action starts the next part.
constexpr std::string_view timeLeftGuard = "stateyard.hasTimeLeft";
constexpr std::string_view nextPartAction = "stateyard.waitLonger";
// The event that ends a part of a delayed `send`, and the action that handles it.
constexpr std::string_view postponedEvent = "stateyard.postponed";

constexpr std::string_view afterPrefix = "xstate.after";
constexpr std::string_view doneStatePrefix = "xstate.done.state.";

// A member of `invoke`, and how the name of its event starts.
struct ActorOutcome {
    std::string_view key;
    std::string_view prefix;
    std::string_view prefixInVersion4;
};
constexpr std::array<ActorOutcome, 3> actorOutcomes{{
    {"onDone", "xstate.done.actor.", "done.invoke."},
    {"onError", "xstate.error.actor.", "error.platform."},
    {"onSnapshot", "xstate.snapshot.", "xstate.snapshot."},
}};

// The kinds of name that a config leaves to its implementations.
enum class ImplementationKind : std::uint8_t { Action, Guard, Delay };
constexpr std::string_view nameOf(ImplementationKind role) {
    return std::array<std::string_view, 3>{"action", "guard", "delay"}[static_cast<std::size_t>(role)];
}

// What something was in the imported file, kept under its "x-xstate" key.
ExtraKey originKey(std::string_view aspect, const Json& value);
std::optional<Json> originOf(const ExtraKeys& extra, std::string_view aspect);

// The name of an action or a guard, which is a string or has a `type`.
std::string typeOf(const Json& reference);

std::string contextKeyOf(const Variable& variable);
// What it starts as.
Json contextValueOf(const Variable& variable, const Declarations& declarations);
std::string fieldKeyOf(const std::string& field);

// Characters that a name cannot hold here are stored as their lookalikes, and go back out as they were.
std::string storedEventName(std::string name);
std::string originalEventName(std::string name);
std::string originalStateName(std::string name);

// A key that JavaScript moves ahead of the others.
bool isIndexKey(std::string_view key);

} // namespace stateyard::exchange::xstate
