// Numbers the states in document order, checks the tree, and gives every state its lanes.
#include "core/compile/context.h"
#include "core/support/text.h"

#include <set>

namespace stateyard::compile {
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

void numberStates(Context& context) {
    context.sources.states = context.machine.subtree();
    context.stateIds.resize(context.machine.states.extent());
    for (const StateHandle handle : context.sources.states) {
        const State& state = context.machine[handle];
        const auto id = static_cast<std::uint32_t>(context.tables.states.size());
        context.stateIds[indexOf(handle)] = id;
        vm::State& row = context.tables.states.emplace_back();
        row.parent = context.idOf(state.parent);
        row.end = id + 1;
        row.shape = shapeOf(context.machine, state);
        row.lanes = row.shape == vm::Shape::Parallel ? 0 : 1;
        context.tables.stateNames.push_back(state.name);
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

void checkMachineItself(Context& context) {
    const State& root = context.machine[rootState];
    context.checkKeys(rootState, format::ObjectKind::Machine, root.extra);
    context.checkKeys(rootState, format::ObjectKind::Capacities, context.machine.declarations.capacities.extra);
    if (!root.canHoldStates())
        context.error({}, "the machine can be parallel, but of no other kind");
    else if (root.children.empty())
        context.error({}, "there are no states yet");
    if (!root.exit.empty())
        context.problems.push_back({Severity::Warning,
                                    {rootState, CodePart::Exit},
                                    "the machine is never left, so this runs only where another machine uses this one",
                                    LintRule::Unused});
}

void checkState(Context& context, StateHandle handle) {
    const State& state = context.machine[handle];
    const State& parent = context.machine[state.parent];
    const std::string kind =
        state.isHistory() ? "history" : std::string(format::stateKindNames[static_cast<std::size_t>(state.kind)]);
    context.checkKeys(handle, format::ObjectKind::State, state.extra);
    context.checkKeys(handle, format::ObjectKind::StateView, state.viewExtra);
    if (state.name.empty() || state.name.find('/') != std::string::npos)
        context.error({handle}, "the name of a state cannot be empty or hold a '/'");
    if (!state.canHoldStates() && !state.children.empty() && !state.use)
        context.error({handle}, "a " + kind + " state cannot hold states");
    if (parent.kind == StateKind::Parallel && !state.canHoldStates() && !state.isHistory() && !state.use)
        context.error({handle}, "a " + kind + " state cannot be a region of a parallel state; put it inside a region");
    if (state.isHistory() && context.tables.states[context.idOf(state.parent)].shape == vm::Shape::Leaf)
        context.error({handle}, "a history state needs states beside it to remember");
    if (state.isHistory() && state.hasCode())
        context.warn({handle}, "a history state is never active, so its code never runs");
    else if (!state.initialAction.empty() && state.children.empty())
        context.warn({handle, CodePart::Initial}, "there is no state inside to enter, so this never runs");
    if (state.kind == StateKind::Final && state.parent == rootState && !state.transitions.empty())
        context.warn({handle}, "the machine is finished here, so these transitions are never taken");
}

void checkSiblingNames(Context& context, const State& parent) {
    std::set<std::string_view> taken;
    for (const StateHandle child : parent.children) {
        if (const std::string& name = context.machine[child].name; !taken.insert(name).second)
            context.error({child}, "another state beside it is called " + quote(name) + " too; rename one");
    }
}

void linkChildren(Context& context, StateHandle handle) {
    const State& state = context.machine[handle];
    const std::uint32_t id = context.idOf(handle);
    std::vector<std::uint32_t> initial;
    for (const std::uint32_t start : compileTargets(context, handle, state.initial)) {
        if (context.tables.contains(id, start))
            initial.push_back(start);
        else
            context.error({handle}, "its initial state " + quote(context.stateAt(start).name) + " is not inside it");
    }
    if (state.initial.empty()) {
        for (const StateHandle start : context.machine.startsOf(handle))
            initial.push_back(context.idOf(start));
    }
    std::vector<std::uint32_t> histories;
    for (const StateHandle child : state.children) {
        if (context.machine[child].isHistory())
            histories.push_back(context.idOf(child));
    }
    context.tables.states[id].initial = context.addList(initial);
    context.tables.states[id].histories = context.addList(histories);
    context.tables.hasHistory = context.tables.hasHistory || !histories.empty();
}

} // namespace

std::vector<std::uint32_t> compileTargets(Context& context, Element owner, const std::vector<StateRef>& references) {
    const vm::Tables& tables = context.tables;
    std::vector<std::uint32_t> targets;
    for (const StateRef& reference : references) {
        if (const auto* state = std::get_if<StateHandle>(&reference))
            targets.push_back(context.idOf(*state));
        else
            context.error({owner}, context.names.whyNotFound(std::get<std::string>(reference)));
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
            context.error({owner}, quote(context.stateAt(targets[position - 1]).name) + " and " +
                                       quote(context.stateAt(targets[position]).name) +
                                       " can be entered together only from different regions of a parallel state");
        }
    }
    return targets;
}

void compileStates(Context& context) {
    numberStates(context);
    assignLanes(context.tables.states);
    checkMachineItself(context);
    for (const StateHandle handle : context.sources.states) {
        if (handle != rootState)
            checkState(context, handle);
        checkSiblingNames(context, context.machine[handle]);
        linkChildren(context, handle);
    }
}

} // namespace stateyard::compile
