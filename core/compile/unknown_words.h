// Runs code on an instance whose words are known only to lie in ranges, for as far as whole numbers will take it.
#pragma once

#include "runtime/vm/tables.h"

#include <map>

namespace stateyard {

struct Interval {
    std::int64_t low = std::numeric_limits<std::int32_t>::min();
    std::int64_t high = std::numeric_limits<std::int32_t>::max();
};

// What a word held before the call, plus a number. Without a word, the number alone.
struct Term {
    std::uint32_t word = vm::none;
    std::int64_t number = 0;
};

// Is the word above the threshold?
struct Question {
    std::uint32_t word;
    std::int32_t threshold;
};

// Once it is stuck, on a question or for good, its answers mean nothing.
class UnknownWords {
public:
    using Known = std::map<std::uint32_t, Interval>;

    UnknownWords(const vm::Tables& tables, const Known& known, std::int64_t& budget)
        : tables_(tables), known_(known), budget_(budget) {}

    Term read(std::uint32_t word) const;
    void write(std::uint32_t word, Term term) { written_[word] = term; }
    bool isAbove(Term term, std::int64_t threshold);
    // Gives a guard's result.
    bool run(std::uint32_t address);
    // Asks what it takes to rule out every overflow, but that of the last sum in a word before `firstUnchecked`.
    void ruleOutOverflow(std::uint32_t firstUnchecked);

    Interval rangeOf(std::uint32_t word) const;
    const std::map<std::uint32_t, Term>& written() const { return written_; }
    void giveUp() { isStuck_ = true; }
    // Counts a piece of work against the budget.
    bool goesOn() { return !(isStuck_ = isStuck_ || --budget_ < 0); }
    const std::optional<Question>& question() const { return question_; }

private:
    void perform(const vm::Instruction& instruction);
    Term pop();
    void pushTruth(bool holds) { stack_.push_back({vm::none, holds ? 1 : 0}); }
    bool isWithin(Term term, Interval range) { return isAbove(term, range.low - 1) && !isAbove(term, range.high); }
    bool relates(Term left, Term right, std::uint32_t relation);
    Term sum(Term left, Term right);
    void store(const vm::Cell& variable, Term term);

    const vm::Tables& tables_;
    const Known& known_;
    std::int64_t& budget_;
    std::map<std::uint32_t, Term> written_;
    Known withoutOverflow_;
    std::vector<Term> stack_;
    std::optional<Question> question_;
    bool isStuck_ = false;
};

} // namespace stateyard
