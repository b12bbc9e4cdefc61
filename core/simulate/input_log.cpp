#include "core/simulate/input_log.h"

namespace stateyard::simulate {
namespace {

using std::chrono::nanoseconds;

nanoseconds lengthOf(const Command& command) {
    const auto* wait = std::get_if<command::Wait>(&command);
    return wait != nullptr ? wait->total : nanoseconds();
}

} // namespace

std::vector<InputLog::Entry>::const_iterator InputLog::entryOf(StepNumber step) const {
    return std::ranges::lower_bound(entries_, step, {}, &Entry::last);
}

bool InputLog::isRoutine(StepNumber step) const {
    if (step == 0)
        return false;
    const Command& command = (*this)[step];
    return std::holds_alternative<command::Wait>(command) ||
           (isFromGame_ && !std::holds_alternative<command::Send>(command) &&
            !std::holds_alternative<command::Restore>(command));
}

nanoseconds InputLog::timeAfter(StepNumber step) const {
    if (step == 0)
        return {};
    const Entry& entry = *entryOf(step);
    return entry.end - lengthOf(entry.command) * static_cast<std::int64_t>(entry.last - step);
}

StepNumber InputLog::stepAt(nanoseconds time) const {
    const auto entry = std::ranges::upper_bound(entries_, std::max(time, nanoseconds()), {}, &Entry::end);
    if (entry == entries_.end())
        return lastStep();
    return entry->last - static_cast<StepNumber>((entry->end - time - nanoseconds(1)) / lengthOf(entry->command)) - 1;
}

std::vector<Command> InputLog::commands(StepNumber after, StepNumber last) const {
    std::vector<Command> all;
    for (auto entry = entryOf(after + 1); after < last; ++entry) {
        const StepNumber upTo = std::min(entry->last, last);
        const auto count = static_cast<std::int64_t>(upTo - std::exchange(after, upTo));
        const nanoseconds dt = lengthOf(entry->command);
        all.push_back(count > 1 ? Command(command::Wait{dt * count, dt}) : entry->command);
    }
    return all;
}

void InputLog::push(const Command& command) {
    const nanoseconds dt = lengthOf(command);
    const nanoseconds before = entries_.empty() ? nanoseconds() : entries_.back().end;
    if (dt.count() == 0 || entries_.empty() || lengthOf(entries_.back().command) != dt)
        entries_.push_back({command, lastStep(), before});
    ++entries_.back().last;
    entries_.back().end += std::min(dt, nanoseconds::max() - before);
}

void InputLog::cutAfter(StepNumber step) {
    const nanoseconds end = timeAfter(step);
    entries_.erase(step == 0 ? entries_.begin() : entryOf(step) + 1, entries_.end());
    if (step == 0)
        return;
    entries_.back().last = step;
    entries_.back().end = end;
}

Command takeStep(std::deque<Command>& commands) {
    if (auto* wait = std::get_if<command::Wait>(&commands.front())) {
        if (wait->total > wait->step.value_or(wait->total))
            return wait->takeUpdate();
        wait->step.reset();
    }
    Command step = std::move(commands.front());
    commands.pop_front();
    return step;
}

} // namespace stateyard::simulate
