// Which variables, and which reads in the code, can affect what a machine does or make it fail.
#pragma once

#include "core/explore/value_ranges.h"

#include <set>

namespace stateyard::explore {

class Relevance {
public:
    // Unless it `followsRisks`, what may overflow is taken not to, and the game's strings are taken to fit.
    Relevance(const compile::Context& context, const ir::Module& module, OverflowChecks mayOverflow, bool followsRisks);

    bool matters(VariableId variable) const { return variables_[indexOf(variable)]; }
    // For a search whose situations must have them anyway. Call these before anything else.
    void keep(std::span<const VariableId> variables);
    void takeAsWritten(VariableId variable) { isWritten_[indexOf(variable)] = true; }
    bool isWritten(VariableId variable) const { return isWritten_[indexOf(variable)]; }
    bool fieldMatters(std::uint32_t key) const { return fields_[key]; }
    bool eventNameMatters() const { return eventName_; }
    // These take nodes of the designer's code in the module.
    bool valueMatters(const ir::Node& value) const { return values_.contains(&value); }
    bool matters(const ir::Node& statement) const { return statements_.contains(&statement); }
    bool mayOverflow(const ir::Node& check) const { return mayOverflow_.contains(&check); }
    // A run-time error skips the statement and the rest of its code.
    bool failureMatters(const ir::Node& statement) const { return beforeWhatMatters_.contains(&statement); }

private:
    void weighAll();
    void need(const ir::Node& value);
    bool weighParts(const ir::Node& value);
    bool placeMatters(const ir::Node& store) const;
    bool canFail(const ir::Node& node);
    bool weigh(const ir::Node& statement, bool restMatters);
    bool hasEffect(const ir::Node& statement, bool restMatters);

    const vm::Tables& tables_;
    const ir::Module& module_;
    OverflowChecks mayOverflow_;
    bool followsRisks_;
    bool fieldsCanBeMissing_;
    bool failureMatters_ = false; // of the code being weighed
    std::vector<bool> variables_;
    std::vector<bool> isWritten_;
    std::vector<bool> fields_; // by key
    std::set<std::pair<const ir::Function*, std::uint32_t>> locals_;
    const ir::Function* function_ = nullptr; // the one being weighed
    bool loopMatters_ = false;               // the innermost around the code being weighed
    bool eventName_ = false;
    std::unordered_set<const ir::Node*> values_;
    std::unordered_set<const ir::Node*> statements_;
    std::unordered_set<const ir::Node*> beforeWhatMatters_;
};

// The game's answer may be too long for the machine.
inline bool isTextFromGame(const ir::Node& node) {
    return node.op == ir::Op::HostCall && node.type == ir::textType;
}

} // namespace stateyard::explore
