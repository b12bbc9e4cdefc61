// How time passes while exploring.
//
// A coarse clock goes straight to the next deadline. That misses nothing until an input starts one timer while another
// runs, for then it matters when the input came.
//
// A fine clock has a grain that divides every delay. All that can matter about the timers is then how many whole grains
// each has left, and the order of their remainders: the regions of Alur and Dill's timed automata. It ticks from each
// such region to the next.
//
// An abstraction is untimed: it knows only which timers run.
#pragma once

#include "runtime/vm/tables.h"
#include "runtime/vm/timer_list.h"

namespace stateyard::explore {

class TimeModel {
public:
    // Times are in nanoseconds. Without a grain it is coarse.
    explicit TimeModel(const vm::Layout& layout, std::int64_t grain = 0);

    static constexpr std::int64_t untimedDelay = 1'000'000'000;
    // Gives each timer that delay, and sorts them.
    static void forgetTimes(const vm::Layout& layout, vm::Word* words);

    bool isFine() const { return grain_ > 0; }
    std::int64_t grain() const { return grain_; }
    // Whether a grain has enough nanoseconds to keep the remainders of all timers apart.
    bool isUsable() const { return spacing_ > 0; }

    // These take an instance's words.
    std::uint32_t timerCount(const vm::Word* words) const {
        return layout_.timerList == vm::none ? 0 : words[layout_.timerList];
    }
    std::optional<std::int64_t> deadline(vm::Word* words) const {
        if (timerCount(words) == 0)
            return std::nullopt;
        const vm::TimerList timerList(words + layout_.timerList, layout_);
        return timerList.left(timerList.soonest());
    }
    // The time to the next region, unless something falls due by then.
    std::optional<std::int64_t> tick(vm::Word* words) const;
    void pass(vm::Word* words, std::int64_t time) const;
    // Moves the timers to the one point that stands for their region.
    void normalise(vm::Word* words) const;
    // Ticks and standardises. False if there is no tick.
    bool goToNextRegion(vm::Word* words) const;

private:
    const vm::Layout& layout_;
    std::int64_t grain_;
    std::int64_t spacing_ = 0;
};

} // namespace stateyard::explore
