// Two things that the standard library of C++20 lacks for containers.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace stateyard::inline support {

// What `convert` makes of each item.
template <typename Result, typename Items, typename Convert>
std::vector<Result> mapTo(const Items& items, const Convert& convert) {
    std::vector<Result> results;
    results.reserve(std::size(items));
    for (const auto& item : items)
        results.push_back(std::invoke(convert, item));
    return results;
}

// A copy of the value under that key, if there is one.
template <typename Map, typename Key>
std::optional<typename Map::mapped_type> valueAt(const Map& map, const Key& key) {
    const auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional(found->second);
}

} // namespace stateyard::inline support
