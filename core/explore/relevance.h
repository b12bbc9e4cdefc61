// Which variables, and which reads in the code, can affect what a machine does or make it fail.
#pragma once

#include "core/explore/value_ranges.h"

namespace stateyard::explore {

class Relevance {
public:
    // Unless it `followsRisks`, what may overflow is taken not to, and the game's strings are taken to fit.
    Relevance(const Build& build, Operations mayOverflow, bool followsRisks);

    bool matters(VariableId variable) const { return variables_[indexOf(variable)]; }
    bool fieldMatters(std::uint32_t key) const { return fields_[key]; }
    bool eventNameMatters() const { return eventName_; }
    // These take nodes of the build's own trees.
    bool matters(const Expr& expression) const { return expressions_.contains(&expression); }
    bool matters(const Statement& statement) const { return statements_.contains(&statement); }
    bool mayOverflow(const Expr& expression) const { return mayOverflow_.contains(&expression); }
    // A run-time error skips the statement and the rest of its code.
    bool failureMatters(const Statement& statement) const { return beforeWhatMatters_.contains(&statement); }

private:
    void need(const Expr& expression);
    bool needWhatCanFail(const Expr& expression);
    bool weigh(const Block& block, bool restMatters);
    bool weigh(const Statement& statement, bool restMatters);
    void weighEvent(const Expr& call);

    Operations mayOverflow_;
    bool followsRisks_;
    const vm::Tables& tables_;
    bool fieldsCanBeMissing_;
    bool failureMatters_ = false; // of the code being weighed
    std::vector<bool> variables_;
    std::vector<bool> fields_; // by key
    bool eventName_ = false;
    std::unordered_set<const Expr*> expressions_;
    std::unordered_set<const Statement*> statements_;
    std::unordered_set<const Statement*> beforeWhatMatters_;
};

} // namespace stateyard::explore
