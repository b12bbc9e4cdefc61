#include "core/simulate/variable_values.h"

#include "core/language/lexer.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "runtime/save/capture.h"
#include "runtime/vm/collections.h"
#include "runtime/vm/private_access.h"

#include <map>
#include <utility>

namespace stateyard::simulate {
namespace {

template <typename SpellKey>
std::string spellItems(const vm::Tables& tables, const vm::Cell& cell, const Items& items,
                       std::string (*spellItem)(Value), SpellKey spellKey) {
    if (cell.collection != Collection::Table)
        return '[' + join(items, ", ", [&](const Literal& item) { return spellItem(valueOf(item)); }) + ']';
    auto key = tables.enumerations[cell.keyEnum].values.begin();
    return '{' +
           join(items, ", ", [&](const Literal& item) { return spellKey(*key++) + ": " + spellItem(valueOf(item)); }) +
           '}';
}

// The first fault is kept, and ends the reading.
class ItemsParser {
public:
    ItemsParser(const vm::Tables& tables, const vm::Cell& cell, std::string_view text)
        : tables_(tables), cell_(cell), key_{.name = cell.name, .type = {TypeKind::Enum, cell.keyEnum}}, rest_(text),
          size_(text.size()) {}

    Expected<ParsedItems, std::string> parse() {
        const bool isTable = cell_.collection == Collection::Table;
        const std::string closer = accept("[") ? "]" : (accept("{") ? "}" : "");
        std::map<std::int32_t, Literal> byKey;
        while (!error_ && !(closer.empty() ? atEnd() : accept(closer))) {
            if (cell_.collection == Collection::List)
                parsed_.items.push_back(item(cell_));
            else
                readEntry(byKey);
            if (!accept(",") && !(closer.empty() ? atEnd() : rest_.starts_with(closer)))
                fail(atEnd() ? "the closing " + closer + " is missing"
                             : "expected ',' between the items, not " + quote(rest_));
        }
        for (std::int32_t key = 0; isTable && std::cmp_less(key, cell_.capacity); ++key) {
            if (!byKey.contains(key))
                fail("no value is given for the key " + quote(tables_.enumerations[cell_.keyEnum].values[key]));
        }
        for (auto& [key, value] : byKey)
            parsed_.items.push_back(std::move(value));
        if (parsed_.items.size() > cell_.capacity)
            fail(quote(cell_.name) + " has room for " + counted(cell_.capacity, "item") + ", not " +
                 std::to_string(parsed_.items.size()));
        if (error_)
            return *error_;
        parsed_.length = size_ - rest_.size();
        return std::move(parsed_);
    }

private:
    void fail(std::string message) { error_ = error_.value_or(std::move(message)); }

    bool atEnd() {
        while (rest_.starts_with(' ') || rest_.starts_with('\t') || rest_.starts_with(noBreakSpace))
            rest_.remove_prefix(rest_.starts_with(noBreakSpace) ? noBreakSpace.size() : 1);
        return rest_.empty() || rest_.starts_with('#');
    }

    bool accept(std::string_view mark) {
        const bool found = !atEnd() && rest_.starts_with(mark);
        rest_.remove_prefix(found ? mark.size() : 0);
        return found;
    }

    Literal item(const vm::Cell& cell) {
        atEnd();
        std::string_view spelling = trimmed(rest_.substr(0, rest_.find_first_of(",:]}#")));
        std::string text(spelling);
        if (rest_.starts_with('"') || rest_.starts_with('\'')) {
            const language::Token quoted = language::Lexer(rest_).next();
            spelling = rest_.substr(0, quoted.span.length);
            text = quoted.text;
            if (quoted.kind == language::TokenKind::Invalid)
                fail(quoted.text);
        } else if (spelling.empty()) {
            fail("an item of " + quote(cell.name) + " is missing");
        } else if (startsWithCurlyQuote(spelling)) {
            fail("curly quotes do not make a string; type \" instead");
        }
        rest_.remove_prefix(spelling.size());
        const auto value = parseLiteral(tables_, cell, text);
        if (!value)
            fail(value.error());
        else if (cell.type.kind == TypeKind::Enum)
            parsed_.enumValues.push_back({spelling, text, cell.type.enumeration});
        return value ? *value : Literal();
    }

    void readEntry(std::map<std::int32_t, Literal>& byKey) {
        const Literal key = item(key_);
        const std::int32_t position = vm::positionIn(tables_.enumerations[cell_.keyEnum], valueOf(key)).value_or(0);
        const bool isTable = cell_.collection == Collection::Table;
        if (isTable && !accept(":"))
            fail("write each entry of a table like gem: 30");
        if (!byKey.emplace(position, isTable ? item(cell_) : key).second && isTable)
            fail("the key " + quote(valueOf(key).asText()) + " is given twice");
    }

    const vm::Tables& tables_;
    const vm::Cell& cell_;
    const vm::Cell key_;
    std::string_view rest_;
    std::size_t size_;
    ParsedItems parsed_;
    std::optional<std::string> error_;
};

} // namespace

VariableValue valueIn(const vm::Tables& tables, const vm::Cell& cell, const vm::Word* words) {
    const vm::Word* const own = words + cell.offset;
    if (!cell.isCollection())
        return literalOf(vm::toValue(tables, cell.type, vm::loadSlot(cell.type.kind, own)));
    Items items(vm::countItems(cell, own));
    for (std::uint32_t item = 0; item < items.size(); ++item)
        items[item] = literalOf(vm::itemAt(tables, cell, own, item));
    return items;
}

VariableValue valueIn(const Instance& instance, VariableId variable) {
    const vm::Tables& tables = vm::tablesOf(instance.program());
    return valueIn(tables, tables.variables[indexOf(variable)], vm::wordsOf(instance).data());
}

bool assign(Instance& instance, VariableId variable, const VariableValue& value) {
    if (const auto* items = std::get_if<Items>(&value))
        return instance.setItems(variable, mapTo<Value>(*items, valueOf));
    return instance.set(variable, valueOf(std::get<Literal>(value)));
}

std::string asCode(const vm::Tables& tables, const vm::Cell& cell, const VariableValue& value) {
    if (const auto* items = std::get_if<Items>(&value))
        return spellItems(tables, cell, *items, asCode, [](const std::string& key) {
            return language::isIdentifier(key) ? key : language::stringLiteral(key);
        });
    return asCode(valueOf(std::get<Literal>(value)));
}

std::string codeForValueOf(const Instance& instance, VariableId variable) {
    const vm::Tables& tables = vm::tablesOf(instance.program());
    return asCode(tables, tables.variables[indexOf(variable)], valueIn(instance, variable));
}

std::string scenarioItemText(Value value) {
    const std::string text = scenarioText(value);
    return text.starts_with('"') || text.find_first_of(",:[]{}") == std::string::npos
               ? text
               : language::stringLiteral(text, '"');
}

std::string scenarioText(const vm::Tables& tables, const vm::Cell& cell, const VariableValue& value) {
    if (const auto* items = std::get_if<Items>(&value))
        return spellItems(tables, cell, *items, scenarioItemText, scenarioItemText);
    return scenarioText(valueOf(std::get<Literal>(value)));
}

Expected<ParsedItems, std::string> parseItems(const vm::Tables& tables, const vm::Cell& cell, std::string_view text) {
    return ItemsParser(tables, cell, text).parse();
}

save::NamedValue namedValueOf(const vm::Cell& cell, const VariableValue& value) {
    if (const auto* single = std::get_if<Literal>(&value))
        return save::namedValueOf(cell.name, valueOf(*single));
    save::NamedValue whole{.name = cell.name, .text = {}, .collection = cell.collection};
    for (const Literal& item : std::get<Items>(value))
        whole.items.push_back(save::namedValueOf({}, valueOf(item)));
    return whole;
}

VariableValue valueFrom(const save::NamedValue& saved) {
    if (saved.collection == Collection::None)
        return literalOf(saved.value());
    return mapTo<Literal>(saved.items, [](const save::NamedValue& item) { return literalOf(item.value()); });
}

} // namespace stateyard::simulate
