// The variables and host functions that an import declares for a config's context and for the names that it uses.
#pragma once

#include "core/exchange/xstate/import_context.h"
#include "core/exchange/xstate/naming.h"
#include "core/language/syntax.h"

#include <set>

namespace stateyard::exchange::xstate {

class DeclarationBuilder {
public:
    // Goes on from what the importer's machine already declares.
    explicit DeclarationBuilder(ImportContext& importer);

    // Makes a variable of each scalar, and keeps the rest on the machine.
    void readContext(const Json* context);
    // Nothing unless the key is a variable that can hold the value.
    std::optional<std::string> assignment(const Json& member);

    // The call for a named action, guard or delay. Its function is declared on first use.
    std::string call(ImplementationKind role, const Json& reference);
    bool isHostName(ImplementationKind role, const std::string& name) const {
        return hostNames_.contains({role, name});
    }
    // Whether the code uses only what is declared.
    bool knows(const language::Expr& expression, const std::set<std::string>& locals = {}) const;
    bool knows(const language::Block& block) const;

private:
    void addVariable(const Json& member, const Literal& value, std::optional<Variable> declared);
    void addCollection(const Json& member, Variable declared);
    std::string freeName(std::string_view wanted);

    ImportContext& importer_;
    Declarations& declarations_;
    std::set<std::string, std::less<>> taken_;
    std::map<std::string, int> nameCounts_;
    std::map<std::string, std::size_t> variablesByKey_;
    std::map<std::string, std::string> functionsBySignature_;
    std::set<std::pair<ImplementationKind, std::string>> hostNames_;
};

// The value as code.
std::string literalCode(const Literal& value);

} // namespace stateyard::exchange::xstate
