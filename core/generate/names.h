// What each part of a machine is called in generated code, clear of the others and of the class's public members.
#pragma once

#include "core/compile/context.h"
#include "core/generate/identifiers.h"

namespace stateyard::generate {

// The class keeps these for itself, so no enum of the machine can have one as its name.
const Words& publicNames();

// All are in PascalCase, but for fields, functions and parameters. A target may change the first letter.
struct CodeNames {
    explicit CodeNames(const compile::Context& context);

    std::string machine;
    std::vector<std::string> enums;               // by ir::Type::enumeration
    std::vector<std::vector<std::string>> values; // the same
    std::vector<std::string> variables;
    std::vector<std::string> getters;
    std::vector<std::string> setters;
    std::vector<std::string> lengthGetters; // empty but for a list
    std::vector<std::string> clearers;      // empty but for a set or a list
    std::vector<std::string> senders;       // by event; empty for one that the game cannot send
    std::vector<std::string> fields;        // by key
    std::vector<std::string> functions;
    std::vector<std::vector<std::string>> parameters;
    // Which of two names gets the number can change with an edit, and the game would still compile. So it is told.
    std::vector<std::string> numbered;
};

// A field for each key.
std::vector<const vm::Cell*> fieldsByKey(const vm::Tables& tables);

} // namespace stateyard::generate
