#include "runtime/save/migrate_value.h"

#include "runtime/save/capture.h"
#include "runtime/vm/collections.h"

#include <algorithm>
#include <cmath>

namespace stateyard::save {
namespace {

// Nothing, if the cell is of a type that has no such value.
std::optional<Value> valueFor(const vm::Cell& cell, const NamedValue& saved) {
    const bool isNumber = saved.kind == TypeKind::Int || (saved.kind == TypeKind::Float && std::isfinite(saved.number));
    const double nearest = isNumber ? std::clamp(saved.number, cell.min, cell.max) : 0;
    if (cell.type.kind == TypeKind::Float)
        return isNumber ? std::optional<Value>(nearest) : std::nullopt;
    if (cell.type.kind == TypeKind::Int) {
        const bool isInt =
            isNumber && saved.number == std::floor(saved.number) && saved.number >= -0x1p31 && saved.number < 0x1p31;
        return isInt ? std::optional<Value>(static_cast<std::int32_t>(nearest)) : std::nullopt;
    }
    if (cell.type.kind == TypeKind::Bool)
        return saved.kind == TypeKind::Bool ? std::optional<Value>(saved.number != 0) : std::nullopt;
    return saved.kind >= TypeKind::String ? std::optional<Value>(saved.text) : std::nullopt;
}

std::string shown(const NamedValue& saved) {
    if (saved.kind >= TypeKind::String)
        return "'" + saved.text + "'";
    return saved.kind == TypeKind::Bool ? toText(saved.number != 0) : toText(saved.number);
}

struct ValuePlacer {
    // Gives whether the words now hold what was saved.
    bool fit(const NamedValue& saved, vm::Word* at) const {
        const std::optional<Value> value = valueFor(cell, saved);
        return value && !vm::storeValueAt(tables, cell, at, *value) &&
               (saved.kind >= TypeKind::String || value->asFloat() == saved.number);
    }

    void placeSingle(const NamedValue& saved, vm::Word* at, const std::string& what) const {
        if (!fit(saved, at))
            changes.push_back(
                what + " cannot be " + shown(saved) + " any more, and is " +
                shown(namedValueOf({}, vm::toValue(tables, cell.type, vm::loadSlot(cell.type.kind, at)))));
    }

    void noteLoss(const std::string& item) const { changes.push_back(subject + " cannot hold " + item + " any more"); }

    // A key that is new keeps its initial value in a table, and is no member of a set.
    void placeByKey(const NamedValue& saved, vm::Word* own) const {
        const bool isSet = cell.collection == Collection::Set;
        if (isSet)
            std::fill_n(own, cell.capacity, vm::Word{0});
        for (const NamedValue& item : saved.items) {
            const std::string& key = isSet ? item.text : item.name;
            const auto position = vm::positionIn(tables.enumerations[cell.keyEnum], key);
            if (!position)
                noteLoss("'" + key + "'");
            else if (isSet)
                own[*position] = 1;
            else
                placeSingle(item, own + vm::offsetOfItem(tables.layout, cell, *position),
                            "'" + key + "' in " + subject);
        }
    }

    // A number keeps its index. Any other item that no longer fits is dropped, so that it does not become another.
    void placeInList(const NamedValue& saved, vm::Word* own) const {
        vm::resizeList(tables.layout, cell, own, 0);
        for (const NamedValue& item : saved.items) {
            const std::uint32_t position = own[0];
            if (position == cell.capacity) {
                changes.push_back(subject + " has a capacity of " + std::to_string(position) +
                                  " now, so it lost its last items");
                return;
            }
            vm::resizeList(tables.layout, cell, own, position + 1);
            vm::Word* const at = own + vm::offsetOfItem(tables.layout, cell, position);
            if (cell.type.kind == TypeKind::Int || cell.type.kind == TypeKind::Float) {
                placeSingle(item, at, "an item of " + subject);
            } else if (!fit(item, at)) {
                vm::resizeList(tables.layout, cell, own, position);
                noteLoss(shown(item));
            }
        }
    }

    const vm::Tables& tables;
    const vm::Cell& cell;
    const std::string& subject;
    std::vector<std::string>& changes;
};

} // namespace

void placeValue(const vm::Tables& tables, const NamedValue& saved, const vm::Cell& cell, vm::Word* base,
                const std::string& subject, std::vector<std::string>& changes) {
    const ValuePlacer placer{tables, cell, subject, changes};
    if (saved.isUnchanged)
        return;
    if (saved.collection != cell.collection)
        changes.push_back(subject + " has another type now, so it has its initial value");
    else if (cell.collection == Collection::List)
        placer.placeInList(saved, base + cell.offset);
    else if (cell.isCollection())
        placer.placeByKey(saved, base + cell.offset);
    else
        placer.placeSingle(saved, base + cell.offset, subject);
}

} // namespace stateyard::save
