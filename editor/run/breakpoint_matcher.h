// Tests one instance against a tab's breakpoints after each microstep.
#pragma once

#include "core/compile/compiler.h"
#include "core/simulate/recording.h"
#include "editor/run/debug_settings.h"

#include <set>

namespace stateyard {

class BreakpointMatcher {
public:
    // A condition that has become true, a state that was entered or a transition that was taken.
    using Hit = std::variant<std::string, StateId, TransitionId>;

    // Never hits.
    BreakpointMatcher() = default;
    // A condition that holds for `instance` must fail before it can hit.
    BreakpointMatcher(const DebugSettings& debugSettings, const SourceMap& sources, const Instance& instance);

    std::optional<Hit> hit(const StepView& sight);

private:
    struct Condition {
        std::string code;
        Formula formula;
        bool held;
    };

    std::vector<Condition> conditions_;
    std::set<StateId> states_;
    std::set<TransitionId> transitions_;
};

} // namespace stateyard
