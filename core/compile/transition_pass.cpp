// Numbers the transitions, checks their targets, and works out what each one leaves.
#include "core/compile/build.h"
#include "core/support/text.h"

namespace stateyard {
namespace {

bool isHistoryOf(const vm::Tables& tables, std::uint32_t state, std::uint32_t parent) {
    return tables.states[state].isHistory() && tables.states[state].parent == parent;
}

void addTransition(Build& build, TransitionHandle handle, std::size_t position) {
    vm::Tables& tables = build.tables;
    const Transition& transition = build.machine[handle];
    build.checkKeys(handle, ObjectKind::Transition, transition.extra);
    build.checkKeys(handle, ObjectKind::TransitionView, transition.viewExtra);
    const auto* timer = std::get_if<Timer>(&transition.trigger);
    if (timer != nullptr && trimmed(timer->seconds).empty())
        build.error({handle, CodePart::Delay}, "the time is missing; write it like 3s or 250ms");

    const std::vector<std::uint32_t> targets = compileTargets(build, handle, transition.targets);
    vm::Transition row;
    row.source = build.idOf(transition.source);
    row.targets = build.addList(targets);
    row.internal = transition.internal;
    row.repeats = timer != nullptr && timer->repeats;
    row.label = transitionLabel(build.names, transition, position);
    if (!targets.empty())
        row.domain = tables.domainOf(row, std::ranges::min(targets), std::ranges::max(targets));
    row.domainFollowsHistory = std::ranges::any_of(targets, [&](std::uint32_t target) {
        return tables.states[target].isHistory() && tables.contains(tables.states[target].parent, row.source);
    });
    build.transitionIds[indexOf(handle)] = static_cast<std::uint32_t>(tables.transitions.size());
    build.sources.transitions.push_back(handle);
    tables.transitions.push_back(std::move(row));
}

void linkTriggers(Build& build, const State& state, vm::State& row) {
    std::vector<std::uint32_t> eventless;
    std::vector<std::uint32_t> timers;
    for (const TransitionHandle handle : state.transitions) {
        const Transition& transition = build.machine[handle];
        if (std::holds_alternative<Eventless>(transition.trigger)) {
            eventless.push_back(build.idOf(handle));
            if (transition.isUnconditional() && transition.targets.empty())
                build.warn({handle}, trimmed(transition.action).empty()
                                         ? "this transition is still blank; give it an event, a guard or a target"
                                         : "with no trigger, guard or target this is taken again and again");
            continue;
        }
        if (std::holds_alternative<Timer>(transition.trigger))
            timers.push_back(build.idOf(handle));
        if (state.kind == StateKind::Choice)
            build.warn({handle}, "a choice is left at once, by guards alone; remove this trigger");
    }
    row.eventless = build.addList(eventless);
    row.timers = build.addList(timers);
    build.tables.hasEventless = build.tables.hasEventless || !eventless.empty();
}

// With nothing remembered and no default, a history state enters its parent as usual.
vm::Range usualStart(Build& build, std::uint32_t parent) {
    const vm::Tables& tables = build.tables;
    const vm::State& row = tables.states[parent];
    const auto initial = row.initial.of(tables.lists);
    if (!initial.empty() && !isHistoryOf(tables, initial.front(), parent))
        return row.initial;
    std::vector<std::uint32_t> starts;
    for (std::uint32_t child = parent + 1; child < row.end; child = tables.states[child].end) {
        if (!tables.states[child].isHistory() && (starts.empty() || row.shape == vm::Shape::Parallel))
            starts.push_back(child);
    }
    return build.addList(starts);
}

void linkHistoryDefault(Build& build, const State& state, vm::State& row) {
    if (state.transitions.empty()) {
        row.initial = usualStart(build, row.parent);
        return;
    }
    const TransitionHandle handle = state.transitions.front();
    const Transition& transition = build.machine[handle];
    if (state.transitions.size() > 1)
        build.error({state.transitions[1]}, "a history state can have only one transition, its default");
    if (!std::holds_alternative<Eventless>(transition.trigger) || !transition.guard.empty() ||
        transition.targets.empty())
        build.error({handle}, "a history state's default needs a target, and takes no trigger or guard");
    row.defaultTransition = build.idOf(handle);
    const vm::Range targets = build.tables.transitions[row.defaultTransition].targets;
    row.initial = targets;
    for (const std::uint32_t target : targets.of(build.tables.lists)) {
        if (!build.tables.contains(row.parent, target) || isHistoryOf(build.tables, target, row.parent)) {
            build.error({handle}, "a history state's default must lead to a state that it could remember, not to " +
                                      quote(build.stateAt(target).name));
            row.initial = {};
        }
    }
}

} // namespace

void compileTransitions(Build& build) {
    build.transitionIds.resize(build.machine.transitions.extent());
    for (const StateHandle handle : build.sources.states) {
        const State& state = build.machine[handle];
        for (std::size_t position = 0; position < state.transitions.size(); ++position)
            addTransition(build, state.transitions[position], position);
        vm::State& row = build.tables.states[build.idOf(handle)];
        if (row.isHistory())
            linkHistoryDefault(build, state, row);
        else
            linkTriggers(build, state, row);
    }
}

} // namespace stateyard
