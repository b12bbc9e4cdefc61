// The keys of each kind of object in a machine file, and how kinds of state are spelled.
#pragma once

#include "core/model/machine.h"

#include <array>
#include <span>

namespace stateyard::format {

constexpr int formatVersion = 1;

enum class ObjectKind : std::uint8_t {
    Machine,
    State,
    StateView,
    Transition,
    TransitionView,
    Wire,
    Variable,
    Event,
    Field,
    Function,
    Parameter,
    Stage,
    StageItem,
    Annotation,
    Foreign,
    Capacities
};

std::span<const std::string_view> keysOf(ObjectKind kind);

// "unknown key 'guard'; did you mean 'if'?"
std::string explainUnknownKey(ObjectKind kind, std::string_view key);

// In the order of StateKind. A plain state has no "kind".
constexpr std::array<std::string_view, 6> stateKindNames{"", "parallel", "final", "history", "deepHistory", "choice"};

} // namespace stateyard::format
