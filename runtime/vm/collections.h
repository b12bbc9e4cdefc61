// How sets, tables and lists lie in words. A list is its length and then its items. The words after its last item are
// zero, so equal collections are equal words. `own` points at a collection's first word.
#pragma once

#include "runtime/vm/storage.h"

namespace stateyard::vm {

// From the collection's first word.
inline std::uint32_t offsetOfItem(const Layout& layout, const Cell& cell, std::uint32_t position) {
    return (cell.collection == Collection::List ? 1 : 0) + position * wordsFor(cell.type.kind, layout);
}

// Of any variable.
inline std::uint32_t wordsFor(const Cell& cell, const Layout& layout) {
    return offsetOfItem(layout, cell, cell.isCollection() ? cell.capacity : 1);
}

// A list's length. A set or a table uses every position.
inline std::uint32_t positionsInUse(const Cell& cell, const Word* own) {
    return cell.collection == Collection::List ? own[0] : cell.capacity;
}

// Of a set, whether it has the enum's value at that position.
Value valueAtPosition(const Tables& tables, const Cell& cell, const Word* own, std::uint32_t position);

// The items of a set are its members, in the enum's order.
std::uint32_t countItems(const Cell& cell, const Word* own);
Value itemAt(const Tables& tables, const Cell& cell, const Word* own, std::uint32_t number);

// The position for an enum's value or a list's index, which must be below `end`. Otherwise it sets the fault.
std::uint32_t positionOfKey(const Tables& tables, const Cell& cell, Value key, std::uint32_t end,
                            std::optional<Fault>& fault);

// Writes one position, or adds one at the end of a list. After a fault nothing has changed.
std::optional<Fault> storeAtKey(const Tables& tables, const Cell& cell, Word* own, Value key, Value value);

// Replaces all the items. After a fault the words are half written.
std::optional<Fault> storeItems(const Tables& tables, const Cell& cell, Word* own, std::span<const Value> items);

// A list gets new items at their default value, or loses its last.
void resizeList(const Layout& layout, const Cell& cell, Word* own, std::uint32_t length);

} // namespace stateyard::vm
