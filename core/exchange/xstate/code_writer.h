// Turns code into the names that a config holds. What was imported keeps its name; the rest is named by its own text.
#pragma once

#include "core/exchange/xstate/module_writer.h"

namespace stateyard::exchange::xstate {

// All the code must parse.
class CodeWriter {
public:
    CodeWriter(const Machine& machine, const StateNames& names, const StatePaths& paths);

    std::vector<Json> actions(const std::string& code, StateHandle scope);
    // The whole as one name, which may then be given params.
    std::optional<std::string> actionName(const std::string& code, StateHandle scope);
    std::optional<Json> guard(const std::string& code, StateHandle scope, bool matchesOnlyEvents);
    // The key in `after`, which is none of those that the state has already.
    std::string delay(const Timer& timer, StateHandle scope, const std::set<std::string>& taken);

    ModuleWriter sidecar;

private:
    std::optional<Json> importedForm(ImplementationKind role, const language::Expr& expression);
    std::optional<std::string> importedDelay(const language::Expr& seconds);
    std::string withAbsoluteReferences(std::string code, StateHandle scope) const;
    bool isNameTaken(ImplementationKind role, const std::string& name) const;

    const Machine& machine_;
    const StateNames& names_;
    std::map<std::string, const Function*> functions_;
    std::set<std::pair<ImplementationKind, std::string>> hostNames_;
    std::map<std::string, int> periodsNamed_;
};

// In milliseconds, if the expression is a plain number of seconds.
std::optional<double> constantDelayOf(const std::string& seconds);

} // namespace stateyard::exchange::xstate
