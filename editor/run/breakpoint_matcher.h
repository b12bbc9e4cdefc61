// Tests one instance against a tab's breakpoints after each microstep.
#pragma once

#include "core/compile/compiler.h"
#include "core/simulate/recording.h"
#include "editor/run/debug_settings.h"

#include <set>

namespace stateyard::run {

class BreakpointMatcher {
public:
    // A condition that has become true, a state that was entered or a transition that was taken.
    using Hit = std::variant<std::string, StateId, TransitionId>;

    // Never hits.
    BreakpointMatcher() = default;
    // A condition that holds for `instance` must fail before it can hit.
    BreakpointMatcher(const DebugSettings& debugSettings, const compile::SourceMap& sources, const Instance& instance);

    std::optional<Hit> hit(const simulate::StepView& sight);

private:
    struct Condition {
        std::string code;
        compile::CompiledExpression formula;
        bool held;
    };

    std::vector<Condition> conditions_;
    std::set<StateId> states_;
    std::set<TransitionId> transitions_;
};

} // namespace stateyard::run
