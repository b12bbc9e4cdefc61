// Numbers the states in document order, checks the tree, and gives every state its lanes.
#include "core/compile/build.h"
#include "core/support/text.h"

#include <set>

namespace stateyard {
namespace {

vm::Shape shapeOf(const Machine& machine, const State& state) {
    if (state.isHistory())
        return state.kind == StateKind::History ? vm::Shape::History : vm::Shape::DeepHistory;
    if (state.kind == StateKind::Final)
        return vm::Shape::Final;
    if (std::ranges::all_of(state.children, [&](StateHandle child) { return machine[child].isHistory(); }))
        return vm::Shape::Leaf;
    return state.kind == StateKind::Parallel ? vm::Shape::Parallel : vm::Shape::Compound;
}

void numberStates(Build& build) {
    build.sources.states = build.machine.subtree();
    build.stateIds.resize(build.machine.states.extent());
    for (const StateHandle handle : build.sources.states) {
        const State& state = build.machine[handle];
        const auto id = static_cast<std::uint32_t>(build.tables.states.size());
        build.stateIds[indexOf(handle)] = id;
        vm::State& row = build.tables.states.emplace_back();
        row.parent = build.idOf(state.parent);
        row.end = id + 1;
        row.shape = shapeOf(build.machine, state);
        row.lanes = row.shape == vm::Shape::Parallel ? 0 : 1;
        build.tables.stateNames.push_back(state.name);
    }
}

void assignLanes(std::vector<vm::State>& states) {
    for (std::size_t id = states.size() - 1; id > 0; --id) {
        const vm::State& state = states[id];
        vm::State& parent = states[state.parent];
        parent.end = std::max(parent.end, state.end);
        if (!state.isHistory())
            parent.lanes =
                parent.shape == vm::Shape::Parallel ? parent.lanes + state.lanes : std::max(parent.lanes, state.lanes);
    }
    std::vector<std::uint32_t> lanesGiven(states.size());
    for (std::size_t id = 1; id < states.size(); ++id) {
        vm::State& state = states[id];
        state.lane = states[state.parent].lane;
        if (states[state.parent].shape == vm::Shape::Parallel && !state.isHistory()) {
            state.lane += lanesGiven[state.parent];
            lanesGiven[state.parent] += state.lanes;
        }
    }
}

void checkMachineItself(Build& build) {
    const State& root = build.machine[rootState];
    build.checkKeys(rootState, ObjectKind::Machine, root.extra);
    build.checkKeys(rootState, ObjectKind::Capacities, build.machine.declarations.capacities.extra);
    if (!root.canHoldStates())
        build.error({}, "the machine can be parallel, but of no other kind");
    else if (root.children.empty())
        build.error({}, "there are no states yet");
    if (!root.exit.empty())
        build.warn({rootState, CodePart::Exit}, "the machine is never left, so this never runs");
}

void checkState(Build& build, StateHandle handle) {
    const State& state = build.machine[handle];
    const State& parent = build.machine[state.parent];
    const std::string kind =
        state.isHistory() ? "history" : std::string(stateKindNames[static_cast<std::size_t>(state.kind)]);
    build.checkKeys(handle, ObjectKind::State, state.extra);
    build.checkKeys(handle, ObjectKind::StateView, state.viewExtra);
    if (state.name.empty() || state.name.find('/') != std::string::npos)
        build.error({handle}, "the name of a state cannot be empty or hold a '/'");
    if (!state.canHoldStates() && !state.children.empty())
        build.error({handle}, "a " + kind + " state cannot hold states");
    if (parent.kind == StateKind::Parallel && !state.canHoldStates() && !state.isHistory())
        build.error({handle}, "a " + kind + " state cannot be a region of a parallel state; put it inside a region");
    if (state.isHistory() && build.tables.states[build.idOf(state.parent)].shape == vm::Shape::Leaf)
        build.error({handle}, "a history state needs states beside it to remember");
    if (state.isHistory() && state.hasCode())
        build.warn({handle}, "a history state is never active, so its code never runs");
    else if (!state.initialAction.empty() && state.children.empty())
        build.warn({handle, CodePart::Initial}, "there is no state inside to enter, so this never runs");
    if (state.kind == StateKind::Final && state.parent == rootState && !state.transitions.empty())
        build.warn({handle}, "the machine is finished here, so these transitions are never taken");
}

void checkSiblingNames(Build& build, const State& parent) {
    std::set<std::string_view> taken;
    for (const StateHandle child : parent.children) {
        if (const std::string& name = build.machine[child].name; !taken.insert(name).second)
            build.error({child}, "another state beside it is called " + quote(name) + " too; rename one");
    }
}

void linkChildren(Build& build, StateHandle handle) {
    const State& state = build.machine[handle];
    const std::uint32_t id = build.idOf(handle);
    std::vector<std::uint32_t> initial;
    for (const std::uint32_t start : compileTargets(build, handle, state.initial)) {
        if (build.tables.contains(id, start))
            initial.push_back(start);
        else
            build.error({handle}, "its initial state " + quote(build.stateAt(start).name) + " is not inside it");
    }
    if (state.initial.empty()) {
        for (const StateHandle start : build.machine.startsOf(handle))
            initial.push_back(build.idOf(start));
    }
    std::vector<std::uint32_t> histories;
    for (const StateHandle child : state.children) {
        if (build.machine[child].isHistory())
            histories.push_back(build.idOf(child));
    }
    build.tables.states[id].initial = build.addList(initial);
    build.tables.states[id].histories = build.addList(histories);
    build.tables.hasHistory = build.tables.hasHistory || !histories.empty();
}

} // namespace

std::vector<std::uint32_t> compileTargets(Build& build, Element owner, const std::vector<StateRef>& references) {
    const vm::Tables& tables = build.tables;
    std::vector<std::uint32_t> targets;
    for (const StateRef& reference : references) {
        if (const auto* state = std::get_if<StateHandle>(&reference))
            targets.push_back(build.idOf(*state));
        else
            build.error({owner}, build.names.whyNotFound(std::get<std::string>(reference)));
    }
    // A history state lays claim to all of its parent.
    const auto claimOf = [&](std::uint32_t id) {
        return tables.states[id].isHistory() ? tables.states[id].parent : id;
    };
    std::ranges::sort(targets, {}, [&](std::uint32_t id) { return std::pair(claimOf(id), id); });
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    for (std::size_t position = 1; position < targets.size(); ++position) {
        const std::uint32_t first = claimOf(targets[position - 1]);
        const std::uint32_t second = claimOf(targets[position]);
        std::uint32_t common = first;
        while (common != second && !tables.contains(common, second))
            common = tables.states[common].parent;
        if (common == first || tables.states[common].shape != vm::Shape::Parallel) {
            build.error({owner}, quote(build.stateAt(targets[position - 1]).name) + " and " +
                                     quote(build.stateAt(targets[position]).name) +
                                     " can be entered together only from different regions of a parallel state");
        }
    }
    return targets;
}

void compileStates(Build& build) {
    numberStates(build);
    assignLanes(build.tables.states);
    checkMachineItself(build);
    for (const StateHandle handle : build.sources.states) {
        if (handle != rootState)
            checkState(build, handle);
        checkSiblingNames(build, build.machine[handle]);
        linkChildren(build, handle);
    }
}

} // namespace stateyard
