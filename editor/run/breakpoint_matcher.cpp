#include "editor/run/breakpoint_matcher.h"

namespace stateyard::run {
namespace {

template <typename Id, typename Handle>
std::set<Id> idsAmong(const std::set<Element>& breakpoints, const std::vector<Handle>& handles) {
    std::set<Id> ids;
    for (std::uint32_t position = 0; !breakpoints.empty() && position < handles.size(); ++position) {
        if (breakpoints.contains(handles[position]))
            ids.insert(Id{position});
    }
    return ids;
}

std::set<Element> inWhole(const DebugSettings& debugSettings, const compile::SourceMap& sources) {
    std::set<Element> elements;
    for (const auto& [uses, element] : debugSettings.breakpoints()) {
        if (const auto found = sources.inWhole(uses, element))
            elements.insert(*found);
    }
    return elements;
}

bool holdsOnceStarted(const compile::CompiledExpression& formula, const Instance& instance) {
    return instance.isStarted() && formula.holds(instance);
}

} // namespace

BreakpointMatcher::BreakpointMatcher(const DebugSettings& debugSettings, const compile::SourceMap& sources,
                                     const Instance& instance)
    : states_(idsAmong<StateId>(inWhole(debugSettings, sources), sources.states)),
      transitions_(idsAmong<TransitionId>(inWhole(debugSettings, sources), sources.transitions)) {
    for (const std::string& code : debugSettings.conditions()) {
        if (const auto formula = compile::CompiledExpression::compile(instance.program(), code))
            conditions_.push_back({code, *formula, holdsOnceStarted(*formula, instance)});
    }
}

std::optional<BreakpointMatcher::Hit> BreakpointMatcher::hit(const simulate::StepView& sight) {
    std::optional<Hit> found;
    for (Condition& condition : conditions_) {
        if (!std::exchange(condition.held, holdsOnceStarted(condition.formula, sight.instance)) && condition.held)
            found = condition.code;
    }
    for (const StateId state : sight.entered) {
        if (states_.contains(state))
            found = state;
    }
    for (const TransitionId transition : sight.taken) {
        if (transitions_.contains(transition))
            found = transition;
    }
    return found;
}

} // namespace stateyard::run
