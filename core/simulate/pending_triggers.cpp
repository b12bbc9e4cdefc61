#include "core/simulate/pending_triggers.h"

#include "core/model/state_names.h"
#include "runtime/vm/private_access.h"
#include "runtime/vm/timer_list.h"

namespace stateyard::simulate {

std::vector<EventId> sendableEvents(const Program& program) {
    const vm::Tables& tables = vm::tablesOf(program);
    std::vector<bool> handled(tables.events.size());
    for (const vm::EventTrigger& listener : tables.listeners)
        std::fill_n(handled.begin() + listener.events.first, listener.events.count, true);
    std::vector<EventId> events;
    for (std::uint32_t event = vm::unknownEvent + 1; event < handled.size(); ++event) {
        if (handled[event] && tables.events[event].emits == vm::none &&
            !tables.events[event].name.starts_with(doneEventPrefix))
            events.emplace_back(event);
    }
    return events;
}

bool isInternal(const Program& program, EventId event) {
    return vm::tablesOf(program).events[indexOf(event)].isInternal;
}

std::vector<StateId> statesListeningFor(const Program& program, EventId event) {
    std::vector<StateId> states;
    for (const vm::EventTrigger& listener : vm::tablesOf(program).listeners) {
        const StateId source = program.source(TransitionId{listener.transition});
        if (listener.matches(indexOf(event)) && std::ranges::count(states, source) == 0)
            states.push_back(source);
    }
    return states;
}

std::vector<RunningTimer> runningTimers(const Instance& instance) {
    const vm::Layout& layout = vm::tablesOf(instance.program()).layout;
    std::vector<RunningTimer> timers;
    if (layout.timerList == vm::none || instance.isFinished())
        return timers;
    std::vector<vm::Word> words(vm::wordsOf(instance).begin() + layout.timerList, vm::wordsOf(instance).end());
    const vm::TimerList timerList(words.data(), layout);
    for (std::uint32_t position = 0; position < timerList.size(); ++position) {
        const vm::Word* entry = timerList.at(position);
        RunningTimer& timer = timers.emplace_back(RunningTimer{TransitionId{entry[vm::TimerList::Owner]},
                                                               std::chrono::nanoseconds(timerList.left(position))});
        if (entry[vm::TimerList::Owner] == vm::none)
            timer.owner = EventId{entry[vm::TimerList::Record]};
    }
    std::ranges::stable_sort(timers, {}, &RunningTimer::left);
    return timers;
}

} // namespace stateyard::simulate
