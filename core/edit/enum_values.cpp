#include "core/edit/enum_values.h"

#include "core/edit/code_tokens.h"
#include "core/edit/string_literal_uses.h"
#include "core/edit/symbols.h"
#include "core/language/parser.h"
#include "core/model/state_names.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

namespace stateyard::edit {
namespace {

struct UnmatchedValue {
    std::string name;
    std::optional<std::string> follows; // the last value before it that both lists have
};

std::vector<UnmatchedValue> valuesOnlyIn(const EnumValueList& own, const EnumValueList& other) {
    std::vector<UnmatchedValue> unmatched;
    std::optional<std::string> follows;
    for (const std::string& value : own) {
        if (std::ranges::count(other, value) > 0)
            follows = value;
        else
            unmatched.push_back({value, follows});
    }
    return unmatched;
}

EnumValueList keysOf(const Machine& machine, const Variable& table) {
    const auto keys = vm::findByName(machine.declarations.enums, table.type.keyEnum, &Enumeration::name);
    return keys == machine.declarations.enums.end() ? EnumValueList() : keys->values;
}

void fillTable(Variable& table, const EnumValueList& keys, const std::string& value) {
    for (const std::string& key : keys) {
        if (std::ranges::count(table.initialItems, key, &InitialItem::key) == 0)
            table.initialItems.push_back({key, value});
    }
}

// Types cannot be told in code that does not parse.
std::optional<Place> unreadableCodeWith(const Machine& machine, const std::string& text) {
    const bool hasTables = std::ranges::any_of(
        machine.declarations.variables, [](const Variable& one) { return one.type.collection == Collection::Table; });
    for (const Place& place : allCode(machine)) {
        const auto* shown = std::get_if<StageRef>(&place.element);
        const std::string code =
            shown != nullptr ? machine.stage.items[*shown->item].expression(place.aspect) : codeAt(machine, place);
        const auto isText = [&](const language::Token& token) {
            return token.text == text && (token.kind == language::TokenKind::String ||
                                          (hasTables && token.kind == language::TokenKind::Name));
        };
        if (std::ranges::any_of(language::tokenize(code), isText) && !language::parseExpression(code) &&
            !language::parseBlock(code, place.part))
            return place;
    }
    return std::nullopt;
}

struct EnumChange {
    const Enumeration& before;
    const EnumValueList& values;
    std::map<std::string, std::string> renamed;

    TypeName type() const { return {TypeKind::Enum, before.name}; }

    std::string successorOf(const std::string& old) const {
        const auto value = vm::findByName(before.values, old);
        return value != before.values.end() && renamed.contains(*value) ? renamed.at(*value) : old;
    }

    void update(Literal& literal) const {
        if (auto* text = std::get_if<std::string>(&literal))
            *text = successorOf(*text);
    }
};

void updateCode(Draft& draft, const EnumChange& change) {
    StringLiteralUses uses(draft.machine());
    for (const Place& place : allCode(draft.machine())) {
        const StringLiteralUses::EnumValues found = uses.read(place);
        rewriteCode(draft, place, [&](const std::vector<language::Token>& tokens, std::size_t position) {
            return withValueRenamed(tokens, position, [&](const language::Token& token) {
                const auto value = found.find(token.span.offset);
                return value != found.end() && value->second == change.before.name
                           ? std::optional(change.successorOf(token.text))
                           : std::nullopt;
            });
        });
    }
}

void updateStageFields(Draft& draft, const EnumChange& change) {
    const std::vector<Event>& events = draft.machine().declarations.events;
    for (StageItem& item : draft.stage().items) {
        const auto event = std::ranges::find(events, item.event, &Event::name);
        for (auto& given : item.fields) {
            const auto isOfEnum = [&](const Field& field) {
                return field.name == given.first && field.type == change.type();
            };
            if (event != events.end() && std::ranges::any_of(event->fields, isOfEnum))
                change.update(given.second);
        }
    }
}

void updateInitialValue(Variable& variable, const EnumChange& change) {
    const bool isKeyed = variable.type.keyEnum == change.before.name;
    for (InitialItem& item : variable.initialItems) {
        if (isKeyed && item.key)
            item.key = change.successorOf(*item.key);
        if (variable.type.itemType() == change.type() || (isKeyed && !item.key))
            change.update(item.value);
    }
    // A key that has gone takes its member or its value with it.
    std::erase_if(variable.initialItems, [&](const InitialItem& item) {
        return isKeyed &&
               vm::findByName(change.values, item.key.value_or(toText(valueOf(item.value)))) == change.values.end();
    });
    if (variable.type == change.type() && variable.initial)
        change.update(*variable.initial);
}

// A variable without an initial value starts as the first of the list, and must keep that if the list is reordered.
void keepDefault(Variable& variable, const EnumChange& change, const Machine& machine) {
    const EnumValueList& values = change.values;
    if (change.before.values.empty() || variable.type.itemType() != change.type())
        return;
    const auto start = std::ranges::find(values, change.successorOf(change.before.values.front()));
    if (start == values.begin() || start == values.end())
        return;
    if (variable.type.collection == Collection::Table)
        fillTable(variable, variable.type.keyEnum == change.before.name ? values : keysOf(machine, variable), *start);
    else if (variable.type == change.type() && !variable.initial)
        variable.initial = *start;
}

} // namespace

std::map<std::string, std::string> renamedValues(const EnumValueList& before, const EnumValueList& after) {
    std::vector<UnmatchedValue> fresh = valuesOnlyIn(after, before);
    std::map<std::string, std::string> renamed;
    for (const UnmatchedValue& old : valuesOnlyIn(before, after)) {
        if (const auto successor = std::ranges::find(fresh, old.follows, &UnmatchedValue::follows);
            successor != fresh.end()) {
            renamed[old.name] = successor->name;
            fresh.erase(successor);
        }
    }
    // The values around it may have been reordered in the same edit.
    for (std::size_t position = 0; position < std::min(before.size(), after.size()); ++position) {
        if (std::ranges::count(after, before[position]) == 0 &&
            std::ranges::count(fresh, after[position], &UnmatchedValue::name) > 0)
            renamed.try_emplace(before[position], after[position]);
    }
    return renamed;
}

std::optional<std::string> whyNotSetValues(const Machine& machine, std::size_t enumeration,
                                           const EnumValueList& values) {
    const Enumeration& declared = machine.declarations.enums[enumeration];
    for (const std::string& value : values) {
        if (std::ranges::count(values, value) > std::max<std::ptrdiff_t>(1, std::ranges::count(declared.values, value)))
            return quote(value) + " is listed twice. Each value needs a name of its own.";
    }
    StringLiteralUses uses(machine);
    uses.readAll();
    const std::set<Symbol> symbols = uses.usesEventNameAsText() ? symbolsUsed(machine) : std::set<Symbol>();
    for (const auto& [old, fresh] : renamedValues(declared.values, values)) {
        if (const auto place = unreadableCodeWith(machine, old))
            return "Code that has " + quote(old) + " in it cannot be read. First fix " +
                   describe(machine, StateNames(machine), *place) + ".";
        for (const std::string& text : {old, fresh}) {
            if (uses.enumsUsedAsText().contains(declared.name) &&
                (uses.hasPlainText(text, declared.name) || symbols.contains({Section::Events, text})))
                return "The code uses values of " + declared.name + " as strings, and " + quote(text) +
                       " is also another string. This rename could change which of them are equal.";
        }
    }
    return std::nullopt;
}

void setEnumValues(Draft& draft, std::size_t enumeration, const EnumValueList& values) {
    const Enumeration before = draft.machine().declarations.enums[enumeration];
    const EnumChange change{before, values, renamedValues(before.values, values)};
    updateCode(draft, change);
    updateStageFields(draft, change);
    for (Variable& variable : draft.declarations().variables) {
        updateInitialValue(variable, change);
        keepDefault(variable, change, draft.machine());
    }
    draft.declarations().enums[enumeration].values = values;
}

} // namespace stateyard::edit
