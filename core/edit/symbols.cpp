#include "core/edit/symbols.h"

#include "core/edit/code_tokens.h"
#include "core/edit/locals.h"
#include "core/edit/string_literal_uses.h"
#include "core/language/built_ins.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"
#include "core/support/text.h"

namespace stateyard::edit {
namespace {

bool isTaken(Section section, std::string_view name) {
    if (section == Section::Enums)
        return TypeName::parse(name).kind != TypeKind::Enum;
    return language::isReservedFor(section, name);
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

void renameType(Declarations& declarations, const std::string& from, const std::string& to) {
    const auto rename = [&](TypeName& type) {
        if (type.kind == TypeKind::Enum && vm::isSameName(type.enumeration, from))
            type.enumeration = to;
        if (vm::isSameName(type.keyEnum, from))
            type.keyEnum = to;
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

// Renaming the event `hit` renames `hit.fire` too.
std::optional<std::string> renamedTo(const std::string& old, const Symbol& symbol, const std::string& name) {
    // An event's name is renamed up to as many dots as the symbol has.
    std::size_t end = symbol.section == Section::Events ? old.find('.') : std::string::npos;
    for (auto dots = std::ranges::count(symbol.name, '.'); dots > 0 && end != std::string::npos; --dots)
        end = old.find('.', end + 1);
    const std::string_view start = std::string_view(old).substr(0, end);
    return vm::isSameName(start, symbol.name) ? std::optional(name + old.substr(start.size())) : std::nullopt;
}

void renameShared(Draft& draft, const std::string& old, const std::string& name) {
    for (const StateHandle state : draft.machine().subtree()) {
        const auto& use = draft.machine()[state].use;
        for (std::size_t position = 0; use && position < use->shared.size(); ++position) {
            if (vm::isSameName(use->shared[position].outer, old))
                draft.state(state).use->shared[position].outer = name;
        }
    }
}

// With those that are only declared, only sent by the stage, or come from a final state.
std::set<std::string> allEvents(const Machine& machine, const std::set<Symbol>& used) {
    std::set<std::string> events;
    for (const Symbol& symbol : used) {
        if (symbol.section == Section::Events)
            events.insert(symbol.name);
    }
    for (const Event& event : machine.declarations.events)
        events.insert(event.name);
    for (const StageItem& item : machine.stage.items)
        events.insert(item.event);
    for (const StateHandle state : machine.subtree()) {
        if (machine[state].kind == StateKind::Final && machine[state].parent != rootState)
            events.insert(std::string(doneEventPrefix) + machine[machine[state].parent].name);
    }
    return events;
}

std::string eventAfterRename(const std::string& event, const Symbol& symbol, const std::string& name) {
    return event.starts_with(doneEventPrefix) ? event : renamedTo(event, symbol, name).value_or(event);
}

// A rename may move an event into or out of a family that a transition listens to.
std::optional<std::string> changeOfFamily(const Machine& machine, const std::set<std::string>& events,
                                          const Symbol& symbol, const std::string& name) {
    std::set<std::string> patterns;
    for (const TransitionHandle transition : machine.allTransitions())
        std::ranges::copy(eventsOf(machine[transition]), std::inserter(patterns, patterns.end()));
    for (const std::string& event : events) {
        const std::string fresh = eventAfterRename(event, symbol, name);
        for (const std::string& pattern : patterns) {
            const std::string freshPattern = eventAfterRename(pattern, symbol, name);
            if (const bool matches = isInFamily(event, pattern); matches != isInFamily(fresh, freshPattern))
                return "Transitions on " + quote(freshPattern) +
                       (matches ? " would no longer match " : " would also match ") + quote(fresh) + ".";
        }
    }
    return std::nullopt;
}

std::optional<std::string> whyNotRenameEvent(const Machine& machine, const std::set<Symbol>& used, const Symbol& symbol,
                                             const std::string& name) {
    const auto after = [&](const std::string& event) { return eventAfterRename(event, symbol, name); };
    StringLiteralUses uses(machine);
    uses.readAll();
    const std::set<std::string> events = allEvents(machine, used);
    for (const std::string& event : events) {
        const std::string fresh = after(event);
        if (fresh != event && events.contains(fresh) && after(fresh) == fresh)
            return "Both events are in use: " + quote(event) + " and " + quote(fresh) +
                   ". To merge them, select a transition on the first and press Shift+F2.";
        if (fresh != event && fresh.starts_with(doneEventPrefix))
            return "Only a final state can send " + quote(fresh) + ".";
        if (fresh != event && uses.usesEventNameAsText() && (uses.hasPlainText(event) || uses.hasPlainText(fresh)))
            return "The code uses eventName as a string, and " + quote(uses.hasPlainText(event) ? event : fresh) +
                   " is also another string. This rename could change which of them are equal.";
    }
    return changeOfFamily(machine, events, symbol, name);
}

void renameEventOutsideCode(Draft& draft, const Symbol& symbol, const std::string& name) {
    const auto renamed = [&](const std::string& old) { return renamedTo(old, symbol, name); };
    for (StageItem& item : draft.stage().items)
        item.event = renamed(item.event).value_or(item.event);
    for (const TransitionHandle handle : draft.machine().allTransitions()) {
        if (const auto to = renamed(draft.machine()[handle].wireTo.value_or("")))
            draft.transition(handle).wireTo = to;
        const auto patterns = draft.machine()[handle].patterns();
        for (std::size_t position = 0; position < patterns.size(); ++position) {
            const auto* old = std::get_if<std::string>(&patterns[position]);
            if (const auto text = old != nullptr ? renamed(*old) : std::nullopt)
                draft.transition(handle).patterns()[position] = *text;
        }
    }
}

} // namespace

std::optional<Symbol> symbolAt(const std::vector<language::Token>& tokens, std::size_t position) {
    const language::Token& token = tokens[position];
    if (namesEvent(tokens, position))
        return Symbol{Section::Events, token.text};
    const Section section = tokenAt(tokens, position + 1).is("(") ? Section::Functions : Section::Variables;
    if (token.kind != language::TokenKind::Name || isTaken(section, token.text) ||
        tokenAt(tokens, position - 1).is(".") || isWordOfLanguageAt(tokens, position))
        return std::nullopt;
    if (const auto key = recordKeyAt(tokens, position); key && !key->isShorthand)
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
        const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, place));
        for (std::size_t position = 0; position < tokens.size(); ++position) {
            if (isLoopSource(tokens, position) && !isDeclared(machine, {Section::Variables, tokens[position].text}))
                used.insert({Section::Enums, tokens[position].text});
            if (auto symbol = symbolAt(tokens, position))
                used.insert(std::move(*symbol));
        }
    }
    for (const TransitionHandle transition : machine.allTransitions()) {
        for (std::string& event : eventsOf(machine[transition]))
            used.insert({Section::Events, std::move(event)});
        if (machine[transition].isWire())
            used.insert({Section::Events, *machine[transition].wireTo});
    }
    for (const StateHandle state : machine.subtree()) {
        if (!machine[state].use)
            continue;
        for (const SharedVariable& shared : machine[state].use->shared)
            used.insert({Section::Variables, shared.outer});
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
                [&](const std::string& name) { found = found || vm::isSameName(name, symbol.name); });
    return found;
}

std::optional<std::string> whyNotName(const Machine& machine, const Symbol& symbol, const std::string& name) {
    if (name == symbol.name)
        return std::nullopt;
    if (isDeclared(machine, {symbol.section, name}))
        return quote(name) + " is already declared.";
    if (symbol.section == Section::Events) {
        if (isEventName(name) && !name.starts_with(doneEventPrefix))
            return std::nullopt;
        return "An event needs a name, without *, done.state or a dot at the end.";
    }
    if (!language::isIdentifier(name))
        return "Use letters, digits and _, and do not begin with a digit.";
    if (isTaken(symbol.section, name))
        return quote(name) + " is a reserved word.";
    return std::nullopt;
}

std::optional<std::string> whyNotRename(const Machine& machine, const Symbol& symbol, const std::string& name) {
    if (auto refusal = whyNotName(machine, symbol, name); refusal || name == symbol.name)
        return refusal;
    if (symbol.section == Section::Variables &&
        std::ranges::any_of(allCode(machine), [&](const Place& place) { return isLocalAt(machine, place, name); }))
        return "Some code has a local or a parameter called " + quote(name) + ". Rename that first.";
    // To rename a declaration that nothing uses is to declare the new name.
    const std::set<Symbol> used = symbolsUsed(machine);
    const auto isRenamed = [&](const Symbol& one) {
        return one.section == symbol.section && renamedTo(one.name, symbol, name);
    };
    const bool hasTwin = std::ranges::count(declaredNames(machine.declarations, symbol.section), symbol.name) > 1;
    const auto matchesIt = [&](const Symbol& one) {
        return one.section == Section::Events && isInFamily(symbol.name, one.name);
    };
    if (hasTwin || (std::ranges::none_of(used, isRenamed) &&
                    (symbol.section != Section::Events || std::ranges::none_of(used, matchesIt))))
        return std::nullopt;
    if (symbol.section == Section::Events)
        return whyNotRenameEvent(machine, used, symbol, name);
    if (used.contains({symbol.section, name}) && symbol.section == Section::Functions &&
        language::findBuiltIn(name) != nullptr)
        return "The code uses the built-in function " + quote(name) + ".";
    if (used.contains({symbol.section, name}))
        return "The code already uses " + quote(name) +
               " for something that is not declared. The two would become one.";
    return std::nullopt;
}

void renameEverywhere(Draft& draft, const Symbol& symbol, const std::string& name) {
    const auto renamed = [&](const std::string& old) { return renamedTo(old, symbol, name); };
    forEachName(draft.declarations(), symbol.section, [&](std::string& own) { own = renamed(own).value_or(own); });
    if (symbol.section == Section::Enums) {
        renameType(draft.declarations(), symbol.name, name);
        const bool isVariableToo = isDeclared(draft.machine(), {Section::Variables, symbol.name});
        for (const Place& place : allCode(draft.machine()))
            rewriteCode(draft, place, [&](const std::vector<language::Token>& tokens, std::size_t position) {
                return isLoopSource(tokens, position) && !isVariableToo ? renamed(tokens[position].text) : std::nullopt;
            });
        return;
    }
    const auto rewriter = [&](const std::vector<language::Token>& tokens, std::size_t position) {
        const auto found = symbolAt(tokens, position);
        auto text = found && found->section == symbol.section ? renamed(found->name) : std::nullopt;
        // In `{damage}` the field keeps its name.
        if (text && name != symbol.name && recordKeyAt(tokens, position))
            text = found->name + ": " + *text;
        return text;
    };
    for (const Place& place : allCode(draft.machine()))
        rewriteCode(draft, place, rewriter);
    if (symbol.section == Section::Variables)
        renameShared(draft, symbol.name, name);
    if (symbol.section == Section::Events)
        renameEventOutsideCode(draft, symbol, name);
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

} // namespace stateyard::edit
