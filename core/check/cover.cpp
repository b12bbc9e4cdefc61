#include "core/check/cover.h"

#include "core/explore/trace_builder.h"
#include "core/simulate/scenario_writer.h"

#include <unordered_map>

namespace stateyard::check {
namespace {

using namespace explore;

// When the time runs out, only the scenario in hand is lost.
constexpr std::size_t mostStepsInATour = 5000;

// Goes on to the nearest transition not yet taken, for as long as that is no further than it is from the start.
class TourPlanner {
public:
    explicit TourPlanner(TraceBuilder& traceBuilder)
        : traceBuilder_(traceBuilder), exploration_(traceBuilder.exploration()),
          firstTaken_(exploration_.seen().taken) {
        for (std::uint32_t transition = 0; transition < firstTaken_.size(); ++transition) {
            if (firstTaken_[transition] != noSituation)
                wanted_.emplace(firstTaken_[transition], TransitionId{transition});
        }
    }

    bool isDone() const { return wanted_.empty(); }

    void markTaken(TransitionId transition) { wanted_.erase({firstTaken_[indexOf(transition)], transition}); }

    std::vector<TraceStep> nextTour() {
        const auto [start, first] = *wanted_.begin();
        traceSteps_ = traceBuilder_.pathTo(start);
        at_ = start;
        // A test stops at a run-time error, so a transition that always has one gets a scenario of its own.
        if (!takeSomethingNew()) {
            markTaken(first);
            traceSteps_.push_back({start, [wanted = first](const Branch& branch) {
                                       return std::ranges::count(branch.taken, wanted) > 0;
                                   }});
            return traceSteps_;
        }
        std::size_t useful = traceSteps_.size();
        while (at_ != noSituation && !isDone() && traceSteps_.size() < mostStepsInATour &&
               !exploration_.isPastDeadline() && (takeSomethingNew() || (goToNearest() && takeSomethingNew())))
            useful = traceSteps_.size();
        traceSteps_.resize(useful);
        return traceSteps_;
    }

private:
    bool takeSomethingNew() {
        const std::size_t before = traceSteps_.size();
        const Situation from = at_;
        const auto isWanted = [this](TransitionId one) { return wanted_.contains({firstTaken_[indexOf(one)], one}); };
        traceBuilder_.forEachBranch(from, [&](const Branch& branch) {
            if (!branch.faults.empty() || std::ranges::none_of(branch.taken, isWanted))
                return true;
            at_ = exploration_.find(branch.after);
            traceSteps_.push_back(traceBuilder_.stepLike(
                from, branch, [&graph = exploration_, to = at_, taken = branch.taken](const Branch& one) {
                    return one.taken == taken && one.faults.empty() && graph.find(one.after) == to;
                }));
            std::ranges::for_each(branch.taken, [this](TransitionId one) { markTaken(one); });
            return false;
        });
        return traceSteps_.size() > before;
    }

    bool goToNearest() {
        std::unordered_map<Situation, Situation> cameFrom{{at_, noSituation}};
        std::vector<Situation> level{at_};
        for (std::size_t left = exploration_.distance(wanted_.begin()->first); left > 0 && !level.empty(); --left) {
            for (const Situation from : std::exchange(level, {})) {
                if (from >= exploration_.expanded())
                    continue;
                for (const Situation to : exploration_.graph().successors(from)) {
                    if (!cameFrom.emplace(to, from).second)
                        continue;
                    level.push_back(to);
                    if (const auto near = wanted_.lower_bound({to, {}}); near != wanted_.end() && near->first == to) {
                        walkTo(to, cameFrom);
                        return true;
                    }
                }
            }
        }
        return false;
    }

    void walkTo(Situation end, const std::unordered_map<Situation, Situation>& cameFrom) {
        const auto before = std::ssize(traceSteps_);
        for (Situation to = end; to != at_; to = cameFrom.at(to))
            traceSteps_.push_back(traceBuilder_.traceStep(cameFrom.at(to), to));
        std::reverse(traceSteps_.begin() + before, traceSteps_.end());
        at_ = end;
    }

    TraceBuilder& traceBuilder_;
    const Exploration& exploration_;
    const std::vector<Situation>& firstTaken_;
    std::set<std::pair<Situation, TransitionId>> wanted_; // each with the nearest situation that can take it
    std::vector<TraceStep> traceSteps_;
    Situation at_ = 0;
};

} // namespace

CoveringScenarios coverOf(const Machine& machine, const Exploration& exploration, explore::Completeness& completeness) {
    CoveringScenarios cover{.compilation = std::make_shared<compile::Compilation>(compile::compile(machine))};
    const std::vector<std::uint32_t> firstCopies = cover.compilation->sources.firstCopiesOfTransitions();
    for (const std::uint32_t first : firstCopies)
        cover.missed.insert(TransitionId{first});
    TraceBuilder traceBuilder(exploration);
    TourPlanner planner(traceBuilder);
    while (!planner.isDone()) {
        if (const auto replayed = traceBuilder.buildTrace(planner.nextTour())) {
            for (const TransitionId taken : replayed->taken) {
                planner.markTaken(taken);
                cover.missed.erase(TransitionId{firstCopies[indexOf(taken)]});
            }
            cover.scenarios.push_back(simulate::writeScenario(cover.compilation->program, replayed->script));
            continue;
        }
        traceBuilder.noteMissingTrace(completeness);
        if (exploration.isPastDeadline())
            break;
    }
    return cover;
}

} // namespace stateyard::check
