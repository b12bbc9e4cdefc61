// Turns a path through an exploration into a scenario. The graph keeps only which situation follows which, so each step
// is found again, and then played for real.
#pragma once

#include "core/explore/exploration.h"
#include "core/explore/trace_replayer.h"

namespace stateyard::explore {

constexpr std::string_view notReproduced = "A finding is not reported, because a real run did not reproduce it.";

// A branch, kept for playing.
struct StoredBranch {
    Branch branch;
    std::vector<vm::Word> key; // of where it leads, if anywhere
};

struct TraceStep {
    using BranchPredicate = std::function<bool(const Branch&)>;

    Situation from = 0;
    BranchPredicate wanted{}; // none for a tick
    // The branch, once it has been found and if no other could take fewer lines. Copies of the step share it.
    std::shared_ptr<std::optional<StoredBranch>> settled = std::make_shared<std::optional<StoredBranch>>();
};

class TraceBuilder {
public:
    explicit TraceBuilder(const Exploration& exploration)
        : exploration_(exploration), generator_(exploration.instrumented(), exploration.clock()) {}

    const Exploration& exploration() const { return exploration_; }
    // It ends early once the exploration is past its deadline.
    void forEachBranch(Situation situation, const SuccessorGenerator::Visit& visit);
    TraceStep traceStep(Situation from, Situation to);
    // `branch` is one of those wanted.
    TraceStep stepLike(Situation from, const Branch& branch, TraceStep::BranchPredicate wanted) const;
    // A shortest way there, and then perhaps one more step.
    std::vector<TraceStep> pathTo(Situation situation, const std::optional<TraceStep>& last = {});
    // Nothing past the deadline, or if a real run does not go that way.
    std::optional<ReplayedTrace> buildTrace(const std::vector<TraceStep>& traceSteps);
    // Adds the reason to the limitations, once.
    void noteMissingTrace(Completeness& completeness) const;

private:
    StoredBranch storeBranch(const Branch& branch) const;
    std::optional<StoredBranch> cheapest(const TraceStep& traceStep, const TraceReplayer& replayer);
    bool play(const TraceStep& traceStep, std::int64_t waited, TraceReplayer& replayer);
    bool waitIdly(Situation situation, std::int64_t time, TraceReplayer& replayer);

    const Exploration& exploration_;
    SuccessorGenerator generator_;
    std::map<std::pair<Situation, Situation>, TraceStep> traceSteps_;
};

// "Yard", or "Wolf/Far, Goat/Near"
std::string activePaths(const InstrumentedMachine& instrumented, std::span<const vm::Word> words);
// "key is false", for each of those variables.
std::vector<std::string> valuesIn(const InstrumentedMachine& instrumented, std::span<const vm::Word> words,
                                  std::span<const VariableId> variables);
std::vector<StateId> leavesIn(const InstrumentedMachine& instrumented, std::span<const vm::Word> words);

} // namespace stateyard::explore
