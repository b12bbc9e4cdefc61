// Turns code into the names that a config holds. What was imported keeps its name; the rest is named by its own text.
#pragma once

#include "core/exchange/xstate/event_matching.h"
#include "core/exchange/xstate/module_writer.h"

namespace stateyard::exchange::xstate {

// All the code must parse.
class CodeWriter {
public:
    CodeWriter(const Machine& machine, const StateNames& names, const StatePaths& paths);

    std::vector<Json> actions(const std::string& code, StateHandle scope);
    // The whole as one name, which may then be given params.
    std::optional<std::string> actionName(const std::string& code, StateHandle scope);
    // `code` is the transition's guard, with whatever else its events need. With `matchesOnlyEvents` it is false for
    // timers and updates.
    std::optional<Json> guard(TransitionHandle transition, const std::string& code, bool matchesOnlyEvents);
    // The key in `after`, which is none of those that the state has already.
    std::string delay(const Timer& timer, StateHandle scope, const std::set<std::string>& taken);

    ModuleWriter sidecar;

private:
    Json drawGuardOf(TransitionHandle transition, bool matchesOnlyEvents);
    std::optional<Json> importedForm(ImplementationKind role, const language::Expr& expression);
    std::optional<std::string> importedDelay(const language::Expr& seconds);
    std::string withAbsoluteReferences(std::string code, StateHandle scope) const;
    bool isNameTaken(ImplementationKind role, const std::string& name) const;

    const Machine& machine_;
    const StateNames& names_;
    EventNames events_;
    std::map<std::string, const Function*> functions_;
    std::set<std::pair<ImplementationKind, std::string>> hostNames_;
    std::map<std::string, int> periodsNamed_;
    std::map<TransitionHandle, std::size_t> choices_; // numbered by their first alternative
};

// In milliseconds, if the expression is a plain number of seconds.
std::optional<double> constantDelayOf(const std::string& seconds);

} // namespace stateyard::exchange::xstate
