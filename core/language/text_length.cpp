#include "core/language/text_length.h"

#include <algorithm>

namespace stateyard::language {
namespace {

struct TextMeasure {
    std::size_t ofType(ValueType type) const {
        switch (type.kind) {
        case TypeKind::Bool: return std::string_view("false").size();
        case TypeKind::Int: return std::string_view("-2147483648").size();
        case TypeKind::Float: return std::string_view("-0.0000012345678901234567").size();
        case TypeKind::String: return storedBytes;
        case TypeKind::Enum: break;
        }
        std::size_t longest = 0;
        for (const std::string& value : tables.enumerations[type.enumeration].values)
            longest = std::max(longest, value.size());
        return longest;
    }

    std::size_t ofItems(const vm::Cell& cell, std::size_t separator) const {
        const std::size_t key = cell.collection == Collection::List ? 0 : ofType({TypeKind::Enum, cell.keyEnum});
        const std::size_t item = cell.collection == Collection::Set ? 0 : ofType(cell.type) + 2;
        return storedBytes == 0 ? 0 : cell.capacity * (key + item + separator);
    }

    std::size_t of(const Expr& value) const {
        const std::vector<Expr>& parts = value.operands;
        if (value.is(Method::Join))
            return ofItems(tables.variables[parts[0].symbol], parts[1].text.size());
        switch (value.kind) {
        case ExprKind::StringLiteral: return value.text.size();
        case ExprKind::EnumToString: return of(parts[0]);
        case ExprKind::Join: return of(parts[0]) + of(parts[1]);
        case ExprKind::Conditional: return std::max(of(parts[1]), of(parts[2]));
        case ExprKind::EventName: {
            std::size_t longest = storedBytes;
            for (const vm::Event& event : tables.events)
                longest = std::max(longest, event.name.size());
            return longest;
        }
        default: return ofType(value.type);
        }
    }

    const vm::Tables& tables;
    std::size_t storedBytes;
};

} // namespace

std::size_t longestText(const Expr& value, const vm::Tables& tables) {
    return TextMeasure{tables, tables.layout.stringBytes}.of(value);
}

std::size_t longestFixedText(const Expr& value, const vm::Tables& tables) {
    return TextMeasure{tables, 0}.of(value);
}

} // namespace stateyard::language
