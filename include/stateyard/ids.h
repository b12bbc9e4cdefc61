// Numbers for the parts of one Program. Look a name up once and keep the id: all but a transition's outlast a reload.
#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility> // has <compare>, which Qt's moc cannot read as a first header

namespace stateyard {

// One that a loaded program gave out also tells which numbering it is from, so that another program can refuse it.
template <typename Part>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::uint32_t index, std::uint32_t numbering = 0) : index_(index), numbering_(numbering) {}

    template <typename Whole>
        requires std::is_integral_v<Whole>
    constexpr explicit operator Whole() const {
        return static_cast<Whole>(index_);
    }
    // Zero if it was made from a bare number.
    constexpr std::uint32_t numbering() const { return numbering_; }

    constexpr bool operator==(Id other) const { return index_ == other.index_; }
    constexpr std::strong_ordering operator<=>(Id other) const { return index_ <=> other.index_; }

private:
    std::uint32_t index_ = 0;
    std::uint32_t numbering_ = 0;
};

// The machine itself is state 0.
using StateId = Id<struct StateIdTag>;
using EventId = Id<struct EventIdTag>;
using VariableId = Id<struct VariableIdTag>;
using FunctionId = Id<struct FunctionIdTag>;
enum class TransitionId : std::uint32_t {};

template <typename Part>
constexpr std::uint32_t indexOf(Id<Part> id) {
    return static_cast<std::uint32_t>(id);
}

template <typename Enum>
    requires std::is_enum_v<Enum>
constexpr std::uint32_t indexOf(Enum value) {
    return static_cast<std::uint32_t>(value);
}

} // namespace stateyard

template <typename Part>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): std::hash is meant to be specialised.
struct std::hash<stateyard::Id<Part>> {
    std::size_t operator()(stateyard::Id<Part> id) const noexcept { return stateyard::indexOf(id); }
};
