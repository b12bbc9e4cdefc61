// An expression compiled on its own, to be asked of a program's instances. Asking changes nothing.
#pragma once

#include "core/lower/lower.h"
#include "core/support/expected.h"
#include "runtime/vm/tables.h"
#include "stateyard/instance.h"

#include <map>

namespace stateyard::compile {

// Panels show a variable of a use as Troll/health, which code writes as Troll.health.
std::string withPathsAsCode(const Program& program, std::string code);

class CompiledExpression {
public:
    // Names in the code, each for a variable or a function whose own name code cannot write.
    using Aliases = std::map<std::string, std::string>;

    // `wanted` is Bool, Float or String. A string can be joined from values of any type, as in log().
    // `role` is what an error calls the expression.
    static Expected<CompiledExpression, language::CodeMessage> compile(const Program& program, std::string_view code,
                                                                       TypeKind wanted = TypeKind::Bool,
                                                                       std::string_view role = "the condition",
                                                                       const Aliases& aliases = {});

    struct Failure {
        std::string cause;
    };

    Expected<Literal, Failure> evaluate(const Instance& instance) const;
    // False if it fails.
    bool holds(const Instance& instance) const;
    // The variables that it reads, each once.
    const std::vector<VariableId>& variables() const { return variables_; }
    // With its types checked. Text is a call of log().
    const lower::CodeTree& tree() const { return tree_; }

private:
    lower::CodeTree tree_;
    TypeKind type_ = TypeKind::Bool;
    vm::Code code_;
    std::uint32_t address_ = 0;
    std::vector<VariableId> variables_;
};

// The positions of the machine's invariants that do not hold now.
std::vector<std::size_t> brokenInvariants(Instance& instance);

// As Program::findState, but with the reason and the likely fix when there is no such state.
Expected<StateId, std::string> findStateOrExplain(const Program& program, std::string_view reference);

} // namespace stateyard::compile
