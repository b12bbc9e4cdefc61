// Finds all situations of a wide machine as one decision diagram. It learns each move's rules from the real runtime
// while it goes, and applies one move's rules until they give nothing new before it goes on to the next move.
#pragma once

#include "core/explore/search_control.h"
#include "core/symbolic/closure.h"

namespace stateyard::symbolic {

class SymbolicSearch {
public:
    // An effect, and where it happens. That set has situations that are never reached too.
    struct Step {
        Set from;
        Effect effect;
        std::optional<std::size_t> relation{}; // none if it changes nothing
    };

    struct Path {
        std::vector<Row> rows; // from one after the start
        bool isShortest = true;
    };

    // With a coarse clock, and again with a fine one if that is needed. Null if it cannot find all situations. The
    // machine must track footprints, and outlive the result.
    static std::unique_ptr<SymbolicSearch> of(const explore::InstrumentedMachine& instrumented,
                                              const explore::SearchControl& control);

    SymbolicSearch(const explore::InstrumentedMachine& instrumented, const explore::SearchControl& control,
                   explore::Deadline end, std::int64_t grain);

    // From then on, no result can be trusted.
    bool hasFailed() const;

    const Slots& slots() const { return slots_; }
    const explore::TimeModel& clock() const { return clock_; }
    const Diagrams& diagrams() const { return *diagrams_; }
    const std::set<std::uint32_t>& risks() const { return learner_.risks; }
    const Set& reached() const { return reached_; }
    const Set& starts() const { return starts_; }
    // Those of the start come from nowhere.
    const std::vector<Step>& steps() const { return steps_; }

    Set finished() const;
    Set inAny(std::span<const StateId> states) const;
    // Where the step leads to the set.
    Set leadingInto(const Step& step, const Set& set) const;
    // From outside. This rules out most steps much faster than trying each would.
    std::vector<const Step*> stepsThatMayEnter(const Set& set) const;
    // The situations that are in the set, or have a way to it.
    Set withWayTo(const Set& set) const;
    // The set must have a situation that is reached.
    Path pathTo(const Set& set);

private:
    bool search();
    bool suitsItsClock() const;
    void learn(std::size_t move, const Set& set);
    void addStep(std::size_t move, const Set& from, Effect effect);
    void apply(std::size_t move, GrowthRun& run);
    Row rowBefore(const Row& row, const Set& among, std::span<const Relation> relations) const;
    Path anyPathTo(const Set& set) const;

    const explore::InstrumentedMachine& instrumented_;
    const explore::SearchControl& control_;
    explore::Deadline end_;
    explore::TimeModel clock_;
    Slots slots_;
    RuleLearner learner_;
    // Before all sets, which it must outlive.
    std::optional<Diagrams> diagrams_;
    std::vector<Set> learnt_; // by move: where its rules are known
    std::vector<Step> steps_;
    std::vector<Relation> relations_;
    std::map<std::vector<Slot>, std::size_t> relationsBySlots_;
    std::vector<std::set<std::size_t>> relationsByMove_;
    Set starts_;
    Set reached_;
    std::vector<GrowthRun> growth_;
    std::vector<Set> withinSteps_; // by their number
    std::size_t rules_ = 0;
    std::size_t mostFound_ = 0;
};

} // namespace stateyard::symbolic
