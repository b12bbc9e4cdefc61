// Compares names as a reader does: "é" as one character is the same as "e" and an accent, which a Mac may type.
// A game links no library for this, so the few rules of Unicode that it takes are here.
#pragma once

#include <algorithm>
#include <compare>
#include <functional>
#include <string_view>

namespace stateyard::vm {

constexpr char32_t replacementCharacter = 0xFFFD;

// Takes one character off the front of UTF-8 text. A byte that is no part of one gives U+FFFD.
char32_t takeCharacter(std::string_view& text);

inline bool isAscii(std::string_view text) {
    return std::ranges::none_of(text, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; });
}

// By Unicode's canonical equivalence. It does not allocate.
std::weak_ordering compareNames(std::string_view one, std::string_view other);

inline bool isSameName(std::string_view one, std::string_view other) {
    return one == other || (!isAscii(one) && std::is_eq(compareNames(one, other)));
}

struct NameOrder {
    using is_transparent = void;

    bool operator()(std::string_view one, std::string_view other) const { return std::is_lt(compareNames(one, other)); }
};

// The item with exactly these bytes for a name, or else the first with the same name.
template <typename Items, typename NameOf = std::identity>
auto findByName(const Items& items, std::string_view name, NameOf nameOf = {}) {
    const auto exact = std::ranges::find(items, name, nameOf);
    if (exact != std::ranges::end(items) || isAscii(name))
        return exact;
    return std::ranges::find_if(
        items, [name](std::string_view own) { return std::is_eq(compareNames(own, name)); }, nameOf);
}

} // namespace stateyard::vm
