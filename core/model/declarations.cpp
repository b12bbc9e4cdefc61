#include "core/model/declarations.h"

#include "core/support/overloaded.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace stateyard::inline model {
namespace {

// In the order of TypeKind.
constexpr std::array<std::string_view, 4> builtInTypes{"bool", "int", "float", "string"};

} // namespace

TypeName TypeName::parse(std::string_view text) {
    for (std::size_t kind = 0; kind < builtInTypes.size(); ++kind) {
        if (text == builtInTypes[kind])
            return {static_cast<TypeKind>(kind)};
    }
    return {TypeKind::Enum, std::string(text)};
}

std::string TypeName::text() const {
    return kind == TypeKind::Enum ? enumeration : std::string(builtInTypes[static_cast<std::size_t>(kind)]);
}

Value valueOf(const Literal& literal) {
    using Limits = std::numeric_limits<std::int32_t>;
    const auto number = [](double real) {
        const bool whole = real == std::floor(real) && real >= Limits::min() && real <= Limits::max();
        return whole ? Value(static_cast<std::int32_t>(real)) : Value(real);
    };
    return std::visit(
        Overloaded{number, [](bool flag) { return Value(flag); }, [](const std::string& text) { return Value(text); }},
        literal);
}

Literal literalOf(Value value) {
    if (value.kind() == TypeKind::Bool)
        return value.asBool();
    if (value.kind() == TypeKind::Int || value.kind() == TypeKind::Float)
        return value.asFloat();
    return std::string(value.asText());
}

Literal startOf(const Variable& variable, const Declarations& declarations) {
    if (variable.initial)
        return *variable.initial;
    if (variable.type.isNumber() && variable.min > 0.0)
        return *variable.min;
    if (variable.type.isNumber() && variable.max.value_or(0) < 0)
        return *variable.max;
    return defaultOf(variable.type, declarations);
}

Literal defaultOf(const TypeName& type, const Declarations& declarations) {
    if (type.kind == TypeKind::Bool)
        return false;
    if (type.isNumber())
        return 0.0;
    const auto found = std::ranges::find(declarations.enums, type.enumeration, &Enumeration::name);
    return found == declarations.enums.end() || found->values.empty() ? std::string() : found->values.front();
}

} // namespace stateyard::inline model
