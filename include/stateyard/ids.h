// Numbers for the parts of one Program. Look a name up once and keep the id.
#pragma once

#include <cstdint>
#include <type_traits>

namespace stateyard {

// States are numbered in document order, and the machine itself is 0.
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
