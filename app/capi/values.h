// Between the C API's values and the runtime's.
#pragma once

#include "stateyard/stateyard_c.h"
#include "stateyard/value.h"

#include <array>
#include <memory_resource>
#include <optional>
#include <vector>

namespace stateyard::capi {

// Memory for the length of one call. It is on the stack, unless the call needs unusually much.
class Scratch {
public:
    std::pmr::memory_resource* memory() { return &memory_; }
    // A copy that ends with a zero.
    const char* terminated(std::string_view text);

private:
    std::array<std::byte, 2048> stack_;
    std::pmr::monotonic_buffer_resource memory_{stack_.data(), stack_.size(), std::pmr::new_delete_resource()};
};

std::int32_t typeCodeOf(TypeKind kind);

inline bool hasText(Value value) {
    return value.kind() == TypeKind::String || value.kind() == TypeKind::Enum;
}

// `text` is the value's own, ending with a zero, or null if it has none.
stateyard_value toC(Value value, const char* text);
// Nothing for a null pointer, an unknown type or missing text.
std::optional<Value> fromC(const stateyard_value* value);
std::optional<std::pmr::vector<Value>> fromC(const stateyard_value* values, std::int32_t count, Scratch& scratch);

} // namespace stateyard::capi
