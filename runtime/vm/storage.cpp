#include "runtime/vm/storage.h"

#include "runtime/vm/unicode.h"

#include <algorithm>
#include <cmath>

namespace stateyard::vm {
namespace {

std::optional<Fault> storeNumber(const Cell& cell, Word* at, double number) {
    if (number < cell.min || number > cell.max) {
        if (!cell.clamp)
            return Fault{
                .kind = FaultKind::OutOfRange, .subject = cell.name, .value = number, .min = cell.min, .max = cell.max};
        number = std::clamp(number, cell.min, cell.max);
    }
    if (cell.type.kind == TypeKind::Float)
        storeWide(at, number);
    else
        *at = static_cast<Word>(static_cast<std::int32_t>(number));
    return std::nullopt;
}

std::optional<Fault> storeText(const Tables& tables, const Cell& cell, Word* at, std::string_view text) {
    if (storeString(at, text, tables.layout.stringBytes))
        return std::nullopt;
    return Fault{.kind = FaultKind::StringTooLong, .subject = cell.name};
}

} // namespace

std::optional<std::int32_t> positionIn(const Enumeration& enumeration, Value value) {
    const auto& names = enumeration.values;
    std::ptrdiff_t position = -1;
    if (value.kind() == TypeKind::Int)
        position = value.asInt();
    else if (value.kind() == TypeKind::String || value.kind() == TypeKind::Enum)
        position = findByName(names, value.asText()) - names.begin();
    if (position < 0 || position >= std::ssize(names))
        return std::nullopt;
    return static_cast<std::int32_t>(position);
}

bool storeString(Word* at, std::string_view text, std::size_t capacity) {
    if (text.size() > capacity)
        return false;
    char* bytes = reinterpret_cast<char*>(at + 1);
    // The text may be this very cell's.
    std::char_traits<char>::move(bytes, text.data(), text.size());
    std::fill(bytes + text.size(), reinterpret_cast<char*>(at + stringWords(capacity)), '\0');
    at[0] = static_cast<Word>(text.size());
    return true;
}

std::uint32_t wordsFor(TypeKind kind, const Layout& layout) {
    if (kind == TypeKind::String)
        return stringWords(layout.stringBytes);
    return kind == TypeKind::Float ? 2 : 1;
}

Value toValue(const Tables& tables, ValueType type, Slot slot) {
    switch (type.kind) {
    case TypeKind::Bool: return slot.integer != 0;
    case TypeKind::Int: return static_cast<std::int32_t>(slot.integer);
    case TypeKind::Float: return slot.real;
    case TypeKind::String: return loadString(slot.string);
    case TypeKind::Enum: break;
    }
    return Value::enumerator(slot.integer, tables.enumerations[type.enumeration].values[slot.integer]);
}

std::optional<Fault> storeValueAt(const Tables& tables, const Cell& cell, Word* at, Value value) {
    const TypeKind given = value.kind();
    switch (cell.type.kind) {
    case TypeKind::Bool:
    case TypeKind::Int:
        if (given == cell.type.kind)
            return storeNumber(cell, at, value.asFloat());
        break;
    case TypeKind::Float:
        if ((given == TypeKind::Float || given == TypeKind::Int) && std::isfinite(value.asFloat()))
            return storeNumber(cell, at, value.asFloat());
        break;
    case TypeKind::String:
        if (given == TypeKind::String || given == TypeKind::Enum)
            return storeText(tables, cell, at, value.asText());
        break;
    case TypeKind::Enum:
        if (const auto position = positionIn(tables.enumerations[cell.type.enumeration], value))
            return storeNumber(cell, at, *position);
        break;
    }
    Fault fault{.kind = FaultKind::WrongValue, .subject = cell.name, .wanted = cell.type.kind};
    if (fault.wanted == TypeKind::Enum)
        fault.choices = tables.enumerations[cell.type.enumeration].values;
    return fault;
}

void storeDefault(const Cell& cell, Word* at) {
    if (cell.min > 0 || cell.max < 0)
        storeNumber(cell, at, std::clamp(0.0, cell.min, cell.max));
}

void beginEvent(const Tables& tables, std::uint32_t event, Word* record) {
    std::fill_n(record, tables.layout.eventWords, Word{0});
    record[0] = event;
    for (const Cell& field : tables.events[event].fields)
        storeDefault(field, record + field.offset);
}

} // namespace stateyard::vm
