// Three-way merges of single values and of lists.
#pragma once

#include "core/model/machine.h"

#include <set>

namespace stateyard::compare {

enum class Side : std::uint8_t { Ours, Theirs };

// Which side wins where both cannot.
struct Preference {
    Side side = Side::Ours;
    bool wasNeeded = false;

    template <typename Value>
    Value choose(const Value& ours, const Value& theirs) {
        wasNeeded = true;
        return side == Side::Ours ? ours : theirs;
    }
};

// For a value that both sides changed, each in another way.
template <typename Value>
Value mergeChanged(const Value& /*base*/, const Value& ours, const Value& theirs, Preference& preference) {
    return preference.choose(ours, theirs);
}
// These are merged in pieces: by line, by item or by name.
std::string mergeChanged(const std::string& base, const std::string& ours, const std::string& theirs,
                         Preference& preference);
std::optional<std::string> mergeChanged(const std::optional<std::string>& base, const std::optional<std::string>& ours,
                                        const std::optional<std::string>& theirs, Preference& preference);
std::optional<Use> mergeChanged(const std::optional<Use>& base, const std::optional<Use>& ours,
                                const std::optional<Use>& theirs, Preference& preference);
std::optional<Box> mergeChanged(const std::optional<Box>& base, const std::optional<Box>& ours,
                                const std::optional<Box>& theirs, Preference& preference);
std::vector<std::string> mergeChanged(const std::vector<std::string>& base, const std::vector<std::string>& ours,
                                      const std::vector<std::string>& theirs, Preference& preference);
std::vector<Field> mergeChanged(const std::vector<Field>& base, const std::vector<Field>& ours,
                                const std::vector<Field>& theirs, Preference& preference);
std::vector<InitialItem> mergeChanged(const std::vector<InitialItem>& base, const std::vector<InitialItem>& ours,
                                      const std::vector<InitialItem>& theirs, Preference& preference);
ExtraKeys mergeChanged(const ExtraKeys& base, const ExtraKeys& ours, const ExtraKeys& theirs, Preference& preference);
LintRules mergeChanged(const LintRules& base, const LintRules& ours, const LintRules& theirs, Preference& preference);

template <typename Value>
Value mergeValue(const Value& base, const Value& ours, const Value& theirs, Preference& preference) {
    if (ours == theirs || theirs == base)
        return ours;
    return ours == base ? theirs : mergeChanged(base, ours, theirs, preference);
}

// Those of `list` that `other` has too.
template <typename Key>
std::vector<Key> alsoIn(std::vector<Key> list, const std::vector<Key>& other) {
    const std::set<Key> known(other.begin(), other.end());
    std::erase_if(list, [&](const Key& key) { return !known.contains(key); });
    return list;
}

// `list`, with each key that only `other` has after the key that it follows there.
template <typename Key>
std::vector<Key> withKeysOf(const std::vector<Key>& other, const std::vector<Key>& list) {
    const std::set<Key> known(list.begin(), list.end());
    std::vector<Key> waiting;
    std::map<Key, std::vector<Key>> followers;
    for (std::vector<Key>* next = &waiting; const Key& key : other) {
        if (known.contains(key))
            next = &followers[key];
        else
            next->push_back(key);
    }
    std::vector<Key> all;
    for (const Key& key : list) {
        if (const auto found = followers.find(key); found != followers.end()) {
            all.insert(all.end(), waiting.begin(), waiting.end());
            waiting = found->second;
        }
        all.push_back(key);
    }
    all.insert(all.end(), waiting.begin(), waiting.end());
    return all;
}

// Every key of either side.
template <typename Key>
std::vector<Key> mergeOrder(const std::vector<Key>& base, const std::vector<Key>& ours, const std::vector<Key>& theirs,
                            Preference& preference) {
    const std::vector<Key> ourOrder = alsoIn(ours, theirs);
    const std::vector<Key> theirOrder = alsoIn(theirs, ours);
    const std::vector<Key> oldOrder = alsoIn(base, ourOrder);
    const bool oursMoved = alsoIn(ourOrder, base) != oldOrder;
    const bool theirsMoved = alsoIn(theirOrder, base) != oldOrder;
    const bool followsTheirs =
        ourOrder != theirOrder && (oursMoved == theirsMoved ? preference.choose(false, true) : theirsMoved);
    return followsTheirs ? withKeysOf(ours, theirs) : withKeysOf(theirs, ours);
}

} // namespace stateyard::compare
