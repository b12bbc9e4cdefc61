// An instance's running timers and delayed events, in the order in which they started.
// Entries hold the time left, not a date, so instances in the same situation have the same words.
#pragma once

#include "runtime/vm/inlining.h"
#include "runtime/vm/storage.h"

#include <algorithm>

namespace stateyard::vm {

class TimerList {
public:
    // A timer has a period (zero for `after`), unless all the machine's periods are in its tables. A delayed event has
    // an id to cancel it by, and a record.
    enum Entry : std::uint32_t { Left = 0, Owner = 2, Period = 3, TimerWords = 5, CancelId = 3, Record = 4 };

    TimerList(Word* words, const Layout& layout) : words_(words), entryWords_(layout.timerListEntryWords) {}

    std::uint32_t size() const { return words_[0]; }
    Word* at(std::uint32_t position) const { return words_ + 1 + std::size_t{position} * entryWords_; }
    std::int64_t left(std::uint32_t position) const { return loadWide<std::int64_t>(at(position) + Left); }

    // `transition` is none for a delayed event.
    Word* add(std::uint32_t transition, std::int64_t delay) {
        Word* entry = at(words_[0]++);
        storeWide(entry + Left, delay);
        entry[Owner] = transition;
        return entry;
    }

    void addTimer(std::uint32_t transition, std::int64_t delay, std::int64_t period) {
        Word* entry = add(transition, delay);
        if (entryWords_ >= TimerWords)
            storeWide(entry + Period, period);
    }

    void remove(std::uint32_t position) {
        std::copy(at(position + 1), at(size()), at(position));
        std::fill_n(at(--words_[0]), entryWords_, Word{0});
    }

    template <typename Predicate>
    void removeIf(Predicate matches) {
        for (std::uint32_t position = size(); position-- > 0;) {
            if (matches(at(position)))
                remove(position);
        }
    }

    std::uint32_t delayedEvents() const {
        std::uint32_t count = 0;
        for (std::uint32_t position = 0; position < size(); ++position)
            count += at(position)[Owner] == none ? 1 : 0;
        return count;
    }

    // The first of those that fall due soonest, or none.
    std::uint32_t soonest() const {
        std::uint32_t best = none;
        for (std::uint32_t position = 0; position < size(); ++position) {
            if (best == none || left(position) < left(best))
                best = position;
        }
        return best;
    }

    void pass(std::int64_t time) {
        for (Word *entry = at(0), *end = at(size()); entry != end; entry += entryWords_)
            storeWide(entry + Left, loadWide<std::int64_t>(entry + Left) - time);
    }

private:
    Word* words_;
    std::uint32_t entryWords_;
};

inline std::int64_t periodOf(const Tables& tables, const Word* timer) {
    return tables.layout.timerListEntryWords >= TimerList::TimerWords
               ? loadWide<std::int64_t>(timer + TimerList::Period)
               : tables.transitions[timer[TimerList::Owner]].fixedPeriod;
}

// False, and nothing changed, if a timer or a delayed event falls due within that time.
STATEYARD_ALWAYS_INLINE inline bool passIfNoneDue(const Layout& layout, Word* memory, std::int64_t time) {
    if (layout.timerList == none)
        return true;
    // A processor cannot foresee how many timers run, so a short list is gone through to its end.
    constexpr std::uint32_t shortList = 4;
    Word* const list = memory + layout.timerList;
    const std::uint32_t size = list[0];
    const std::uint32_t entryWords = layout.timerListEntryWords;
    const std::uint32_t end = layout.timerListCapacity <= shortList ? layout.timerListCapacity : size;
    std::int64_t dueIfNegative = 0;
    Word* entry = list + 1;
    for (std::uint32_t position = 0; position < end; ++position, entry += entryWords) {
        const std::int64_t onesIfUsed = -std::int64_t{position < size};
        const std::int64_t left = loadWide<std::int64_t>(entry) - (time & onesIfUsed);
        dueIfNegative |= left + onesIfUsed;
        storeWide(entry, left);
    }
    if (dueIfNegative < 0) [[unlikely]]
        TimerList(list, layout).pass(-time);
    return dueIfNegative >= 0;
}

} // namespace stateyard::vm
