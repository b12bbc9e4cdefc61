// Numbers for the parts of one Program. Look a name up once and keep the id: all but a transition's outlast a reload.
#pragma once

#include <cstdint>
#include <type_traits>

namespace stateyard {

// The machine itself is state 0.
enum class StateId : std::uint32_t {};
enum class TransitionId : std::uint32_t {};
enum class EventId : std::uint32_t {};
enum class VariableId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};

template <typename Id>
    requires std::is_enum_v<Id>
constexpr std::uint32_t indexOf(Id id) {
    return static_cast<std::uint32_t>(id);
}

} // namespace stateyard
