// What an event can be called, and which events a pattern hears.
#pragma once

#include <string_view>

namespace stateyard::inline model {

inline bool isEventName(std::string_view name) {
    return !name.empty() && !name.ends_with('.') && name.find('*') == std::string_view::npos;
}

// As in SCXML, `hit.*` and `hit.` mean `hit`.
inline std::string_view familyOf(std::string_view pattern) {
    if (pattern.ends_with(".*"))
        pattern.remove_suffix(1);
    return pattern.ends_with('.') ? pattern.substr(0, pattern.size() - 1) : pattern;
}

// `hit` and `hit.fire` are in the family `hit`, and `hitch` is not.
inline bool isInFamily(std::string_view name, std::string_view family) {
    return name.starts_with(family) && (name.size() == family.size() || name[family.size()] == '.');
}

// Whether the pattern `wide` matches every event that `narrow` does.
inline bool matchesAllOf(std::string_view wide, std::string_view narrow) {
    return wide == "*" || (narrow != "*" && isInFamily(familyOf(narrow), familyOf(wide)));
}

} // namespace stateyard::inline model
