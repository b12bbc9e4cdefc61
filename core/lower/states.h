// Lowers entering, leaving and updating states, with their history, timers and done events.
#pragma once

#include "core/lower/context.h"

namespace stateyard::lower {

using StateList = std::span<const std::uint32_t>;

class States {
public:
    explicit States(Context& context) : context_(context), tables_(context.tables) {}

    // Enters a state, and then all that is to be active inside it so as to reach the goals.
    Node enter(std::uint32_t state, StateList goals = {});
    // The same inside a state that is active already. Its history states, and those around it, are resolved at once.
    Node arriveIn(std::uint32_t domain, StateList targets);
    // Leaves all that is inside `domain`, given that `source` is active.
    Node leave(std::uint32_t domain, std::uint32_t source);
    // These three are for a transition that aims at a history state from within. Its domain depends on what that
    // remembers.
    Node findDomain(std::uint32_t transition);
    Node leave(const Node& domain);
    Node arriveIn(const Node& domain, const vm::Transition& row);
    // Runs the update code of a state, after that of the states around it in its lane.
    Node update(std::uint32_t state);

private:
    // states.cpp
    Node enterInside(std::uint32_t state, StateList goals);
    Node activate(std::uint32_t state);
    Node signalDone(std::uint32_t finalState);
    Node isDone(std::uint32_t state);
    Node leaveUpTo(std::uint32_t domain, std::uint32_t from);
    Node leaveInside(std::uint32_t state);
    Node deactivate(std::uint32_t state);
    // Without history states.
    std::vector<std::uint32_t> childrenOf(std::uint32_t state) const;
    bool hasChildren(std::uint32_t state) const { return tables_.states[state].end > state + 1; }

    // What `forChild` gives for the child that holds the state `inner`, or for each region.
    template <typename ForChild>
    Node byChild(std::uint32_t state, Node inner, ForChild forChild) {
        const std::vector<std::uint32_t> children = childrenOf(state);
        const bool isAll = tables_.states[state].shape == vm::Shape::Parallel || children.size() == 1;
        Node all = isAll ? Node() : switchOn(std::move(inner));
        for (const std::uint32_t child : children) {
            if (isAll)
                append(all, forChild(child));
            else
                addCase(all, child, tables_.states[child].end - 1, forChild(child));
        }
        return all;
    }

    // history.cpp
    Node remember(std::uint32_t state, std::uint32_t knownChild);
    Node resume(std::uint32_t history);
    Node record(std::uint32_t history, std::optional<Node> offset = {});
    Node goalIn(Node lane);
    Node setGoalsFrom(std::uint32_t history);
    Node clearGoals(std::uint32_t state);
    Node aimAt(std::uint32_t target, const Node& domain);
    Node aimAtAll(std::uint32_t lanesOf, StateList targets, const Node& domain);
    Node inAnyDomain(std::string_view verb, const Node& domain, Node (States::*write)(std::uint32_t));
    Node domainFrom(std::uint32_t state, const Node& goals);
    Node reachChildren(std::uint32_t state);
    Node reachGoalsInside(std::uint32_t state);
    Node countGoals(std::uint32_t lanesOf, std::uint32_t inside);

    Context& context_;
    const vm::Tables& tables_;
};

} // namespace stateyard::lower
