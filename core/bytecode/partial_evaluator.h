// Runs the intermediate form on an instance whose words are known only to lie in ranges, for as far as whole numbers
// will take it.
#pragma once

#include "core/ir/ir.h"
#include "runtime/vm/tables.h"

namespace stateyard::bytecode {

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
struct ThresholdTest {
    std::uint32_t word;
    std::int32_t threshold;
};

// These are few, and a list keeps its memory from one run to the next. The last for a word counts.
template <typename Value>
using WordMap = std::vector<std::pair<std::uint32_t, Value>>;

// Once it is stuck, on a question or for good, its answers mean nothing.
class PartialEvaluator {
public:
    PartialEvaluator(const ir::Module& module, const vm::Tables& tables) : module_(module), tables_(tables) {}

    // Begins a call into the machine. `event` is the current one.
    void begin(std::uint32_t event);
    Term call(std::uint32_t function, std::span<const Term> arguments = {});
    // Asks what it takes to rule out every overflow, but that of the last sum in a word before `firstUnchecked`.
    void ruleOutOverflow(std::uint32_t firstUnchecked);

    Interval rangeOf(std::uint32_t word) const;
    bool hasTaken() const { return slots_[ir::HasTaken].number != 0; }
    void giveUp() { flow_ = Flow::Stuck; }
    bool isStuck() const { return flow_ == Flow::Stuck; }

    WordMap<Interval> known;
    WordMap<Term> written; // each word once
    std::optional<ThresholdTest> question;
    int slowPathReasons = 0;
    std::int64_t budget = 0; // of statements

private:
    enum class Flow : std::uint8_t { Onward, Breaking, Returning, Stuck };
    using Node = ir::Node;

    void run(const Node& statement);
    void loop(const Node& node);
    void choose(const Node& node);
    void store(const Node& node);
    Term value(const Node& node);
    Term load(const Node& node);
    Term callWithArguments(const Node& node);
    void notify(vm::Hook hook);
    Term compute(const Node& node);
    Term check(const Node& node);
    bool holds(const Node& condition);
    bool compare(const Node& comparison);
    std::uint32_t wordAt(const Node& place);
    Term read(std::uint32_t word) const;
    bool isAbove(Term term, std::int64_t threshold);
    Term stuck() { return giveUp(), Term(); }

    const ir::Module& module_;
    const vm::Tables& tables_;
    std::uint32_t event_ = 0;
    Flow flow_ = Flow::Onward;
    Term result_;
    std::vector<Term> slots_; // the call's, and then the locals of each function that is running
    std::size_t firstLocal_ = 0;
    WordMap<Interval> withoutOverflow_; // each word once
};

} // namespace stateyard::bytecode
