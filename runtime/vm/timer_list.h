// An instance's running timers and delayed events, in the order in which they started.
// Entries hold the time left, not a date, so instances in the same situation have the same words.
#pragma once

#include "runtime/vm/storage.h"

#include <algorithm>

namespace stateyard::vm {

class TimerList {
public:
    // A timer has a period (zero for `after`). A delayed event has an id to cancel it by, and a record.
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

    bool passIfNoneDue(std::int64_t time) {
        for (std::uint32_t position = 0; position < size(); ++position) {
            if (left(position) <= time)
                return false;
        }
        pass(time);
        return true;
    }

private:
    Word* words_;
    std::uint32_t entryWords_;
};

} // namespace stateyard::vm
