#include "core/explore/clock.h"

#include "runtime/vm/agenda.h"

namespace stateyard::explore {

Clock::Clock(const vm::Layout& layout, std::int64_t grain) : layout_(layout), grain_(grain) {
    if (layout.agenda != vm::none) {
        const std::int64_t mostTimers = (layout.words - layout.agenda) / layout.agendaEntryWords;
        spacing_ = grain / (2 * mostTimers + 2) * 2;
    }
}

std::optional<std::int64_t> Clock::deadline(vm::Word* words) const {
    if (timerCount(words) == 0)
        return std::nullopt;
    const vm::Agenda agenda(words + layout_.agenda, layout_);
    return agenda.left(agenda.soonest());
}

std::optional<std::int64_t> Clock::tick(vm::Word* words) const {
    if (!isFine() || timerCount(words) == 0)
        return std::nullopt;
    const vm::Agenda agenda(words + layout_.agenda, layout_);
    std::int64_t nearest = grain_;
    bool isOnTheGrain = false;
    for (std::uint32_t timer = 0; timer < agenda.size(); ++timer) {
        const std::int64_t remainder = agenda.left(timer) % grain_;
        isOnTheGrain = isOnTheGrain || remainder == 0;
        nearest = remainder == 0 ? nearest : std::min(nearest, remainder);
    }
    const std::int64_t time = isOnTheGrain ? nearest / 2 : nearest;
    return time < *deadline(words) ? std::optional(time) : std::nullopt;
}

void Clock::pass(vm::Word* words, std::int64_t time) const {
    vm::Agenda(words + layout_.agenda, layout_).pass(time);
}

void Clock::normalise(vm::Word* words) const {
    if (!isFine() || timerCount(words) == 0)
        return;
    const vm::Agenda agenda(words + layout_.agenda, layout_);
    std::vector<std::int64_t> remainders{0};
    for (std::uint32_t timer = 0; timer < agenda.size(); ++timer)
        remainders.push_back(agenda.left(timer) % grain_);
    std::ranges::sort(remainders);
    remainders.erase(std::unique(remainders.begin(), remainders.end()), remainders.end());
    for (std::uint32_t timer = 0; timer < agenda.size(); ++timer) {
        const std::int64_t remainder = agenda.left(timer) % grain_;
        const std::int64_t rank = std::ranges::find(remainders, remainder) - remainders.begin();
        vm::storeWide(agenda.at(timer) + vm::Agenda::Left, agenda.left(timer) - remainder + rank * spacing_);
    }
}

bool Clock::goToNextRegion(vm::Word* words) const {
    const auto time = tick(words);
    if (time) {
        pass(words, *time);
        normalise(words);
    }
    return time.has_value();
}

} // namespace stateyard::explore
