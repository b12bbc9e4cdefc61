#include "runtime/vm/collections.h"

#include <algorithm>
#include <utility>

namespace stateyard::vm {

Value valueAtPosition(const Tables& tables, const Cell& cell, const Word* own, std::uint32_t position) {
    return toValue(tables, cell.type, loadSlot(cell.type.kind, own + offsetOfItem(tables.layout, cell, position)));
}

std::uint32_t countItems(const Cell& cell, const Word* own) {
    if (cell.collection != Collection::Set)
        return positionsInUse(cell, own);
    return static_cast<std::uint32_t>(std::count(own, own + cell.capacity, Word{1}));
}

Value itemAt(const Tables& tables, const Cell& cell, const Word* own, std::uint32_t number) {
    if (cell.collection != Collection::Set)
        return valueAtPosition(tables, cell, own, number);
    std::uint32_t position = 0;
    while (own[position] == 0 || number-- > 0)
        ++position;
    return toValue(tables, {TypeKind::Enum, cell.keyEnum}, {.integer = position});
}

std::uint32_t positionOfKey(const Tables& tables, const Cell& cell, Value key, std::uint32_t end,
                            std::optional<Fault>& fault) {
    if (cell.collection == Collection::List) {
        if (key.kind() != TypeKind::Int || static_cast<std::uint32_t>(key.asInt()) >= end)
            fault = {.kind = FaultKind::BadIndex, .subject = cell.name};
        return fault ? 0 : key.asInt();
    }
    const Enumeration& keys = tables.enumerations[cell.keyEnum];
    const auto position = positionIn(keys, key);
    if (!position)
        fault = {.kind = FaultKind::WrongValue, .subject = cell.name, .wanted = TypeKind::Enum, .choices = keys.values};
    return position.value_or(0);
}

std::optional<Fault> storeAtKey(const Tables& tables, const Cell& cell, Word* own, Value key, Value value) {
    std::optional<Fault> fault;
    const std::uint32_t position = positionOfKey(tables, cell, key, positionsInUse(cell, own) + 1, fault);
    if (fault)
        return fault;
    if (position == cell.capacity)
        return Fault{.kind = FaultKind::ListFull, .subject = cell.name};
    fault = storeValueAt(tables, cell, own + offsetOfItem(tables.layout, cell, position), value);
    if (!fault && position == positionsInUse(cell, own))
        ++own[0];
    return fault;
}

std::optional<Fault> storeItems(const Tables& tables, const Cell& cell, Word* own, std::span<const Value> items) {
    std::fill_n(own, wordsFor(cell, tables.layout), Word{0});
    const bool isSet = cell.collection == Collection::Set;
    if (!isSet && items.size() > cell.capacity)
        return Fault{.kind = FaultKind::ListFull, .subject = cell.name};
    for (std::uint32_t position = 0; position < positionsInUse(cell, own); ++position)
        storeDefault(cell, own + offsetOfItem(tables.layout, cell, position));
    for (std::int32_t position = 0; const Value item : items) {
        if (auto fault =
                isSet ? storeAtKey(tables, cell, own, item, true) : storeAtKey(tables, cell, own, position++, item))
            return fault;
    }
    return std::nullopt;
}

void resizeList(const Layout& layout, const Cell& cell, Word* own, std::uint32_t length) {
    for (std::uint32_t position = std::exchange(own[0], length); position < length; ++position)
        storeDefault(cell, own + offsetOfItem(layout, cell, position));
    std::fill(own + offsetOfItem(layout, cell, length), own + wordsFor(cell, layout), Word{0});
}

} // namespace stateyard::vm
