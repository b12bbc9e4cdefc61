#include "core/explore/time_model.h"

namespace stateyard::explore {

TimeModel::TimeModel(const vm::Layout& layout, std::int64_t grain) : layout_(layout), grain_(grain) {
    if (layout.timerList != vm::none) {
        const std::int64_t mostTimers = layout.timerListCapacity;
        spacing_ = grain / (2 * mostTimers + 2) * 2;
    }
}

void TimeModel::forgetTimes(const vm::Layout& layout, vm::Word* words) {
    if (layout.timerList == vm::none)
        return;
    using vm::TimerList;
    const TimerList timerList(words + layout.timerList, layout);
    const std::uint32_t size = layout.timerListEntryWords;
    for (std::uint32_t timer = 0; timer < timerList.size(); ++timer) {
        vm::Word* entry = timerList.at(timer);
        vm::storeWide(entry + TimerList::Left, untimedDelay);
        if (entry[TimerList::Owner] != vm::none && size >= TimerList::TimerWords &&
            vm::loadWide<std::int64_t>(entry + TimerList::Period) > 0)
            vm::storeWide(entry + TimerList::Period, untimedDelay);
        for (; entry != timerList.at(0) && std::lexicographical_compare(entry, entry + size, entry - size, entry);
             entry -= size)
            std::swap_ranges(entry, entry + size, entry - size);
    }
}

std::optional<std::int64_t> TimeModel::tick(vm::Word* words) const {
    if (!isFine() || timerCount(words) == 0)
        return std::nullopt;
    const vm::TimerList timerList(words + layout_.timerList, layout_);
    std::int64_t nearest = grain_;
    bool isOnTheGrain = false;
    for (std::uint32_t timer = 0; timer < timerList.size(); ++timer) {
        const std::int64_t remainder = timerList.left(timer) % grain_;
        isOnTheGrain = isOnTheGrain || remainder == 0;
        nearest = remainder == 0 ? nearest : std::min(nearest, remainder);
    }
    const std::int64_t time = isOnTheGrain ? nearest / 2 : nearest;
    return time < *deadline(words) ? std::optional(time) : std::nullopt;
}

void TimeModel::pass(vm::Word* words, std::int64_t time) const {
    vm::TimerList(words + layout_.timerList, layout_).pass(time);
}

void TimeModel::normalise(vm::Word* words) const {
    if (!isFine() || timerCount(words) == 0)
        return;
    const vm::TimerList timerList(words + layout_.timerList, layout_);
    std::vector<std::int64_t> remainders{0};
    for (std::uint32_t timer = 0; timer < timerList.size(); ++timer)
        remainders.push_back(timerList.left(timer) % grain_);
    std::ranges::sort(remainders);
    remainders.erase(std::unique(remainders.begin(), remainders.end()), remainders.end());
    for (std::uint32_t timer = 0; timer < timerList.size(); ++timer) {
        const std::int64_t remainder = timerList.left(timer) % grain_;
        const std::int64_t rank = std::ranges::find(remainders, remainder) - remainders.begin();
        vm::storeWide(timerList.at(timer) + vm::TimerList::Left, timerList.left(timer) - remainder + rank * spacing_);
    }
}

bool TimeModel::goToNextRegion(vm::Word* words) const {
    if (!isFine())
        return false;
    const auto time = tick(words);
    if (time) {
        pass(words, *time);
        normalise(words);
    }
    return time.has_value();
}

} // namespace stateyard::explore
