// What code can call on a set, a table or a list.
#pragma once

#include "core/language/syntax.h"

#include <array>

namespace stateyard::language {

struct MethodInfo {
    enum Takes : std::uint8_t { Nothing, Item, Separator };
    enum Gives : std::uint8_t { NoValue, Bool, Int, Text, AnItem };

    std::string_view name;
    std::string_view meaning;
    Collection of; // None for all three
    Takes takes;
    Gives gives;
    bool writes;
    bool visitsEveryItem;
};

// By Method.
constexpr auto methods = std::to_array<MethodInfo>({
    {"has", "whether it is in the set", Collection::Set, MethodInfo::Item, MethodInfo::Bool, false, false},
    {"add", "puts it in the set", Collection::Set, MethodInfo::Item, MethodInfo::NoValue, true, false},
    {"delete", "takes it out of the set", Collection::Set, MethodInfo::Item, MethodInfo::NoValue, true, false},
    {"clear", "empties the set", Collection::Set, MethodInfo::Nothing, MethodInfo::NoValue, true, true},
    {"push", "adds an item at the end", Collection::List, MethodInfo::Item, MethodInfo::NoValue, true, false},
    {"pop", "takes the last item", Collection::List, MethodInfo::Nothing, MethodInfo::AnItem, true, false},
    {"shift", "takes the first item", Collection::List, MethodInfo::Nothing, MethodInfo::AnItem, true, true},
    {"includes", "whether it is in the list", Collection::List, MethodInfo::Item, MethodInfo::Bool, false, true},
    {"indexOf", "its first index, or -1", Collection::List, MethodInfo::Item, MethodInfo::Int, false, true},
    {"join", "the items as text", Collection::None, MethodInfo::Separator, MethodInfo::Text, false, true},
});

// Between the items, where a collection is used as text.
constexpr std::string_view usualSeparator = ", ";

// "size" or "length". A table has neither.
constexpr std::string_view sizeWordOf(Collection collection) {
    return collection == Collection::Set ? "size" : "length";
}

} // namespace stateyard::language
