// Enumerates every sequence of choices that one call into the machine can make, over repeated runs of that call.
#pragma once

#include "runtime/vm/code.h"

#include <algorithm>
#include <optional>
#include <random>
#include <set>
#include <span>

namespace stateyard::explore {

// Unknown is for a number that an abstraction does not follow.
enum class Decider : std::uint8_t { Game, Chance, Unknown };

struct Choice {
    std::uint64_t taken = 0;
    std::uint64_t count = 0;
    Decider decider = Decider::Game;
    double chance = 1; // of the one that was taken, if chance decides
};

class ChoiceEnumerator {
public:
    void beginCall() {
        trail_.clear();
        if (!pointsPassed_.empty())
            pointsPassed_.clear();
        beginRun();
    }

    bool hasNextRun() const {
        return std::ranges::any_of(trail_, [](const Choice& choice) { return choice.taken + 1 < choice.count; });
    }

    void beginNextRun() {
        while (trail_.back().taken + 1 == trail_.back().count)
            trail_.pop_back();
        ++trail_.back().taken;
        beginRun();
    }

    // A number below `count`. On a revisit it is a random one.
    std::uint64_t choose(std::uint64_t count, Decider decider) {
        return choose(count, decider, [count](std::uint64_t) { return 1 / static_cast<double>(count); });
    }

    template <typename ChanceOf>
    std::uint64_t choose(std::uint64_t count, Decider decider, ChanceOf chanceOf) {
        constexpr std::size_t deepestTree = 400;
        constexpr double leastChance = 1e-20;
        if (count == 1)
            return 0;
        if (listsWholeTree && (next_ == deepestTree || chance_ < leastChance))
            isRevisiting_ = true;
        if (isRevisiting_)
            return random_() / 16 % count;
        if (next_ == trail_.size())
            trail_.push_back({0, count, decider});
        Choice& choice = trail_[next_++];
        if (decider == Decider::Chance)
            chance_ *= choice.chance = chanceOf(choice.taken);
        return choice.taken;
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
    // Of this run.
    std::span<const Choice> choices() const { return trail_; }
    double chance() const { return chance_; }

    // For those who pass no points. A run that is very deep or very unlikely then counts as revisiting.
    bool listsWholeTree = false;

private:
    void beginRun() {
        next_ = 0;
        chance_ = 1;
        isRevisiting_ = false;
    }

    std::vector<Choice> trail_;
    std::size_t next_ = 0;
    double chance_ = 1;
    std::set<std::vector<vm::Word>> pointsPassed_;
    bool isRevisiting_ = false;
    std::minstd_rand random_;
};

// Works out a value for a call's tree of choices, from those of its runs in the order of their enumeration.
template <typename Value>
class ChoiceFolder {
public:
    struct Outcome {
        double chance = 1;
        Value value;
    };

    // `combine` takes who decides, and the outcomes. The tree's value comes with its last run.
    template <typename Combine>
    std::optional<Value> add(std::span<const Choice> choices, Value value, Combine combine) {
        levels_.resize(std::max(levels_.size(), choices.size()));
        for (std::size_t depth = choices.size(); depth-- > 0;) {
            levels_[depth].push_back({choices[depth].chance, std::move(value)});
            if (choices[depth].taken + 1 < choices[depth].count)
                return std::nullopt;
            value = combine(choices[depth].decider, levels_[depth]);
            levels_[depth].clear();
        }
        return value;
    }

private:
    std::vector<std::vector<Outcome>> levels_;
};

} // namespace stateyard::explore
