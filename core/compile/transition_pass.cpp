// Numbers the transitions, checks their targets, and works out what each one leaves.
#include "core/compile/context.h"
#include "core/support/text.h"

namespace stateyard::compile {
namespace {

bool isHistoryOf(const vm::Tables& tables, std::uint32_t state, std::uint32_t parent) {
    return tables.states[state].isHistory() && tables.states[state].parent == parent;
}

void addTransition(Context& context, TransitionHandle handle, std::size_t position) {
    vm::Tables& tables = context.tables;
    const Transition& transition = context.machine[handle];
    context.checkKeys(handle, transition.isWire() ? format::ObjectKind::Wire : format::ObjectKind::Transition,
                      transition.extra);
    context.checkKeys(handle, format::ObjectKind::TransitionView, transition.viewExtra);
    const auto* timer = std::get_if<Timer>(&transition.trigger);
    if (timer != nullptr && trimmed(timer->seconds).empty())
        context.error({handle, CodePart::Delay}, "the time is missing; write it like 3s or 250ms");

    const std::vector<std::uint32_t> targets = compileTargets(context, handle, transition.targets);
    vm::Transition row;
    row.source = context.idOf(transition.source);
    row.targets = context.addList(targets);
    row.internal = transition.internal;
    row.isWire = transition.isWire();
    if (context.expansion)
        row.outermost = context.idOf((*context.expansion)[context.expansion->originOf(handle).scope].state);
    row.repeats = timer != nullptr && timer->repeats;
    row.label = transitionLabel(context.names, transition, position);
    if (!targets.empty())
        row.domain = tables.domainOf(row, std::ranges::min(targets), std::ranges::max(targets));
    row.domainFollowsHistory = std::ranges::any_of(targets, [&](std::uint32_t target) {
        return tables.states[target].isHistory() && tables.contains(tables.states[target].parent, row.source);
    });
    context.transitionIds[indexOf(handle)] = static_cast<std::uint32_t>(tables.transitions.size());
    context.sources.transitions.push_back(handle);
    tables.transitions.push_back(std::move(row));
}

void linkTriggers(Context& context, const State& state, vm::State& row) {
    linkAlternatives(context, state);
    std::vector<std::uint32_t> eventless;
    std::vector<std::uint32_t> timers;
    for (const TransitionHandle handle : state.transitions) {
        const Transition& transition = context.machine[handle];
        if (std::holds_alternative<Eventless>(transition.trigger)) {
            eventless.push_back(context.idOf(handle));
            if (transition.isUnconditional() && transition.targets.empty() && !transition.isWeighted())
                context.warn({handle}, trimmed(transition.action).empty()
                                           ? "this transition is still blank; give it an event, a guard or a target"
                                           : "with no trigger, guard or target this is taken again and again");
            continue;
        }
        if (transition.timer() != nullptr && !sharesTimer(context.tables, context.idOf(handle)))
            timers.push_back(context.idOf(handle));
        if (state.kind == StateKind::Choice && !transition.isWire())
            context.warn({handle}, "a choice is left at once, by guards alone; remove this trigger");
    }
    row.eventless = context.addList(eventless);
    row.timers = context.addList(timers);
    context.tables.hasEventless = context.tables.hasEventless || !eventless.empty();
}

// With nothing remembered and no default, a history state enters its parent as usual.
vm::Range usualStart(Context& context, std::uint32_t parent) {
    const vm::Tables& tables = context.tables;
    const vm::State& row = tables.states[parent];
    const auto initial = row.initial.of(tables.lists);
    if (!initial.empty() && !isHistoryOf(tables, initial.front(), parent))
        return row.initial;
    std::vector<std::uint32_t> starts;
    for (std::uint32_t child = parent + 1; child < row.end; child = tables.states[child].end) {
        if (!tables.states[child].isHistory() && (starts.empty() || row.shape == vm::Shape::Parallel))
            starts.push_back(child);
    }
    return context.addList(starts);
}

void linkHistoryDefault(Context& context, const State& state, vm::State& row) {
    if (state.transitions.empty()) {
        row.initial = usualStart(context, row.parent);
        return;
    }
    const TransitionHandle handle = state.transitions.front();
    const Transition& transition = context.machine[handle];
    if (state.transitions.size() > 1)
        context.error({state.transitions[1]}, "a history state can have only one transition, its default");
    if (!std::holds_alternative<Eventless>(transition.trigger) || !transition.guard.empty() ||
        transition.targets.empty())
        context.error({handle}, "a history state's default needs a target, and takes no trigger or guard");
    if (transition.isWeighted())
        context.error({handle, CodePart::Weight},
                      "a history state's default takes no weight; let it lead to a choice that has weights");
    row.defaultTransition = context.idOf(handle);
    const vm::Range targets = context.tables.transitions[row.defaultTransition].targets;
    row.initial = targets;
    for (const std::uint32_t target : targets.of(context.tables.lists)) {
        if (!context.tables.contains(row.parent, target) || isHistoryOf(context.tables, target, row.parent)) {
            context.error({handle}, "a history state's default must lead to a state that it could remember, not to " +
                                        quote(context.stateAt(target).name));
            row.initial = {};
        }
    }
}

} // namespace

void compileTransitions(Context& context) {
    context.transitionIds.resize(context.machine.transitions.extent());
    for (const StateHandle handle : context.sources.states) {
        const State& state = context.machine[handle];
        for (std::size_t position = 0; position < state.transitions.size(); ++position)
            addTransition(context, state.transitions[position], position);
        vm::State& row = context.tables.states[context.idOf(handle)];
        if (row.isHistory())
            linkHistoryDefault(context, state, row);
        else
            linkTriggers(context, state, row);
    }
}

} // namespace stateyard::compile
