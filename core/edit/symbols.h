// Where variables, functions, events and enums are named, and renaming one in all those places.
#pragma once

#include "core/edit/edit.h"
#include "core/language/lexer.h"
#include "runtime/vm/unicode.h"

#include <set>

namespace stateyard::edit {

struct Symbol {
    Section section = Section::Variables;
    std::string name;

    bool operator==(const Symbol& other) const { return section == other.section && vm::isSameName(name, other.name); }
    bool operator<(const Symbol& other) const {
        return section != other.section ? section < other.section : vm::NameOrder()(name, other.name);
    }
};

// Goes by tokens, so it also works on code that has errors. Nothing if the token names no variable, function or event.
std::optional<Symbol> symbolAt(const std::vector<language::Token>& tokens, std::size_t position);

// The events that it names, without `*`, done events or a closing `.*`.
std::vector<std::string> eventsOf(const Transition& transition);
// All that the machine's code and transitions name, declared or not.
std::set<Symbol> symbolsUsed(const Machine& machine);
std::vector<std::string> declaredNames(const Declarations& declarations, Section section);
bool isDeclared(const Machine& machine, const Symbol& symbol);

// Whether the name is well formed, and not declared yet.
std::optional<std::string> whyNotName(const Machine& machine, const Symbol& symbol, const std::string& name);
// The same, and also whether the machine would behave as before.
std::optional<std::string> whyNotRename(const Machine& machine, const Symbol& symbol, const std::string& name);
// Renaming the event `hit` renames `hit.fire` and `hit.*` too.
void renameEverywhere(Draft& draft, const Symbol& symbol, const std::string& name);
// Of two declarations with one name, this renames just the one, and leaves the uses to its twin.
void renameDeclaration(Draft& draft, DeclarationRef declared, const std::string& name);

} // namespace stateyard::edit
