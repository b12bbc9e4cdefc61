#include "core/check/abstract_proof.h"

#include "core/check/forced_ways.h"
#include "core/check/play_findings.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::check {
namespace {

using namespace explore;

class AbstractProof {
public:
    AbstractProof(const Machine& whole, const InstrumentedMachine& exact, const InstrumentedMachine& abstracted,
                  const SearchControl& control)
        : whole_(whole), exact_(exact), abstracted_(abstracted), control_(control), end_(control.end()),
          graph_(abstracted, control.part(end_, 0.8)), goals_(whole, abstracted) {}

    Verdict conclude() {
        verdict_.completeness = completenessOf(exact_, Method::Abstraction, graph_.size() - 1);
        if (!graph_.isComplete()) {
            verdict_.completeness.limitations = {whyNotComplete()};
            return std::move(verdict_);
        }
        verdict_.ruledOut = {LintRule::RuntimeError, LintRule::EndlessLoop};
        if (!abstracted_.tables().invariants.empty())
            decide(LintRule::Invariant, !graph_.mayBreakInvariant, "invariants");
        if (!goals_.all.empty())
            decide(LintRule::SoftLock, hasNoSoftLock(), "soft-locks");
        decide(LintRule::DeadEnd, hasNoDeadEnd(), "dead ends");
        if (undecided_.empty()) {
            FindingWriter(whole_, abstracted_).addUnused(verdict_, graph_.isEntered, graph_.isTaken);
        } else {
            verdict_.completeness.addLimitation(
                fmt::format("The {} are undecided because of {}.{}", join(undecided_, " and the "), cause(), advice()));
            playIntoTraps();
        }
        return std::move(verdict_);
    }

    bool mayLoop() const { return graph_.mayLoop; }
    bool metALimit() const { return !graph_.isComplete() && !graph_.doubt && !graph_.mayLoop; }

private:
    std::string cause() const {
        constexpr std::size_t mostNamed = 6;
        std::vector<std::string> names;
        for (const VariableId variable : abstracted_.abstraction->unknownVariables)
            names.push_back(quote(abstracted_.program->name(variable)));
        if (names.size() > mostNamed) {
            names.resize(mostNamed);
            names.emplace_back("others");
        }
        return names.empty() ? "the order of timers, or numbers from the game" : join(names, ", ");
    }

    std::string advice() const {
        const std::size_t count = abstracted_.abstraction->unknownVariables.size();
        if (count == 0)
            return "";
        return fmt::format(
            " To decide them, make {} an int with a narrow range, and change it on events or on an 'every' timer.",
            count == 1 ? "it" : "each");
    }

    std::string whyNotComplete() const {
        if (!graph_.doubt)
            return fmt::format("Endless loops are undecided because of {}. Give each loop of transitions without a "
                               "trigger a timer or an event, and each loop of sent events a delay.",
                               cause());
        const std::string place =
            describe(whole_, StateNames(whole_), {abstracted_.sources.placeOf(graph_.doubt->site).element});
        if (graph_.doubt->isZeroDelay)
            return fmt::format(
                "The time of the timer in {} may be zero, which stops the proof. Give it a min that is above zero.",
                place);
        return fmt::format("A run-time error in {} could not be ruled out. To rule it out, test the values there with "
                           "an if, or limit them with clamp().",
                           place);
    }

    void decide(LintRule rule, bool isRuledOut, std::string_view errors) {
        if (isRuledOut)
            verdict_.ruledOut.insert(rule);
        else
            undecided_.push_back(errors);
    }

    template <typename Holds>
    ForcedWays::Set where(Holds holds) const {
        ForcedWays::Set set(graph_.size());
        for (Situation situation = 0; situation < graph_.size(); ++situation)
            set[situation] = holds(graph_.wordsOf(situation).data());
        return set;
    }

    ForcedWays waysTo(ForcedWays::Set there, ForcedWays::Test arrives) const {
        return {graph_, std::move(there), std::move(arrives),
                [this] { return control_.cancelled.stop_requested() || std::chrono::steady_clock::now() > end_; }};
    }

    // The first situation is the machine before its start.
    ForcedWays::Set outside(ForcedWays::Set set, const ForcedWays::Set& spared) const {
        for (Situation situation = 0; situation < graph_.size(); ++situation)
            set[situation] = situation > 0 && !set[situation] && !spared[situation];
        return set;
    }

    static bool isEmpty(const ForcedWays::Set& set) { return std::find(set.begin(), set.end(), true) == set.end(); }

    bool hasNoSoftLock() {
        const ForcedWays::Set over = where([this](const vm::Word* words) { return goals_.isOver(words); });
        bool hasNone = true;
        for (const Goal& goal : goals_.all) {
            const ForcedWays ways =
                waysTo(where([&](const vm::Word* words) { return goals_.isAt(goal, words); }),
                       [&](const ForcedWays::Outcome& outcome) {
                           return std::ranges::find_first_of(*outcome.entered, goal.states) != outcome.entered->end();
                       });
            hasNone = hasNone && isEmpty(outside(ways.sure(), over));
            traps_.push_back(hasNone ? ForcedWays::Set(graph_.size()) : outside(ways.possible(), over));
        }
        return hasNone;
    }

    bool hasNoDeadEnd() const {
        const ForcedWays ways = waysTo(where([this](const vm::Word* words) { return goals_.isOver(words); }),
                                       &ForcedWays::Outcome::changes);
        return isEmpty(
            outside(ways.sure(), where([this](const vm::Word* words) { return goals_.isAcceptedEnd(words); })));
    }

    // From these situations not even the abstraction finds a way. So a real run that gets into one is stuck.
    void playIntoTraps() {
        if (std::ranges::all_of(traps_, isEmpty))
            return;
        const LostGoalTest lostGoals = [this](std::span<const vm::Word> words) {
            std::vector<LostGoal> lost;
            const Situation situation = graph_.find(words);
            for (std::size_t goal = 0; goal < traps_.size() && situation != noSituation; ++goal) {
                if (traps_[goal][situation])
                    lost.push_back({goal});
            }
            return lost;
        };
        verdict_.findings = findingsOf(whole_, exact_, playAtRandom(exact_, control_.part(end_, 1), lostGoals));
    }

    const Machine& whole_;
    const InstrumentedMachine& exact_;
    const InstrumentedMachine& abstracted_;
    const SearchControl& control_;
    Deadline end_;
    AbstractGraph graph_;
    Goals goals_;
    std::vector<ForcedWays::Set> traps_; // by goal
    Names undecided_;
    Verdict verdict_;
};

} // namespace

std::optional<Verdict> proveByAbstraction(const Machine& machine, const InstrumentedMachine& exact,
                                          Assumptions assumptions, const SearchControl& control,
                                          std::span<const double> mostValuesFollowed) {
    const Deadline end = control.end();
    std::optional<Verdict> best;
    std::optional<std::pair<std::size_t, std::size_t>> followed;
    bool mayLoop = false;
    for (const double most : mostValuesFollowed) {
        if (most == everyInt && best && !mayLoop)
            break;
        assumptions.mostValuesFollowed = most;
        const auto abstracted = instrument(machine, assumptions);
        if (!abstracted || !abstracted->abstraction->isUsable)
            continue;
        const std::pair size(abstracted->abstraction->unknownVariables.size(),
                             abstracted->abstraction->unknowns.size());
        if (std::exchange(followed, size) == size)
            continue;
        const SearchControl part = control.part(end, best ? 1 : 0.8);
        AbstractProof proof(exact.sources.whole(machine), exact, *abstracted, part);
        if (proof.metALimit())
            break;
        mayLoop = proof.mayLoop();
        if (Verdict verdict = proof.conclude(); !best || verdict.ruledOut.size() >= best->ruledOut.size())
            best = std::move(verdict);
        if (best->completeness.isComplete() || best->hasErrors())
            break;
    }
    return best;
}

} // namespace stateyard::check
