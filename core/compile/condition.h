// A guard compiled on its own, to be asked of a program's instances while they are at rest.
#pragma once

#include "core/language/syntax.h"
#include "core/support/expected.h"
#include "runtime/instance.h"

namespace stateyard {

class Condition {
public:
    static Expected<Condition, CodeMessage> compile(const Program& program, std::string_view code);

    // A fault goes to the instance's host, and makes the condition false.
    bool holds(Instance& instance) const;
    // The variables that it reads, each once.
    const std::vector<VariableId>& variables() const { return variables_; }

private:
    vm::Code code_;
    std::vector<VariableId> variables_;
};

// The positions of the machine's invariants that do not hold now.
std::vector<std::size_t> brokenInvariants(Instance& instance);

// As Program::findState, but with the reason and the likely fix when there is no such state.
Expected<StateId, std::string> findStateOrExplain(const Program& program, std::string_view reference);

} // namespace stateyard
