#include "core/model/declarations.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace stateyard::inline model {
namespace {

// In the order of TypeKind.
constexpr std::array<std::string_view, 4> builtInTypes{"bool", "int", "float", "string"};

TypeName parseSingle(std::string_view text) {
    for (std::size_t kind = 0; kind < builtInTypes.size(); ++kind) {
        if (text == builtInTypes[kind])
            return {static_cast<TypeKind>(kind)};
    }
    return {TypeKind::Enum, std::string(text)};
}

TypeName collectionOf(Collection collection, std::string_view items, std::string_view keys = {}) {
    TypeName type = parseSingle(trimmed(items));
    type.collection = collection;
    type.keyEnum = trimmed(keys);
    return type;
}

} // namespace

TypeName TypeName::parse(std::string_view text) {
    const std::string_view whole = trimmed(text);
    if (whole.ends_with("[]"))
        return collectionOf(Collection::List, whole.substr(0, whole.size() - 2));
    const std::size_t open = whole.find('<');
    if (open == std::string_view::npos || !whole.ends_with('>'))
        return parseSingle(text);
    const std::string_view head = trimmed(whole.substr(0, open));
    const std::string_view inside = whole.substr(open + 1, whole.size() - open - 2);
    if (head == "Set")
        return collectionOf(Collection::Set, "bool", inside);
    if (const std::size_t comma = inside.find(','); head == "Record" && comma != std::string_view::npos)
        return collectionOf(Collection::Table, inside.substr(comma + 1), inside.substr(0, comma));
    return parseSingle(text);
}

std::string TypeName::text() const {
    std::string item = kind == TypeKind::Enum ? enumeration : std::string(builtInTypes[static_cast<std::size_t>(kind)]);
    switch (collection) {
    case Collection::Set: return "Set<" + keyEnum + ">";
    case Collection::Table: return "Record<" + keyEnum + ", " + item + ">";
    case Collection::List: return item + "[]";
    default: return item;
    }
}

Value valueOf(const Literal& literal) {
    using Limits = std::numeric_limits<std::int32_t>;
    const auto number = [](double real) {
        const bool whole = real == std::floor(real) && real >= Limits::min() && real <= Limits::max();
        return whole ? Value(static_cast<std::int32_t>(real)) : Value(real);
    };
    return std::visit(
        Overloaded{number, [](bool flag) { return Value(flag); }, [](const std::string& text) { return Value(text); }},
        literal);
}

Literal literalOf(Value value) {
    if (value.kind() == TypeKind::Bool)
        return value.asBool();
    if (value.kind() == TypeKind::Int || value.kind() == TypeKind::Float)
        return value.asFloat();
    return std::string(value.asText());
}

Literal startOf(const Variable& variable, const Declarations& declarations) {
    if (variable.initial)
        return *variable.initial;
    if (variable.type.isNumber() && variable.min > 0.0)
        return *variable.min;
    if (variable.type.isNumber() && variable.max.value_or(0) < 0)
        return *variable.max;
    return defaultOf(variable.type, declarations);
}

std::vector<Literal> startItemsOf(const Variable& variable, const Declarations& declarations) {
    std::vector<Literal> items;
    const auto keys = vm::findByName(declarations.enums, variable.type.keyEnum, &Enumeration::name);
    if (keys == declarations.enums.end()) {
        std::ranges::transform(variable.initialItems, std::back_inserter(items), &InitialItem::value);
        return items;
    }
    const bool isSet = variable.type.collection == Collection::Set;
    std::map<std::string_view, const Literal*, vm::NameOrder> given;
    for (const InitialItem& item : variable.initialItems)
        given.emplace(item.key ? std::string_view(*item.key) : valueOf(item.value).asText(), &item.value);
    for (const std::string& key : keys->values) {
        if (const auto found = given.find(key); found != given.end())
            items.push_back(isSet ? Literal(key) : *found->second);
        else if (!isSet)
            items.push_back(startOf(variable, declarations));
    }
    return items;
}

Literal defaultOf(const TypeName& type, const Declarations& declarations) {
    if (type.kind == TypeKind::Bool)
        return false;
    if (type.isNumber())
        return 0.0;
    const auto found = std::ranges::find(declarations.enums, type.enumeration, &Enumeration::name);
    return found == declarations.enums.end() || found->values.empty() ? std::string() : found->values.front();
}

} // namespace stateyard::inline model
