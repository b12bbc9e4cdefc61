#include "core/lower/states.h"

#include <ranges>

namespace stateyard::lower {

using namespace ir;

constexpr std::uint32_t mostLanesEnteredOneByOne = 32;

std::vector<std::uint32_t> States::childrenOf(std::uint32_t state) const {
    std::vector<std::uint32_t> children;
    for (std::uint32_t child = state + 1; child < tables_.states[state].end; child = tables_.states[child].end) {
        if (!tables_.states[child].isHistory())
            children.push_back(child);
    }
    return children;
}

Node States::enter(std::uint32_t state, StateList goals) {
    if (!hasChildren(state))
        return activate(state);
    std::vector<std::uint32_t> inside;
    std::ranges::copy_if(goals, std::back_inserter(inside), [&](auto goal) { return tables_.contains(state, goal); });
    if (!inside.empty())
        return block(activate(state), enterInside(state, inside));
    return context_.call({"start", Name::State, state}, voidType, [&](Builder& start) {
        const vm::State& row = tables_.states[state];
        start.add(
            block(activate(state), context_.run(row.initialAction), enterInside(state, context_.list(row.initial))));
    });
}

Node States::enterInside(std::uint32_t state, StateList goals) {
    const std::vector<vm::State>& states = tables_.states;
    if (goals.size() == 1 && states[goals[0]].isHistory() && states[goals[0]].parent == state)
        return resume(goals[0]);
    if (states[state].shape == vm::Shape::Compound) {
        std::uint32_t child = goals[0];
        while (states[child].parent != state)
            child = states[child].parent;
        return enter(child, goals);
    }
    // Else each transition into a wide state would be as long as it has regions.
    if (states[state].lanes > mostLanesEnteredOneByOne && !goals.empty() && goals.size() < mostLanesEnteredOneByOne)
        return block(aimAtAll(state, goals, stateValue(state)), reachChildren(state));
    Node all;
    for (const std::uint32_t region : childrenOf(state))
        append(all, enter(region, goals));
    return all;
}

Node States::activate(std::uint32_t state) {
    return context_.call({"enter", Name::State, state}, voidType, [&](Builder& entry) {
        const vm::State& row = tables_.states[state];
        entry.add(block(set(context_.deepestIn(state), state), context_.notify(Hook::StateEntered, state),
                        context_.run(row.entry), context_.notify(Hook::OnEnter, state)));
        for (const std::uint32_t timer : context_.list(row.timers))
            entry.add(context_.run(tables_.transitions[timer].delay));
        if (row.shape == vm::Shape::Final)
            entry.add(signalDone(state));
    });
}

Node States::signalDone(std::uint32_t finalState) {
    Node finishing = block(set(Context::status(), vm::Finished), set(context_.isOver(), 1));
    const std::uint32_t parent = tables_.states[finalState].parent;
    if (parent == 0)
        return finishing;
    Builder faults(context_.module, {});
    faults.site = {.part = CodePart::Entry, .owner = finalState};
    const auto raising = [&](std::uint32_t state) {
        const std::uint32_t done = tables_.states[state].doneEvent;
        return block(
            service(Service::BeginEvent, eventValue(done)),
            when(!service(Service::RaiseEvent), faults.report(FaultKind::RaisedQueueFull, tables_.events[done].name)));
    };
    Node signals = raising(parent);
    for (auto outer = tables_.parallelAround(parent); outer != none; outer = tables_.parallelAround(outer))
        append(signals, when(isDone(outer), raising(outer)));
    if (tables_.states[0].shape != vm::Shape::Parallel)
        return signals;
    return when(isDone(0), std::move(finishing), std::move(signals));
}

Node States::isDone(std::uint32_t state) {
    return context_.call({"isDone", Name::State, state}, boolType, [&](Builder& test) {
        const bool isParallel = tables_.states[state].shape == vm::Shape::Parallel;
        for (const std::uint32_t child : childrenOf(state)) {
            if (isParallel)
                test.add(when(!isDone(child), giveBack(boolean(false))));
            else if (tables_.states[child].shape == vm::Shape::Final)
                test.add(when(equal(context_.deepestIn(state), child), giveBack(boolean(true))));
        }
        test.add(giveBack(boolean(isParallel)));
    });
}

// Only the way from the source up to the domain is known, and only above the outermost parallel state on it.
Node States::leave(std::uint32_t domain, std::uint32_t source) {
    std::uint32_t from = source;
    for (std::uint32_t state = source; state != domain;) {
        state = tables_.states[state].parent;
        from = tables_.states[state].shape == vm::Shape::Parallel ? state : from;
    }
    return leaveUpTo(domain, from);
}

Node States::leaveUpTo(std::uint32_t domain, std::uint32_t from) {
    Node all;
    for (std::uint32_t state = from, child = none; state != domain;
         child = std::exchange(state, tables_.states[state].parent))
        append(all, remember(state, child));
    append(all, leaveInside(from));
    for (std::uint32_t state = from; state != domain; state = tables_.states[state].parent)
        append(all, deactivate(state));
    return all;
}

Node States::leaveInside(std::uint32_t state) {
    if (!hasChildren(state))
        return {};
    return context_.call({"exitInside", Name::State, state}, voidType, [&](Builder& exit) {
        if (tables_.states[state].shape == vm::Shape::Compound) {
            exit.add(byChild(state, context_.deepestIn(state), [&](auto child) { return leaveUpTo(state, child); }));
            return;
        }
        const std::vector<std::uint32_t> regions = childrenOf(state);
        for (const std::uint32_t region : regions | std::views::reverse)
            exit.add(leaveUpTo(state, region));
    });
}

Node States::deactivate(std::uint32_t state) {
    return context_.call({"exit", Name::State, state}, voidType, [&](Builder& exit) {
        const vm::State& row = tables_.states[state];
        for (const std::uint32_t timer : context_.list(row.timers))
            exit.add(service(Service::StopTimer, transitionValue(timer)));
        exit.add(block(context_.run(row.exit), context_.notify(Hook::OnExit, state),
                       set(context_.deepestIn(state), tables_.states[row.parent].lane == row.lane ? row.parent : 0),
                       context_.notify(Hook::StateExited, state)));
    });
}

// Outermost first in each lane makes document order over all lanes.
Node States::update(std::uint32_t state) {
    const vm::State& row = tables_.states[state];
    const auto write = [&] {
        return block(state != 0 && tables_.states[row.parent].lane == row.lane ? update(row.parent) : Node(),
                     context_.run(row.update), context_.notify(Hook::OnUpdate, state));
    };
    if (!hasChildren(state))
        return write();
    return context_.call({"update", Name::State, state}, voidType, [&](Builder& chain) { chain.add(write()); });
}

} // namespace stateyard::lower
