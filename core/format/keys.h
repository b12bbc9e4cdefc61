// The keys of each kind of object in a machine file, and how kinds of state are spelled.
#pragma once

#include "core/model/machine.h"

#include <array>
#include <span>

namespace stateyard::format {

constexpr int formatVersion = 1;

// A machine has it while a merge is not finished. It is an error, like a key that is not known.
constexpr std::string_view conflictsKey = "conflicts";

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
