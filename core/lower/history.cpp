// History states, and the entries that depend on them. Where the states to enter are known only as the machine runs,
// each lane gets a goal: the deepest state that is bound to be entered in it.
#include "core/lower/states.h"

namespace stateyard::lower {
namespace {

using namespace ir;

// Up to this size, a deep history state has a case for each leaf that it can remember.
constexpr std::uint32_t mostStatesForCases = 64;

} // namespace

Node States::record(std::uint32_t history, std::optional<Node> offset) {
    Node slot = context_.slotOf(history);
    return at(load(Storage::History, stateType), offset ? std::move(slot) + *offset : std::move(slot));
}

Node States::goalIn(Node lane) {
    return at(context_.callSlot("goals", stateType, tables_.states[0].lanes), std::move(lane));
}

// It must come before anything inside the state is left.
Node States::remember(std::uint32_t state, std::uint32_t knownChild) {
    const vm::State& row = tables_.states[state];
    Node all;
    for (const std::uint32_t history : context_.list(row.histories)) {
        const bool isDeep = tables_.states[history].shape == vm::Shape::DeepHistory;
        const auto write = [&](Builder& keep) {
            if (isDeep && row.lanes > 1) {
                keep.countUp("lane", intValue(0), intValue(row.lanes), [&](const Node& lane) {
                    keep.add(set(record(history, lane), Context::activeIn(context_.laneOf(state) + lane)));
                });
            } else if (row.shape == vm::Shape::Parallel && !isDeep) {
                keep.add(set(record(history), childrenOf(state).front()));
            } else if (isDeep || std::ranges::none_of(childrenOf(state), [&](auto one) { return hasChildren(one); })) {
                keep.add(set(record(history), context_.deepestIn(state)));
            } else {
                keep.add(
                    byChild(state, context_.deepestIn(state), [&](auto one) { return set(record(history), one); }));
            }
        };
        append(all, knownChild != none && !isDeep ? set(record(history), knownChild)
                                                  : context_.call({"remember", Name::State, history}, voidType, write));
    }
    return all;
}

// Its parent has just been entered.
Node States::resume(std::uint32_t history) {
    return context_.call({"resume", Name::State, history}, voidType, [&](Builder& entry) {
        const vm::State& row = tables_.states[history];
        const vm::State& parent = tables_.states[row.parent];
        const bool isDeep = row.shape == vm::Shape::DeepHistory;
        Node byDefault = enterInside(row.parent, context_.list(row.initial));
        if (row.defaultTransition != none)
            byDefault = block(context_.notify(Hook::TransitionTaken, row.defaultTransition),
                              context_.run(tables_.transitions[row.defaultTransition].action), std::move(byDefault));
        if (isDeep ? parent.lanes > 1 || parent.end - row.parent > mostStatesForCases
                   : parent.shape == vm::Shape::Parallel) {
            Node resumed =
                isDeep ? block(setGoalsFrom(history), reachChildren(row.parent)) : enterInside(row.parent, {});
            entry.add(when(equal(record(history), 0), std::move(byDefault), std::move(resumed)));
            return;
        }
        Node byRecord = switchOn(record(history), true);
        addCase(byRecord, 0, 0, std::move(byDefault));
        for (std::uint32_t state = row.parent + 1; state < parent.end; ++state) {
            const vm::State& inside = tables_.states[state];
            if (isDeep ? inside.isLeaf() : inside.parent == row.parent && !inside.isHistory())
                addCase(byRecord, state, state, enterInside(row.parent, {&state, 1}));
        }
        entry.add(std::move(byRecord));
    });
}

Node States::setGoalsFrom(std::uint32_t history) {
    return context_.call({"aimAtLeavesOf", Name::State, history}, voidType, [&](Builder& aim) {
        aim.countUp(
            "lane", intValue(0), intValue(tables_.states[tables_.states[history].parent].lanes),
            [&](const Node& lane) { aim.add(set(goalIn(context_.laneOf(history) + lane), record(history, lane))); });
    });
}

Node States::clearGoals(std::uint32_t state) {
    const auto write = [&](Builder& clear) {
        const Node first = clear.parameter("first", intType);
        clear.countUp("lane", first, clear.parameter("end", intType),
                      [&](const Node& lane) { clear.add(set(goalIn(lane), 0)); });
    };
    return context_.call({"clearGoals"}, voidType, write, context_.laneOf(state), context_.laneAfter(state));
}

// A history state is resolved when its parent is entered, unless that parent is never left.
Node States::aimAt(std::uint32_t target, const Node& domain) {
    const vm::State& row = tables_.states[target];
    Node asItIs = set(goalIn(context_.laneOf(target)), target);
    if (!row.isHistory())
        return asItIs;
    const auto write = [&](Builder& aim) {
        const Node within = aim.parameter("domain", stateType);
        const auto aimAtEach = [&](StateList states) {
            Node all;
            for (const std::uint32_t state : states)
                append(all, aimAt(state, within));
            return all;
        };
        Node remembered = set(goalIn(context_.laneOf(target)), record(target));
        if (row.shape == vm::Shape::DeepHistory)
            remembered = setGoalsFrom(target);
        else if (tables_.states[row.parent].shape == vm::Shape::Parallel)
            remembered = aimAtEach(childrenOf(row.parent));
        aim.add(when(within < row.parent, std::move(asItIs),
                     when(equal(record(target), 0), aimAtEach(context_.list(row.initial)), std::move(remembered))));
    };
    return context_.call({"aimAt", Name::State, target}, voidType, write, domain);
}

Node States::aimAtAll(std::uint32_t lanesOf, StateList targets, const Node& domain) {
    Node all = block(clearGoals(lanesOf));
    for (const std::uint32_t target : targets)
        append(all, aimAt(target, domain));
    return all;
}

Node States::arriveIn(std::uint32_t domain, StateList targets) {
    const auto isResolvedEarly = [&](std::uint32_t target) {
        return tables_.states[target].isHistory() && !tables_.contains(domain, tables_.states[target].parent);
    };
    if (std::ranges::none_of(targets, isResolvedEarly))
        return enterInside(domain, targets);
    return block(aimAtAll(domain, targets, stateValue(domain)), reachGoalsInside(domain));
}

// One function serves all transitions whose domain depends on history.
Node States::inAnyDomain(std::string_view verb, const Node& domain, Node (States::*write)(std::uint32_t)) {
    const auto writeAll = [&](Builder& any) {
        std::vector<bool> canBeDomain(tables_.states.size());
        for (const vm::Transition& row : tables_.transitions) {
            for (std::uint32_t state = row.source; row.domainFollowsHistory; state = tables_.states[state].parent) {
                canBeDomain[state] =
                    canBeDomain[state] || state == row.outermost || tables_.states[state].shape == vm::Shape::Compound;
                if (state == row.domain)
                    break;
            }
        }
        Node byDomain = switchOn(any.parameter("domain", stateType));
        for (std::uint32_t state = 0; state < canBeDomain.size(); ++state)
            addCase(byDomain, state, state, canBeDomain[state] ? (this->*write)(state) : Node());
        any.add(std::move(byDomain));
    };
    return context_.call({verb}, voidType, writeAll, domain);
}

Node States::leave(const Node& domain) {
    return inAnyDomain("exitInsideDomain", domain, &States::leaveInside);
}

Node States::arriveIn(const Node& domain, const vm::Transition& row) {
    return block(aimAtAll(row.domain, context_.list(row.targets), domain),
                 inAnyDomain("reachGoalsInDomain", domain, &States::reachGoalsInside));
}

// Of the goals in the lanes of one state, those that are inside another.
Node States::countGoals(std::uint32_t lanesOf, std::uint32_t inside) {
    const auto write = [&](Builder& counter) {
        const Node first = counter.parameter("first", intType);
        const Node end = counter.parameter("end", intType);
        const Node outer = counter.parameter("outer", stateType);
        const Node last = counter.parameter("last", stateType);
        const Node count = counter.declare("count", intValue(0));
        counter.countUp("lane", first, end, [&](const Node& lane) {
            counter.add(when(goalIn(lane) > outer && goalIn(lane) <= last, set(count, count + 1)));
        });
        counter.add(giveBack(count));
    };
    return context_.call({"countGoals"}, intType, write, context_.laneOf(lanesOf), context_.laneAfter(lanesOf),
                         stateValue(inside), stateValue(tables_.states[inside].end - 1));
}

// There is a goal inside, and it is no history state of this one.
Node States::reachChildren(std::uint32_t state) {
    return context_.call({"reachChildrenOf", Name::State, state}, voidType, [&](Builder& reach) {
        const vm::State& row = tables_.states[state];
        Node goal = goalIn(context_.laneOf(state));
        // The first lane has no goal if only a later region of a parallel state inside has one.
        if (row.lanes > 1 && row.shape == vm::Shape::Compound && childrenOf(state).size() > 1) {
            goal = reach.declare("goal", goal);
            reach.countUp("lane", context_.laneOf(state), context_.laneAfter(state), [&](const Node& lane) {
                reach.add(when(goal <= state || goal > row.end - 1, set(goal, goalIn(lane))));
            });
        }
        reach.add(byChild(state, goal, [&](auto child) { return block(activate(child), reachGoalsInside(child)); }));
    });
}

Node States::reachGoalsInside(std::uint32_t state) {
    if (!hasChildren(state))
        return {};
    return context_.call({"reachGoalsIn", Name::State, state}, voidType, [&](Builder& reach) {
        const vm::State& row = tables_.states[state];
        Node byGoal = switchOn(goalIn(context_.laneOf(state)));
        for (const std::uint32_t history : context_.list(row.histories))
            addCase(byGoal, history, history, block(resume(history), make(Op::Return, voidType)));
        Node usual = block(context_.run(row.initialAction), enterInside(state, context_.list(row.initial)));
        reach.add(
            block(std::move(byGoal), when(equal(countGoals(state, state), 0), std::move(usual), reachChildren(state))));
    });
}

// The nearest compound state, from this one outward, that holds that many goals.
Node States::domainFrom(std::uint32_t state, const Node& goals) {
    while (state != 0 && tables_.states[state].shape != vm::Shape::Compound)
        state = tables_.states[state].parent;
    if (state == 0)
        return stateValue(0);
    const auto write = [&](Builder& find) {
        const Node all = find.parameter("goals", intType);
        find.add(block(when(equal(all, countGoals(state, state)), giveBack(stateValue(state))),
                       giveBack(domainFrom(tables_.states[state].parent, all))));
    };
    return context_.call({"domainFrom", Name::State, state}, stateType, write, goals);
}

Node States::findDomain(std::uint32_t transition) {
    return context_.call({"domainOf", Name::Transition, transition}, stateType, [&](Builder& find) {
        const vm::Transition& row = tables_.transitions[transition];
        // No history state's parent comes after the last state, so each is resolved.
        find.add(aimAtAll(row.domain, context_.list(row.targets), stateValue(tables_.states[0].end - 1)));
        Node found = domainFrom(row.internal ? row.source : tables_.states[row.source].parent,
                                countGoals(row.domain, row.domain));
        if (row.outermost != 0) {
            const Node nearest = find.declare("nearest", std::move(found));
            found = select(nearest < row.outermost, stateValue(row.outermost), nearest);
        }
        find.add(giveBack(std::move(found)));
    });
}

} // namespace stateyard::lower
