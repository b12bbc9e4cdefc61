// The whole value of a variable, which may be a collection, and its spellings.
#pragma once

#include "core/simulate/literals.h"
#include "runtime/save/saved.h"
#include "stateyard/instance.h"

namespace stateyard::simulate {

// A set's members or a table's values, both in the enum's order, or a list's items.
using Items = std::vector<Literal>;
using VariableValue = std::variant<Literal, Items>;

// `words` are an instance's.
VariableValue valueIn(const vm::Tables& tables, const vm::Cell& cell, const vm::Word* words);
VariableValue valueIn(const Instance& instance, VariableId variable);
// As Instance::set and Instance::setItems.
bool assign(Instance& instance, VariableId variable, const VariableValue& value);

// ['gem', 'key'] or {gem: 30, key: 5}
std::string asCode(const vm::Tables& tables, const vm::Cell& cell, const VariableValue& value);
std::string codeForValueOf(const Instance& instance, VariableId variable);
// [gem, key] or {gem: 30, key: 5}
std::string scenarioText(const vm::Tables& tables, const vm::Cell& cell, const VariableValue& value);

// An item or a key, as a scenario has it inside brackets.
std::string scenarioItemText(Value value);

struct ParsedItems {
    struct EnumValue {
        std::string_view spelling; // within the text, with any quotes
        std::string name;
        std::uint32_t enumeration;
    };

    Items items;
    std::vector<EnumValue> enumValues{};
    std::size_t length = 0; // of the text that was read
};

// Reads a collection from the start of the text. The brackets can be left out, and it then runs to the end.
Expected<ParsedItems, std::string> parseItems(const vm::Tables& tables, const vm::Cell& cell, std::string_view text);

// For the live link.
save::NamedValue namedValueOf(const vm::Cell& cell, const VariableValue& value);
VariableValue valueFrom(const save::NamedValue& saved);

} // namespace stateyard::simulate
