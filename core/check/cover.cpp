#include "core/check/cover.h"

#include "core/explore/scribe.h"
#include "core/simulate/scenario_writer.h"

#include <unordered_map>

namespace stateyard {
namespace {

using namespace explore;

// When the time runs out, only the scenario in hand is lost.
constexpr std::size_t mostStepsInATour = 5000;

// Goes on to the nearest transition not yet taken, for as long as that is no further than it is from the start.
class TourPlanner {
public:
    explicit TourPlanner(Scribe& scribe)
        : scribe_(scribe), exploration_(scribe.exploration()), firstTaken_(exploration_.seen().taken) {
        for (std::uint32_t transition = 0; transition < firstTaken_.size(); ++transition) {
            if (firstTaken_[transition] != nowhere)
                wanted_.emplace(firstTaken_[transition], TransitionId{transition});
        }
    }

    bool isDone() const { return wanted_.empty(); }

    void markTaken(TransitionId transition) { wanted_.erase({firstTaken_[indexOf(transition)], transition}); }

    std::vector<Hop> nextTour() {
        const auto [start, first] = *wanted_.begin();
        hops_ = scribe_.hopsTo(start);
        at_ = start;
        // A test stops at a run-time error, so a transition that always has one gets a scenario of its own.
        if (!takeSomethingNew()) {
            markTaken(first);
            hops_.push_back({start, [wanted = first](const Branch& branch) {
                                 return std::ranges::count(branch.taken, wanted) > 0;
                             }});
            return hops_;
        }
        std::size_t useful = hops_.size();
        while (at_ != nowhere && !isDone() && hops_.size() < mostStepsInATour && !exploration_.isOvertime() &&
               (takeSomethingNew() || (goToNearest() && takeSomethingNew())))
            useful = hops_.size();
        hops_.resize(useful);
        return hops_;
    }

private:
    bool takeSomethingNew() {
        const std::size_t before = hops_.size();
        const Situation from = at_;
        const auto isWanted = [this](TransitionId one) { return wanted_.contains({firstTaken_[indexOf(one)], one}); };
        scribe_.forEachBranch(from, [&](const Branch& branch) {
            if (!branch.mishaps.empty() || std::ranges::none_of(branch.taken, isWanted))
                return true;
            at_ = exploration_.find(branch.after);
            hops_.push_back(scribe_.hopLike(
                from, branch, [&graph = exploration_, to = at_, taken = branch.taken](const Branch& one) {
                    return one.taken == taken && one.mishaps.empty() && graph.find(one.after) == to;
                }));
            std::ranges::for_each(branch.taken, [this](TransitionId one) { markTaken(one); });
            return false;
        });
        return hops_.size() > before;
    }

    bool goToNearest() {
        std::unordered_map<Situation, Situation> cameFrom{{at_, nowhere}};
        std::vector<Situation> level{at_};
        for (std::size_t left = exploration_.distance(wanted_.begin()->first); left > 0 && !level.empty(); --left) {
            for (const Situation from : std::exchange(level, {})) {
                if (from >= exploration_.expanded())
                    continue;
                for (const Situation to : exploration_.successors(from)) {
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
        const auto before = std::ssize(hops_);
        for (Situation to = end; to != at_; to = cameFrom.at(to))
            hops_.push_back(scribe_.hop(cameFrom.at(to), to));
        std::reverse(hops_.begin() + before, hops_.end());
        at_ = end;
    }

    Scribe& scribe_;
    const Exploration& exploration_;
    const std::vector<Situation>& firstTaken_;
    std::set<std::pair<Situation, TransitionId>> wanted_; // each with the nearest situation that can take it
    std::vector<Hop> hops_;
    Situation at_ = 0;
};

} // namespace

Cover coverOf(const Machine& machine, const Exploration& exploration, Thoroughness& thoroughness) {
    const std::shared_ptr<const Program> program = compile(machine).program;
    Scribe scribe(exploration);
    TourPlanner planner(scribe);
    Cover cover{.isWhole = exploration.expanded() == exploration.size()};
    while (!planner.isDone()) {
        if (const auto telling = scribe.tell(planner.nextTour())) {
            std::ranges::for_each(telling->taken, [&](TransitionId one) { planner.markTaken(one); });
            cover.scenarios.push_back(writeScenario(program, telling->script));
            continue;
        }
        scribe.admitUntold(thoroughness);
        cover.isWhole = false;
        if (exploration.isOvertime())
            break;
    }
    return cover;
}

} // namespace stateyard
