// Which variables, and which reads in the code, can affect what a machine does or make it fail.
#pragma once

#include "core/explore/magnitudes.h"

#include <unordered_set>

namespace stateyard::explore {

class Relevance {
public:
    explicit Relevance(const Build& build);

    bool matters(VariableId variable) const { return variables_[indexOf(variable)]; }
    bool fieldMatters(std::uint32_t key) const { return fields_[key]; }
    bool eventNameMatters() const { return eventName_; }
    // These two take nodes of the build's own trees.
    bool matters(const Expr& expression) const { return expressions_.contains(&expression); }
    bool matters(const Statement& statement) const { return statements_.contains(&statement); }

private:
    void need(const Expr& expression);
    bool needWhatCanFail(const Expr& expression);
    bool weigh(const Block& block);
    bool weigh(const Statement& statement);
    void weighEvent(const Expr& call);

    Magnitudes magnitudes_;
    const vm::Tables& tables_;
    std::vector<bool> variables_;
    std::vector<bool> fields_; // by key
    bool eventName_ = false;
    std::unordered_set<const Expr*> expressions_;
    std::unordered_set<const Statement*> statements_;
};

} // namespace stateyard::explore
