#include "core/exchange/xstate/differences.h"

#include "core/exchange/xstate/event_matching.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {
namespace {

class DifferenceFinder {
public:
    explicit DifferenceFinder(const Machine& machine) : machine_(machine) {}

    std::vector<Difference> find(const StateNames& names) {
        for (const Shadowing& shadowing : findShadowings(machine_, names))
            add(machine_[shadowing.outer].source,
                "XState skips a transition of {} when a region inside takes the same event; Stateyard can take both");
        for (const StateHandle state : machine_.subtree()) {
            checkRegions(state);
            for (const TransitionHandle transition : machine_[state].transitions)
                checkHistoryTargets(machine_[transition]);
        }
        checkFinish();
        return std::move(found_);
    }

private:
    void add(StateHandle state, std::string_view form) {
        std::string text = fmt::format(fmt::runtime(form), shownState(machine_, state));
        if (said_.insert(text).second)
            found_.push_back({state, std::move(text)});
    }

    template <typename Test>
    bool hasInside(StateHandle top, Test test) const {
        return std::ranges::any_of(machine_.subtree(top), [&](StateHandle state) { return test(machine_[state]); });
    }

    bool hasEventless(const State& state) const {
        return !state.isHistory() && std::ranges::any_of(state.transitions, [this](TransitionHandle one) {
            return machine_[one].isEventless();
        });
    }

    void checkRegions(StateHandle handle) {
        const State& state = machine_[handle];
        if (state.kind != StateKind::Parallel)
            return;
        int eventlessRegions = 0;
        for (const StateHandle region : state.children) {
            eventlessRegions += hasInside(region, [this](const State& one) { return hasEventless(one); }) ? 1 : 0;
            if (!machine_[region].initialAction.empty())
                add(region, "XState skips the initial action of the region {} when a transition targets a state in "
                            "another region");
        }
        if (eventlessRegions > 1 || (eventlessRegions > 0 && hasEventless(state)))
            add(handle, "when regions of {} take transitions without a trigger at once, XState takes them in the order "
                        "in which their active states were entered, and Stateyard in document order");
    }

    void checkHistoryTargets(const Transition& transition) {
        for (const StateHandle target : resolvedStates(transition.targets)) {
            const StateHandle owner = machine_[target].parent;
            const bool isFromInside = machine_.isAtOrInside(transition.source, owner);
            if (!machine_[target].isHistory() || !isFromInside || machine_[transition.source].isHistory())
                continue;
            const auto [entry, isNew] = hasLevels_.try_emplace(owner);
            if (isNew)
                entry->second = machine_[owner].kind == StateKind::Parallel ||
                                std::ranges::any_of(machine_[owner].children,
                                                    [this](auto child) { return !machine_[child].children.empty(); });
            if (entry->second)
                add(target, "a transition to {} from inside its parent may leave and enter other states on XState");
        }
    }

    void checkFinish() {
        if (machine_[rootState].kind == StateKind::Parallel &&
            hasInside(rootState, [](const State& one) { return one.kind == StateKind::Final; }) &&
            hasInside(rootState, [](const State& one) { return !one.exit.empty(); }))
            add(rootState, "when all regions of {} are done, XState runs their exit code, and Stateyard does not");
    }

    const Machine& machine_;
    std::vector<Difference> found_;
    std::set<std::string> said_;
    std::map<StateHandle, bool> hasLevels_;
};

} // namespace

std::vector<Difference> findDifferences(const Machine& machine, const StateNames& names) {
    return DifferenceFinder(machine).find(names);
}

bool hasTimers(const Machine& machine, StateHandle state) {
    return std::ranges::any_of(machine[state].transitions, [&](TransitionHandle transition) {
        return std::holds_alternative<Timer>(machine[transition].trigger);
    });
}

std::string shownState(const Machine& machine, StateHandle state) {
    return state == rootState ? "the machine" : quote(machine.path(state));
}

} // namespace stateyard::exchange::xstate
