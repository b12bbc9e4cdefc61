#include "app/capi/values.h"

namespace stateyard::capi {

const char* Scratch::terminated(std::string_view text) {
    auto* copy = static_cast<char*>(memory_.allocate(text.size() + 1, 1));
    copy[text.copy(copy, text.size())] = '\0';
    return copy;
}

std::int32_t typeCodeOf(TypeKind kind) {
    switch (kind) {
    case TypeKind::Bool: return STATEYARD_TYPE_BOOL;
    case TypeKind::Int: return STATEYARD_TYPE_INT;
    case TypeKind::Float: return STATEYARD_TYPE_FLOAT;
    case TypeKind::String: return STATEYARD_TYPE_STRING;
    case TypeKind::Enum: break;
    }
    return STATEYARD_TYPE_ENUM;
}

stateyard_value toC(Value value, const char* text) {
    if (value.kind() == TypeKind::Float)
        return {STATEYARD_TYPE_FLOAT, 0, value.asFloat(), nullptr};
    return {typeCodeOf(value.kind()), value.asInt(), 0, text};
}

std::optional<Value> fromC(const stateyard_value* value) {
    if (value == nullptr)
        return std::nullopt;
    switch (value->type) {
    case STATEYARD_TYPE_BOOL: return Value(value->integer != 0);
    case STATEYARD_TYPE_INT: return Value(value->integer);
    case STATEYARD_TYPE_FLOAT: return Value(value->real);
    case STATEYARD_TYPE_STRING: return value->text != nullptr ? std::optional(Value(value->text)) : std::nullopt;
    case STATEYARD_TYPE_ENUM: return value->text != nullptr ? Value(value->text) : Value(value->integer);
    default: return std::nullopt;
    }
}

std::optional<std::pmr::vector<Value>> fromC(const stateyard_value* values, std::int32_t count, Scratch& scratch) {
    if (count < 0 || (values == nullptr && count > 0))
        return std::nullopt;
    std::pmr::vector<Value> all(scratch.memory());
    all.reserve(count);
    for (std::int32_t position = 0; position < count; ++position) {
        const std::optional<Value> value = fromC(&values[position]);
        if (!value)
            return std::nullopt;
        all.push_back(*value);
    }
    return all;
}

} // namespace stateyard::capi
