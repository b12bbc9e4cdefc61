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

// Types cannot be told in code that does not parse.
std::optional<Place> unreadableCodeWith(const Machine& machine, const std::string& text) {
    for (const Place& place : allCode(machine)) {
        const auto* shown = std::get_if<StageRef>(&place.element);
        const std::string code =
            shown != nullptr ? machine.stage.items[*shown->item].expression(place.aspect) : codeAt(machine, place);
        const auto isText = [&](const language::Token& token) {
            return token.kind == language::TokenKind::String && token.text == text;
        };
        if (std::ranges::any_of(language::tokenize(code), isText) && !language::parseExpression(code) &&
            !language::parseBlock(code))
            return place;
    }
    return std::nullopt;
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
    const Machine& machine = draft.machine();
    const Enumeration before = machine.declarations.enums[enumeration];
    const TypeName type{TypeKind::Enum, before.name};
    const auto renamed = renamedValues(before.values, values);
    const auto successorOf = [&](const std::string& old) {
        const auto value = vm::findByName(before.values, old);
        return value != before.values.end() && renamed.contains(*value) ? renamed.at(*value) : old;
    };
    const auto follow = [&](Literal& literal) {
        if (auto* text = std::get_if<std::string>(&literal))
            *text = successorOf(*text);
    };

    StringLiteralUses uses(machine);
    for (const Place& place : allCode(machine)) {
        const StringLiteralUses::EnumValues found = uses.read(place);
        rewriteCode(draft, place, [&](const std::vector<language::Token>& tokens, std::size_t position) {
            const auto value = found.find(tokens[position].span.offset);
            return value != found.end() && value->second == before.name
                       ? std::optional(successorOf(tokens[position].text))
                       : std::nullopt;
        });
    }
    for (StageItem& item : draft.stage().items) {
        const auto event = std::ranges::find(machine.declarations.events, item.event, &Event::name);
        for (auto& given : item.fields) {
            const auto isOfEnum = [&](const Field& field) { return field.name == given.first && field.type == type; };
            if (event != machine.declarations.events.end() && std::ranges::any_of(event->fields, isOfEnum))
                follow(given.second);
        }
    }
    // A variable without an initial value starts as the first of the list, and must keep that if the list is reordered.
    const auto start =
        before.values.empty() ? values.end() : std::ranges::find(values, successorOf(before.values.front()));
    for (Variable& variable : draft.declarations().variables) {
        if (variable.type == type && variable.initial)
            follow(*variable.initial);
        else if (variable.type == type && start != values.begin() && start != values.end())
            variable.initial = *start;
    }
    draft.declarations().enums[enumeration].values = values;
}

} // namespace stateyard::edit
