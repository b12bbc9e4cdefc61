// Decides what an instance holds and where, so that it pays only for what its machine uses.
#include "core/compile/context.h"
#include "core/support/containers.h"
#include "runtime/vm/collections.h"
#include "runtime/vm/random.h"
#include "runtime/vm/timer_list.h"

#include <utility>

namespace stateyard::compile {
namespace {

// A queued update is an id and a 64-bit time.
constexpr std::uint32_t smallestRecord = 3;

// Such a choice may still be waiting, with its event, when the next call comes.
bool hasChoiceWithoutFallback(const Context& context) {
    const auto isFallback = [&](TransitionHandle handle) { return context.machine[handle].isUnconditional(); };
    return std::ranges::any_of(context.sources.states, [&](StateHandle handle) {
        const State& state = context.machine[handle];
        return state.kind == StateKind::Choice && std::ranges::none_of(state.transitions, isFallback);
    });
}

// The largest sum of `countIn` over states that can be active together.
std::uint32_t mostAtOnce(const std::vector<vm::State>& states, std::uint32_t (*countIn)(const vm::State&)) {
    std::vector<std::uint32_t> inside(states.size());
    for (std::size_t id = states.size() - 1; id > 0; --id) {
        const std::uint32_t own = inside[id] + countIn(states[id]);
        std::uint32_t& outer = inside[states[id].parent];
        outer = states[states[id].parent].shape == vm::Shape::Parallel ? outer + own : std::max(outer, own);
    }
    return inside[0] + countIn(states[0]);
}

std::uint32_t mostDoneAtOnce(const std::vector<vm::State>& states) {
    return mostAtOnce(states, [](const vm::State& state) { return state.doneEvent != vm::none ? 1U : 0U; });
}

std::uint32_t mostTimersAtOnce(const std::vector<vm::State>& states) {
    return mostAtOnce(states, [](const vm::State& state) { return state.timers.count; });
}

void setCapacities(Context& context) {
    const Declarations& declarations = context.machine.declarations;
    vm::Layout& layout = context.tables.layout;
    std::size_t longest = std::max<std::size_t>(declarations.capacities.stringBytes, context.usage.longestStoredString);
    for (const Variable& variable : declarations.variables) {
        if (variable.initial && variable.type.kind == TypeKind::String)
            longest = std::max(longest, valueOf(*variable.initial).asText().size());
        for (const InitialItem& item : variable.initialItems)
            longest =
                std::max(longest, variable.type.kind == TypeKind::String ? valueOf(item.value).asText().size() : 0);
    }
    layout.stringBytes = static_cast<std::uint32_t>(longest);
    layout.sentCapacity = declarations.capacities.sent;
    layout.delayedCapacity = context.usage.delayedSend ? declarations.capacities.delayed : 0;
    layout.raisedCapacity = context.usage.raise ? declarations.capacities.raised : 0;
    // Every region can reach a final state in one microstep, and every parallel state be done by that.
    const std::vector<vm::State>& states = context.tables.states;
    if (std::ranges::any_of(states, [](const vm::State& state) { return state.doneEvent != vm::none; }))
        layout.raisedCapacity = std::max(
            {static_cast<std::uint32_t>(declarations.capacities.raised), 2 * states[0].lanes, mostDoneAtOnce(states)});
}

// The name comes last, since a delayed event has none and so needs no room for it. But there is room for the fields of
// any event, as a save from before an edit may hold one that the machine no longer sends with a delay.
void layOutEvents(Context& context) {
    vm::Layout& layout = context.tables.layout;
    layout.delayedEventWords = 1;
    for (vm::Event& event : context.tables.events) {
        std::uint32_t next = 1;
        for (vm::Cell& field : event.fields)
            field.offset = std::exchange(next, next + vm::wordsFor(field.type.kind, layout));
        layout.delayedEventWords = std::max(layout.delayedEventWords, next);
    }
    layout.eventWords = std::max(layout.delayedEventWords, smallestRecord);
    if (context.usage.eventName)
        layout.eventName = std::exchange(layout.eventWords, layout.eventWords + vm::wordsFor(TypeKind::String, layout));
}

bool hasObjectsWithGuards(const Context& context) {
    constexpr std::uint32_t fewestLanes = 4;
    return context.expansion && context.tables.hasEventless && context.tables.states[0].lanes >= fewestLanes &&
           std::ranges::any_of(context.expansion->scopes,
                               [](const compose::Scope& scope) { return !scope.objectName.empty(); });
}

// Gives the number of words, which may be too many for the offsets to mean anything.
std::uint64_t layOutInstance(Context& context) {
    vm::Tables& tables = context.tables;
    vm::Layout& layout = tables.layout;
    std::uint64_t words = vm::Layout::firstLane + tables.states[0].lanes;
    const auto take = [&words](std::uint64_t count) {
        return static_cast<std::uint32_t>(std::exchange(words, words + count));
    };
    for (vm::State& state : tables.states) {
        if (state.isHistory())
            state.memory = take(state.shape == vm::Shape::DeepHistory ? tables.states[state.parent].lanes : 1);
    }
    if (hasObjectsWithGuards(context)) {
        layout.settled = take(1);
        for (vm::Cell& variable : tables.variables)
            variable.plainKind = TypeKind::String;
    }
    for (vm::Cell& variable : tables.variables)
        variable.offset = take(variable.isCollection()
                                   ? vm::offsetOfItem(layout, variable, 0) +
                                         std::uint64_t{variable.capacity} * vm::wordsFor(variable.type.kind, layout)
                                   : vm::wordsFor(variable, layout));
    if (context.usage.random)
        layout.random = take(2);
    if (context.usage.eventName || (context.usage.fields && hasChoiceWithoutFallback(context)))
        layout.lastEvent = take(layout.eventWords);
    if (const std::uint64_t entries = mostTimersAtOnce(tables.states) + layout.delayedCapacity; entries > 0) {
        const std::uint32_t timerWords =
            context.usage.variablePeriod ? vm::TimerList::TimerWords : vm::TimerList::Period;
        layout.timerListEntryWords =
            layout.delayedCapacity > 0 ? vm::TimerList::Record + layout.delayedEventWords : timerWords;
        layout.timerListCapacity = static_cast<std::uint32_t>(entries);
        layout.timerList = take(1 + entries * layout.timerListEntryWords);
    }
    layout.words = static_cast<std::uint32_t>(words);
    return words;
}

void fillInitialMemory(Context& context) {
    vm::Tables& tables = context.tables;
    tables.initialMemory.assign(tables.layout.words, 0);
    for (std::size_t position = 0; position < tables.variables.size(); ++position) {
        const vm::Cell& cell = tables.variables[position];
        const Variable& variable = context.machine.declarations.variables[position];
        if (cell.isCollection()) {
            const std::vector<Literal> items = startItemsOf(variable, context.machine.declarations);
            vm::storeItems(tables, cell, &tables.initialMemory[cell.offset], mapTo<Value>(items, valueOf));
        } else if (variable.initial || variable.type.isNumber()) {
            const Literal initial = variable.initial.value_or(std::clamp(0.0, cell.min, cell.max));
            vm::storeValue(tables, cell, tables.initialMemory.data(), valueOf(initial));
        }
    }
    if (tables.layout.random != vm::none)
        vm::Random(tables.initialMemory.data() + tables.layout.random).seed(0);
}

} // namespace

void layOutMemory(Context& context) {
    setCapacities(context);
    layOutEvents(context);
    const vm::Layout& layout = context.tables.layout;
    const std::uint64_t queued = (std::uint64_t{layout.raisedCapacity} + layout.sentCapacity) * layout.eventWords;
    constexpr std::uint64_t mostWords = (std::uint64_t{64} << 20U) / sizeof(vm::Word);
    if (layOutInstance(context) + queued > mostWords)
        context.error({}, "one instance would need more than 64 MB; lower the machine's capacities");
    else
        fillInitialMemory(context);
}

void layOutScratch(vm::Tables& tables) {
    const vm::Layout& layout = tables.layout;
    vm::ScratchLayout& plan = tables.scratch;
    const auto take = [&plan](std::size_t count) { return std::exchange(plan.words, plan.words + count); };
    take(tables.code.arrayWords);
    plan.currentEvent = take(layout.eventWords);
    plan.draftEvent = take(layout.eventWords);
    plan.hostEvent = take(layout.eventWords);
    plan.raised = take(std::size_t{layout.raisedCapacity} * layout.eventWords);
    plan.sent = take(std::size_t{layout.sentCapacity} * layout.eventWords);
    plan.strings = take(std::size_t{tables.code.scratchStrings} * vm::stringWords(layout.stringBytes));
}

} // namespace stateyard::compile
