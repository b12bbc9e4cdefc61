#include "core/edit/symbols.h"

#include "core/edit/references.h"
#include "core/language/built_ins.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"
#include "core/support/text.h"

namespace stateyard {
namespace {

// Gives End outside the code, so that looking around a token needs no care.
const Token& tokenAt(const std::vector<Token>& tokens, std::size_t position) {
    static const Token outside;
    return position < tokens.size() ? tokens[position] : outside;
}

bool isRecordKey(const std::vector<Token>& tokens, std::size_t position) {
    const Token& before = tokenAt(tokens, position - 1);
    return (before.is("{") || before.is(",")) && tokenAt(tokens, position + 1).is(":");
}

bool isEquality(const Token& token) {
    return token.is("==") || token.is("!=") || token.is("===") || token.is("!==");
}

bool isSent(const std::vector<Token>& tokens, std::size_t position) {
    const Token& call = tokenAt(tokens, position - 2);
    return tokenAt(tokens, position - 1).is("(") && (call.isWord("raise") || call.isWord("send"));
}

bool isTaken(Section section, std::string_view name) {
    if (section == Section::Enums)
        return TypeName::parse(name).kind != TypeKind::Enum;
    return isBarredTo(section, name);
}

template <typename AnyDeclarations, typename Visit>
void forEachName(AnyDeclarations& declarations, Section section, Visit visit) {
    const auto each = [&](auto& all) { std::ranges::for_each(all, [&](auto& one) { visit(one.name); }); };
    switch (section) {
    case Section::Enums: each(declarations.enums); break;
    case Section::Variables: each(declarations.variables); break;
    case Section::Events: each(declarations.events); break;
    case Section::Functions: each(declarations.functions); break;
    case Section::Invariants: break;
    }
}

using Replacement = std::function<std::optional<std::string>(const Place&, const std::vector<Token>&, std::size_t)>;

void rewriteCode(Draft& draft, const Replacement& replacement) {
    for (const Place& place : allCode(draft.machine())) {
        const std::vector<Token> tokens = tokenize(codeAt(draft.machine(), place));
        for (std::size_t position = tokens.size(); position-- > 0;) {
            const auto text = replacement(place, tokens, position);
            if (!text)
                continue;
            const Token& token = tokens[position];
            std::string& code = editCode(draft, place);
            code.replace(token.span.offset, token.span.length,
                         token.kind == TokenKind::String ? stringLiteral(*text, code[token.span.offset]) : *text);
        }
    }
}

void renameType(Declarations& declarations, const std::string& from, const std::string& to) {
    const auto rename = [&](TypeName& type) {
        if (type.kind == TypeKind::Enum && type.enumeration == from)
            type.enumeration = to;
    };
    for (Variable& variable : declarations.variables)
        rename(variable.type);
    for (Event& event : declarations.events)
        std::ranges::for_each(event.fields, rename, &Field::type);
    for (Function& function : declarations.functions) {
        std::ranges::for_each(function.parameters, rename, &Field::type);
        if (function.returns)
            rename(*function.returns);
    }
}

void renameFieldOnStage(Stage& stage, const std::string& event, const std::string& from, const std::string& to) {
    for (StageItem& item : stage.items) {
        for (auto& field : item.fields) {
            if (item.event == event && field.first == from)
                field.first = to;
        }
    }
}

bool listensFor(const Transition& transition, const std::string& event) {
    return std::ranges::count(transition.patterns(), EventPattern(event)) > 0;
}

} // namespace

std::optional<Symbol> symbolAt(const std::vector<Token>& tokens, std::size_t position) {
    const Token& token = tokens[position];
    if (token.kind == TokenKind::String) {
        const bool compared =
            (isEquality(tokenAt(tokens, position - 1)) && tokenAt(tokens, position - 2).isWord("eventName")) ||
            (isEquality(tokenAt(tokens, position + 1)) && tokenAt(tokens, position + 2).isWord("eventName"));
        return compared || isSent(tokens, position) ? std::optional(Symbol{Section::Events, token.text}) : std::nullopt;
    }
    const Section section = tokenAt(tokens, position + 1).is("(") ? Section::Functions : Section::Variables;
    if (token.kind != TokenKind::Name || isTaken(section, token.text) || tokenAt(tokens, position - 1).is(".") ||
        isRecordKey(tokens, position))
        return std::nullopt;
    return Symbol{section, token.text};
}

std::vector<std::string> eventsOf(const Transition& transition) {
    std::vector<std::string> names;
    for (const EventPattern& pattern : transition.patterns()) {
        if (const auto* name = std::get_if<std::string>(&pattern); name != nullptr && *name != "*")
            names.emplace_back(familyOf(*name));
    }
    return names;
}

std::set<Symbol> symbolsUsed(const Machine& machine) {
    std::set<Symbol> used;
    for (const Place& place : allCode(machine)) {
        const std::vector<Token> tokens = tokenize(codeAt(machine, place));
        for (std::size_t position = 0; position < tokens.size(); ++position) {
            if (auto symbol = symbolAt(tokens, position))
                used.insert(std::move(*symbol));
        }
    }
    for (const TransitionHandle transition : machine.allTransitions()) {
        for (std::string& event : eventsOf(machine[transition]))
            used.insert({Section::Events, std::move(event)});
    }
    return used;
}

std::vector<std::string> declaredNames(const Declarations& declarations, Section section) {
    std::vector<std::string> names;
    forEachName(declarations, section, [&](const std::string& name) { names.push_back(name); });
    return names;
}

bool isDeclared(const Machine& machine, const Symbol& symbol) {
    bool found = false;
    forEachName(machine.declarations, symbol.section,
                [&](const std::string& name) { found = found || name == symbol.name; });
    return found;
}

std::optional<std::string> whyNotRename(const Machine& machine, const Symbol& symbol, const std::string& name) {
    if (name == symbol.name)
        return std::nullopt;
    if (isDeclared(machine, {symbol.section, name}))
        return quote(name) + " is already declared.";
    if (symbol.section == Section::Events) {
        if (isEventName(name) && !name.starts_with(doneEventPrefix))
            return std::nullopt;
        return "An event needs a name, without *, done.state or a dot at the end.";
    }
    if (!isIdentifier(name))
        return "Use letters, digits and _, and do not begin with a digit.";
    if (isTaken(symbol.section, name))
        return quote(name) + " is one of the language's own words.";
    return std::nullopt;
}

void renameEverywhere(Draft& draft, const Symbol& symbol, const std::string& name) {
    const auto renamed = [&](const std::string& old) -> std::optional<std::string> {
        const bool isMeant = symbol.section == Section::Events ? isInFamily(old, symbol.name) : old == symbol.name;
        return isMeant ? std::optional(name + old.substr(symbol.name.size())) : std::nullopt;
    };
    forEachName(draft.declarations(), symbol.section, [&](std::string& own) { own = renamed(own).value_or(own); });
    if (symbol.section == Section::Enums) {
        renameType(draft.declarations(), symbol.name, name);
        return;
    }
    rewriteCode(draft, [&](const Place&, const std::vector<Token>& tokens, std::size_t position) {
        const auto found = symbolAt(tokens, position);
        return found && found->section == symbol.section ? renamed(found->name) : std::nullopt;
    });
    if (symbol.section != Section::Events)
        return;
    for (StageItem& item : draft.stage().items)
        item.event = renamed(item.event).value_or(item.event);
    for (const TransitionHandle handle : draft.machine().allTransitions()) {
        const auto patterns = draft.machine()[handle].patterns();
        for (std::size_t position = 0; position < patterns.size(); ++position) {
            const auto* old = std::get_if<std::string>(&patterns[position]);
            if (const auto text = old != nullptr ? renamed(*old) : std::nullopt)
                draft.transition(handle).patterns()[position] = *text;
        }
    }
}

void renameDeclaration(Draft& draft, DeclarationRef declared, const std::string& name) {
    const std::vector<std::string> names = declaredNames(draft.machine().declarations, declared.section);
    if (std::ranges::count(names, names[declared.position]) == 1) {
        renameEverywhere(draft, {declared.section, names[declared.position]}, name);
        return;
    }
    std::size_t position = 0;
    forEachName(draft.declarations(), declared.section, [&](std::string& own) {
        if (position++ == declared.position)
            own = name;
    });
}

// Where another event has a field of the same name, `event.NAME` is renamed only in transitions on this event.
void renameField(Draft& draft, std::size_t event, std::size_t field, const std::string& name) {
    std::vector<Event>& events = draft.declarations().events;
    const std::string old = std::exchange(events[event].fields[field].name, name);
    const bool shared = std::ranges::any_of(events, [&](const Event& other) {
        return std::ranges::find(other.fields, old, &Field::name) != other.fields.end();
    });
    renameFieldOnStage(draft.stage(), events[event].name, old, name);
    rewriteCode(draft, [&](const Place& place, const std::vector<Token>& tokens, std::size_t position) {
        if (!tokens[position].isWord(old))
            return std::optional<std::string>();
        bool meant = false;
        if (isRecordKey(tokens, position)) {
            while (position > 0 && !isSent(tokens, position))
                --position;
            meant = tokens[position].text == events[event].name;
        } else if (tokenAt(tokens, position - 1).is(".")) {
            const auto* transition = std::get_if<TransitionHandle>(&place.element);
            meant = !shared || (transition != nullptr && listensFor(draft.machine()[*transition], events[event].name));
        }
        return meant ? std::optional(name) : std::nullopt;
    });
}

} // namespace stateyard
