// How values lie in words, and how they pass between words, registers and the game.
#pragma once

#include "runtime/vm/tables.h"

#include <cstring>

namespace stateyard::vm {

// A value in a register. The instruction that reads it knows which member is meant.
union Slot {
    std::int64_t integer;
    double real;
    const Word* string;
};

template <typename Wide>
Wide loadWide(const Word* at) {
    Wide value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

template <typename Wide>
void storeWide(Word* at, Wide value) {
    std::memcpy(at, &value, sizeof value);
}

// A string is its length, then its bytes, then zeros: equal strings are equal words.
constexpr std::uint32_t stringWords(std::size_t bytes) {
    return 1 + static_cast<std::uint32_t>((bytes + sizeof(Word) - 1) / sizeof(Word));
}

inline std::string_view loadString(const Word* at) {
    return {reinterpret_cast<const char*>(at + 1), at[0]};
}

// False, and nothing written, if the text is longer than `capacity`.
bool storeString(Word* at, std::string_view text, std::size_t capacity);

std::uint32_t wordsFor(TypeKind kind, const Layout& layout);

inline Slot loadSlot(TypeKind kind, const Word* at) {
    if (kind == TypeKind::String)
        return {.string = at};
    if (kind == TypeKind::Float)
        return {.real = loadWide<double>(at)};
    return {.integer = static_cast<std::int32_t>(*at)};
}

Value toValue(const Tables& tables, ValueType type, Slot slot);

// The value must fit.
inline void storeSlot(const Layout& layout, TypeKind kind, Word* at, Slot slot) {
    if (kind == TypeKind::String)
        storeString(at, loadString(slot.string), layout.stringBytes);
    else if (kind == TypeKind::Float)
        storeWide(at, slot.real);
    else
        *at = slot.integer;
}

// Writes within the cell's limits, or writes nothing and gives the fault.
std::optional<Fault> storeValueAt(const Tables& tables, const Cell& cell, Word* at, Value value);

inline std::optional<Fault> storeValue(const Tables& tables, const Cell& cell, Word* base, Value value) {
    return storeValueAt(tables, cell, base + cell.offset, value);
}

// Zero or the nearest number allowed. The words must be zero already.
void storeDefault(const Cell& cell, Word* at);

// Of a value that is given by its name or by its position.
std::optional<std::int32_t> positionIn(const Enumeration& enumeration, Value value);

// The quick way to store a bool, an int or a float that is of the cell's type and within its limits. Otherwise false.
inline bool storeIfPlain(const Cell& cell, Word* base, TypeKind kind, double number) {
    const bool isWithin = number >= cell.min && number <= cell.max; // NaN is not
    if (kind != cell.plainKind || kind > TypeKind::Float || !isWithin)
        return false;
    if (kind == TypeKind::Float)
        storeWide(base + cell.offset, number);
    else
        base[cell.offset] = static_cast<std::int32_t>(number);
    return true;
}

// Makes `record` the given event, each field at zero or the nearest value that its limits allow.
void beginEvent(const Tables& tables, std::uint32_t event, Word* record);

} // namespace stateyard::vm
