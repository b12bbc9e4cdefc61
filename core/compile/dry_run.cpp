#include "core/compile/dry_run.h"

#include <algorithm>

namespace stateyard {

void DryRun::send(std::uint32_t event) {
    constexpr int mostMicrosteps = 16;
    take(enabledBy(event));
    for (int microsteps = 0; tables_.hasEventless && words_.goesOn(); ++microsteps) {
        const std::uint32_t transition = enabledWithoutEvent();
        if (transition == vm::none)
            return;
        if (microsteps == mostMicrosteps)
            words_.giveUp();
        take(transition);
    }
}

void DryRun::stayAtRest() {
    obstacles |= vm::UpdatesWatched;
    for (std::uint32_t state = deepest_; words_.goesOn(); state = tables_.states[state].parent) {
        if (tables_.states[state].update != vm::none)
            obstacles |= vm::UpdateCode;
        if (state == 0)
            break;
    }
    if (enabledWithoutEvent() != vm::none)
        words_.giveUp();
}

std::uint32_t DryRun::enabledBy(std::uint32_t event) {
    for (std::uint32_t state = deepest_; words_.goesOn(); state = tables_.states[state].parent) {
        for (const vm::Listener& listener : tables_.states[state].listeners.of(tables_.listeners)) {
            if (!words_.goesOn() ||
                (listener.hears(event) && words_.run(tables_.transitions[listener.transition].guard)))
                return listener.transition;
        }
        if (state == 0)
            break;
    }
    return vm::none;
}

std::uint32_t DryRun::enabledWithoutEvent() {
    for (std::uint32_t state = deepest_; words_.goesOn(); state = tables_.states[state].parent) {
        for (const std::uint32_t transition : tables_.states[state].eventless.of(tables_.lists)) {
            if (!words_.goesOn() || words_.run(tables_.transitions[transition].guard))
                return transition;
        }
        if (state == 0)
            break;
    }
    return vm::none;
}

void DryRun::take(std::uint32_t transition) {
    if (transition == vm::none || !words_.goesOn())
        return;
    const vm::Transition& row = tables_.transitions[transition];
    tookTransition = true;
    if (row.domain == vm::none) {
        words_.run(row.action);
        return;
    }
    obstacles |= vm::StatesWatched;
    const std::uint32_t target = onlyOf(row.targets);
    const bool resumesFromWithin =
        tables_.states[target].isHistory() && !tables_.contains(row.domain, tables_.states[target].parent);
    if (row.domainFollowsHistory || resumesFromWithin || tables_.states[row.domain].shape != vm::Shape::Compound)
        words_.giveUp();
    leaveBelow(row.domain);
    words_.run(row.action);
    enterBelow(row.domain, target);
}

// No code reads or writes a history, so it can be recorded on the way.
void DryRun::leaveBelow(std::uint32_t domain) {
    const std::uint32_t leaf = deepest_;
    for (std::uint32_t child = vm::none; deepest_ != domain && words_.goesOn();) {
        const vm::State& row = tables_.states[deepest_];
        for (const std::uint32_t history : row.histories.of(tables_.lists)) {
            const vm::State& record = tables_.states[history];
            words_.write(record.memory, {vm::none, record.shape == vm::Shape::DeepHistory ? leaf : child});
        }
        pass(row, row.exit);
        child = deepest_;
        setDeepest(row.parent);
    }
}

void DryRun::enterBelow(std::uint32_t state, std::uint32_t goal) {
    while (tables_.states[state].shape == vm::Shape::Compound && words_.goesOn()) {
        const vm::State& row = tables_.states[state];
        if (goal == state) {
            words_.run(row.initialAction);
            goal = onlyOf(row.initial);
        } else if (tables_.states[goal].isHistory() && tables_.states[goal].parent == state) {
            goal = resume(goal);
        } else {
            std::uint32_t child = goal;
            while (tables_.states[child].parent != state && words_.goesOn())
                child = tables_.states[child].parent;
            setDeepest(state = child);
            pass(tables_.states[state], tables_.states[state].entry);
        }
    }
}

// Narrows down what the history state remembers, by halves.
std::uint32_t DryRun::resume(std::uint32_t history) {
    const vm::State& row = tables_.states[history];
    std::vector<std::uint32_t> possible{0};
    for (std::uint32_t state = row.parent + 1; state < tables_.states[row.parent].end && words_.goesOn(); ++state) {
        const vm::State& inside = tables_.states[state];
        if (row.shape == vm::Shape::History ? inside.parent == row.parent && !inside.isHistory()
                                            : inside.shape == vm::Shape::Leaf || inside.shape == vm::Shape::Final)
            possible.push_back(state);
    }
    const Term record = words_.read(row.memory);
    const std::uint32_t remembered = *std::partition_point(
        possible.begin(), possible.end() - 1, [&](std::uint32_t state) { return words_.isAbove(record, state); });
    if (remembered != 0)
        return remembered;
    if (row.defaultTransition != vm::none)
        words_.run(tables_.transitions[row.defaultTransition].action);
    return onlyOf(row.initial);
}

std::uint32_t DryRun::onlyOf(vm::Range states) {
    if (states.count != 1)
        words_.giveUp();
    return tables_.lists[states.first];
}

void DryRun::pass(const vm::State& state, std::uint32_t code) {
    if (state.timers.count > 0 || state.lanes > 1 ||
        (state.shape != vm::Shape::Leaf && state.shape != vm::Shape::Compound))
        words_.giveUp();
    words_.run(code);
}

void DryRun::setDeepest(std::uint32_t state) {
    deepest_ = state;
    words_.write(vm::Layout::firstLane + tables_.states[state].lane, {vm::none, state});
}

} // namespace stateyard
