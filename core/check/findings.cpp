#include "core/check/findings.h"

#include "core/check/finding_writer.h"
#include "core/check/state_space_diagram.h"
#include "core/check/trap_entries.h"
#include "core/support/containers.h"

#include <numeric>

namespace stateyard::check {
namespace {

using namespace explore;

class FindingCollector {
public:
    FindingCollector(const Machine& machine, const Exploration& exploration)
        : machine_(machine), instrumented_(exploration.instrumented()), exploration_(exploration),
          traceBuilder_(exploration), traps_(goals_, exploration), stuck_(exploration.size()) {}

    Verdict conclude() {
        verdict_.completeness = exploration_.completeness();
        findFaults();
        findBrokenInvariants();
        for (const Goal& goal : goals_.all)
            findSoftLocks(goal);
        findDeadEnds();
        if (traps_.wasCutShort() && verdict_.completeness.isComplete())
            verdict_.completeness.addLimitation(notAllTrapsSought);
        const auto isReached = [](Situation first) { return first != noSituation; };
        if (verdict_.completeness.isComplete())
            writer_.addUnused(verdict_, mapTo<bool>(exploration_.seen().entered, isReached),
                              mapTo<bool>(exploration_.seen().taken, isReached));
        if (exploration_.expanded() == exploration_.size() && exploration_.size() <= maxDiagramSituations &&
            exploration_.graph().hasAllEdges()) {
            std::vector<Situation> all(exploration_.size());
            std::iota(all.begin(), all.end(), 0);
            verdict_.unfolded = situationDiagramOf(machine_, traceBuilder_, all, stuck_);
        }
        return std::move(verdict_);
    }

private:
    std::optional<ReplayedTrace> buildTrace(const TraceStep& last) {
        auto replayed = traceBuilder_.buildTrace(traceBuilder_.pathTo(last.from, last));
        if (!replayed)
            traceBuilder_.noteMissingTrace(verdict_.completeness);
        return replayed;
    }

    void findFaults() {
        for (const auto& entry : exploration_.seen().faults) {
            const FaultLocation& location = entry.first;
            const auto replayed = buildTrace(
                {entry.second, [&](const Branch& branch) { return std::ranges::count(branch.faults, location) > 0; }});
            if (replayed && replayed->faults.contains(location))
                verdict_.findings.push_back(writer_.fault(location, *replayed));
            else
                traceBuilder_.noteMissingTrace(verdict_.completeness);
        }
    }

    void findBrokenInvariants() {
        const std::vector<Situation>& broken = exploration_.seen().broken;
        for (std::size_t position = 0; position < broken.size(); ++position) {
            const auto breaksIt = [&](const Branch& branch) {
                return std::ranges::count(branch.brokenInvariants, position) > 0;
            };
            if (const auto replayed =
                    broken[position] != noSituation ? buildTrace({broken[position], breaksIt}) : std::nullopt)
                verdict_.findings.push_back(writer_.brokenInvariant(position, *replayed));
        }
    }

    void reportSoftLocks(LintRule rule, const Goal& goal, const Traps::Set& trap, const Traps::Set& around) {
        const TrapEntries entries = findTrapEntries(traceBuilder_, trap, around, mostTraps);
        verdict_.hasMore = verdict_.hasMore || entries.hasMore;
        if (entries.hasMore && exploration_.isPastDeadline())
            traceBuilder_.noteMissingTrace(verdict_.completeness);
        for (const auto& [cause, step] : entries.found) {
            const auto replayed = buildTrace(step);
            if (!replayed)
                continue;
            const TrapEntry entry{
                cause, exploration_.wordsOf(step.from), explainTrap(exploration_, trap, replayed->end, step.from),
                rule == LintRule::SoftLock ? firstStateLost(exploration_, step.from, replayed->end) : std::nullopt};
            verdict_.findings.push_back(writer_.softLock(rule, goal, entry, *replayed));
            if (const Situation first = exploration_.find(replayed->end.data()); first != noSituation)
                trapCauses_.try_emplace(first, cause);
        }
    }

    Element softLockOnTheWayTo(Situation end) const {
        for (; end != 0; end = exploration_.parent(end)) {
            if (const auto cause = valueAt(trapCauses_, end))
                return *cause;
        }
        return rootState;
    }

    void findSoftLocks(const Goal& goal) {
        const Traps::Stuck stuck = traps_.cutOffFrom(goal);
        reportSoftLocks(LintRule::SoftLock, goal, stuck.proved, stuck.proved);
        reportSoftLocks(LintRule::PossibleSoftLock, goal, stuck.suspected, stuck.proved);
        for (Situation situation = 0; situation < exploration_.size(); ++situation)
            stuck_[situation] = stuck_[situation] || stuck.proved[situation];
    }

    // Such a machine has nowhere else to be, and its variables are there for the game to read.
    bool onlyKeepsCount() const {
        const vm::Tables& tables = instrumented_.tables();
        const auto hasASibling = [&](const vm::State& state) {
            const vm::State& parent = tables.states[state.parent];
            return parent.shape == vm::Shape::Compound && state.end != parent.end;
        };
        const auto isAfterStart = [](Situation first) { return first != 0 && first != noSituation; };
        return !instrumented_.leftOut.empty() && instrumented_.kept.empty() &&
               std::ranges::none_of(tables.states, hasASibling) &&
               (tables.hasUpdateCode || std::ranges::any_of(exploration_.seen().taken, isAfterStart));
    }

    Situation lastOutside(const Traps::Set& trap, Situation situation) const {
        while (trap[situation])
            situation = exploration_.parent(situation);
        return situation;
    }

    // One for each set of active states.
    void findDeadEnds() {
        if (onlyKeepsCount())
            return;
        const Traps::Set dead = traps_.deadEnds();
        std::set<std::vector<StateId>> reported;
        for (Situation situation = 1; situation < exploration_.size(); ++situation) {
            if (!dead[situation])
                continue;
            stuck_[situation] = true;
            const std::vector<vm::Word> words = exploration_.wordsOf(situation);
            if (goals_.isAcceptedEnd(words.data()) || !reported.insert(leavesIn(instrumented_, words)).second)
                continue;
            if (reported.size() > mostTraps) {
                verdict_.hasMore = true;
                return;
            }
            const TraceStep last = traceBuilder_.traceStep(exploration_.parent(situation), situation);
            if (const auto replayed = buildTrace(last))
                verdict_.findings.push_back(
                    writer_.deadEnd({softLockOnTheWayTo(situation), exploration_.wordsOf(last.from),
                                     explainTrap(exploration_, dead, replayed->end, lastOutside(dead, situation))},
                                    *replayed));
        }
    }

    const Machine& machine_;
    const InstrumentedMachine& instrumented_;
    const Exploration& exploration_;
    Goals goals_{machine_, instrumented_};
    FindingWriter writer_{machine_, instrumented_};
    TraceBuilder traceBuilder_;
    Traps traps_;
    Traps::Set stuck_;
    std::map<Situation, Element> trapCauses_; // by the first situation of each soft-lock that was reported
    Verdict verdict_;
};

} // namespace

Verdict verdictOf(const Machine& machine, const Exploration& exploration) {
    return FindingCollector(machine, exploration).conclude();
}

} // namespace stateyard::check
