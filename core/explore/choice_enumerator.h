// Makes the choices of one call into the machine, and over repeated runs of that call, every sequence of them.
#pragma once

#include "runtime/vm/code.h"

#include <random>
#include <set>

namespace stateyard::explore {

class ChoiceEnumerator {
public:
    void beginCall() {
        trail_.clear();
        if (!pointsPassed_.empty())
            pointsPassed_.clear();
        beginRun();
    }

    // False once every sequence has had its run.
    bool beginNextRun() {
        while (!trail_.empty() && trail_.back().taken + 1 == trail_.back().count)
            trail_.pop_back();
        if (trail_.empty())
            return false;
        ++trail_.back().taken;
        beginRun();
        return true;
    }

    // A number below `count`. It must not be coasting.
    std::uint64_t choose(std::uint64_t count) {
        if (count == 1)
            return 0;
        if (next_ == trail_.size())
            trail_.push_back({0, count});
        return trail_[next_++].taken;
    }

    // Whether this run has made a choice, and is past those that it shares with the run before.
    bool isPastSharedPrefix() const { return next_ > 0 && next_ == trail_.size() && !isRevisiting_; }

    // `point` is all that decides how the run can go on. From one that has been passed before, every way on is tried
    // anyway, so this run only has to come to an end. That is what keeps loops within a call finite.
    void pass(std::vector<vm::Word> point) {
        isRevisiting_ = !pointsPassed_.insert(std::move(point)).second;
        random_.seed();
    }

    bool isRevisiting() const { return isRevisiting_; }
    std::uint64_t randomChoice(std::uint64_t count) { return random_() / 16 % count; }

private:
    struct Choice {
        std::uint64_t taken;
        std::uint64_t count;
    };

    void beginRun() {
        next_ = 0;
        isRevisiting_ = false;
    }

    std::vector<Choice> trail_;
    std::size_t next_ = 0;
    std::set<std::vector<vm::Word>> pointsPassed_;
    bool isRevisiting_ = false;
    std::minstd_rand random_;
};

} // namespace stateyard::explore
