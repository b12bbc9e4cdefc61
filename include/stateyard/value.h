// The values that pass between a game and a machine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace stateyard {

enum class TypeKind : std::uint8_t { Bool, Int, Float, String, Enum };

// Borrows its text. A machine copies what it keeps, and accepts an enum's value by name or by position.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(bool flag) : kind_(TypeKind::Bool), number_(flag ? 1 : 0) {}
    constexpr Value(std::int32_t number) : number_(number) {}
    constexpr Value(double number) : kind_(TypeKind::Float), number_(number) {}
    constexpr Value(std::string_view text) : kind_(TypeKind::String), text_(text) {}
    constexpr Value(const char* text) : Value(std::string_view(text)) {}
    Value(const std::string& text) : Value(std::string_view(text)) {}

    Value(const void*) = delete;

    // One that no int can hold counts as a float.
    template <typename Whole>
        requires(std::is_integral_v<Whole> && sizeof(Whole) >= sizeof(std::int32_t))
    constexpr Value(Whole number)
        : kind_(std::in_range<std::int32_t>(+number) ? TypeKind::Int : TypeKind::Float),
          number_(static_cast<double>(number)) {}

    template <typename GameEnum>
        requires std::is_enum_v<GameEnum>
    constexpr Value(GameEnum value) : Value(static_cast<std::int32_t>(value)) {}

    static constexpr Value enumerator(std::int32_t position, std::string_view name) {
        Value value(name);
        value.kind_ = TypeKind::Enum;
        value.number_ = position;
        return value;
    }

    constexpr TypeKind kind() const { return kind_; }
    constexpr bool asBool() const { return number_ != 0; }
    // An int, or the position of an enum's value.
    constexpr std::int32_t asInt() const { return static_cast<std::int32_t>(number_); }
    constexpr double asFloat() const { return number_; }
    // A string, or the name of an enum's value.
    constexpr std::string_view asText() const { return text_; }

    bool operator==(const Value&) const = default;

private:
    TypeKind kind_ = TypeKind::Int;
    double number_ = 0;
    std::string_view text_;
};

// As `log` would write it.
std::string toText(Value value);

} // namespace stateyard
