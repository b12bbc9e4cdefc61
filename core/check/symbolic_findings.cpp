#include "core/check/symbolic_findings.h"

#include "core/check/finding_writer.h"
#include "core/check/trap_entries.h"
#include "core/symbolic/symbolic_search.h"

namespace stateyard::check {
namespace {

using namespace explore;
using symbolic::isEmpty;
using symbolic::Set;
using symbolic::SymbolicSearch;

class SymbolicFindings {
public:
    SymbolicFindings(const Machine& whole, const InstrumentedMachine& instrumented, SymbolicSearch& search)
        : instrumented_(instrumented), search_(search), goals_(whole, instrumented), writer_(whole, instrumented),
          over_(search.finished() | search.inAny(goals_.endings)) {}

    Verdict conclude() {
        verdict_.completeness =
            completenessOf(instrumented_, Method::DecisionDiagrams, search_.diagrams().count(search_.reached()));
        for (const std::uint32_t risk : search_.risks())
            verdict_.completeness.addLimitation(instrumented_.risks[risk].limitation);
        findFaults();
        for (const Goal& goal : goals_.all)
            findSoftLocks(goal);
        findDeadEnd();
        if (verdict_.completeness.isComplete())
            findUnused();
        return std::move(verdict_);
    }

private:
    struct Replay {
        ReplayedTrace trace;
        std::vector<vm::Word> before; // its last step
        bool isShortest = true;
    };

    std::optional<Replay> replayTo(const Set& set, const TraceStep::BranchPredicate& last = {}) {
        return replayAlong(search_.pathTo(set), last);
    }

    // And then perhaps one step further.
    std::optional<Replay> replayAlong(const SymbolicSearch::Path& path, const TraceStep::BranchPredicate& last) {
        Exploration along(instrumented_, instrumented_.tables().initialMemory, search_.clock().grain());
        for (const symbolic::Row& row : path.rows)
            along.extendPath(search_.slots().keyOf(row));
        TraceBuilder builder(along);
        const Situation end = along.size() - 1;
        auto trace =
            path.rows.empty()
                ? std::nullopt
                : builder.buildTrace(builder.pathTo(end, last ? std::optional(TraceStep{end, last}) : std::nullopt));
        if (!trace) {
            builder.noteMissingTrace(verdict_.completeness);
            return std::nullopt;
        }
        return Replay{std::move(*trace), along.wordsOf(last ? end : along.parent(end)), path.isShortest};
    }

    void report(Finding finding, const Replay& replay) {
        finding.isShortest = replay.isShortest;
        verdict_.findings.push_back(std::move(finding));
    }

    void findFaults() {
        std::map<FaultLocation, Set> faults;
        std::map<std::size_t, Set> broken;
        for (const auto& [from, effect, relation] : search_.steps()) {
            for (const FaultLocation& fault : isEmpty(from) ? std::vector<FaultLocation>() : effect.faults)
                faults[fault] |= from;
            for (const std::size_t invariant : effect.brokenInvariants)
                broken[invariant] |= from;
            loops_ |= effect.isEndless ? from : bddfalse;
        }
        if (!isEmpty(loops_))
            verdict_.completeness.addLimitation(afterEndlessLoop);
        for (const auto& [location, from] : faults) {
            const auto hasIt = [at = location](const Branch& branch) {
                return std::ranges::count(branch.faults, at) > 0;
            };
            if (const auto replay = replayTo(from, hasIt); replay && replay->trace.faults.contains(location))
                report(writer_.fault(location, replay->trace), *replay);
            else
                verdict_.completeness.addLimitation(notReproduced);
        }
        for (const auto& [position, from] : broken) {
            const auto breaksIt = [at = position](const Branch& branch) {
                return std::ranges::count(branch.brokenInvariants, at) > 0;
            };
            if (const auto replay = replayTo(from, breaksIt))
                report(writer_.brokenInvariant(position, replay->trace), *replay);
        }
    }

    void findSoftLocks(const Goal& goal) {
        Set there = loops_ | (goal.required ? search_.inAny(goal.states) : over_);
        for (const auto& [from, effect, relation] : search_.steps()) {
            if (std::ranges::find_first_of(effect.entered, goal.states) != effect.entered.end())
                there |= from;
        }
        const Set trap = search_.reached() - search_.withWayTo(there) - over_;
        if (const auto replay = isEmpty(trap & search_.starts()) ? std::nullopt : replayTo(trap & search_.starts()))
            report(writer_.softLock(LintRule::SoftLock, goal, writer_.entryBy({}, replay->before, replay->trace.end),
                                    replay->trace),
                   *replay);
        if (!isEmpty(trap))
            findEntries(goal, trap);
    }

    // One for each cause.
    void findEntries(const Goal& goal, const Set& trap) {
        const Set outside = search_.reached() - trap;
        std::set<Element> causes;
        for (const SymbolicSearch::Step* candidate : search_.stepsThatMayEnter(trap)) {
            const SymbolicSearch::Step& step = *candidate;
            const Element cause = causeOf(instrumented_, step.effect.taken);
            const Set from =
                causes.contains(cause) || search_.hasFailed() ? bddfalse : search_.leadingInto(step, trap) & outside;
            if (isEmpty(from))
                continue;
            if (causes.insert(cause); causes.size() > mostTraps) {
                verdict_.hasMore = true;
                return;
            }
            if (const auto replay = replayThrough(from, step))
                report(writer_.softLock(LintRule::SoftLock, goal,
                                        writer_.entryBy(step.effect.taken, replay->before, replay->trace.end),
                                        replay->trace),
                       *replay);
        }
    }

    std::optional<Replay> replayThrough(const Set& from, const SymbolicSearch::Step& step) {
        SymbolicSearch::Path path = search_.pathTo(from);
        if (!path.rows.empty()) {
            symbolic::Row after = path.rows.back();
            for (const auto& [slot, value] : step.effect.writes)
                after[slot] = value;
            path.rows.push_back(std::move(after));
        }
        return replayAlong(path, {});
    }

    // The nearest.
    void findDeadEnd() {
        Set changing = (loops_ | over_) & search_.reached();
        // Each look at all that was reached is slow, and a union of many steps can be large.
        constexpr std::size_t stepsAtOnce = 64;
        Set latest = bddfalse;
        for (std::size_t left = search_.steps().size(); const auto& [from, effect, relation] : search_.steps()) {
            symbolic::Values lasting = effect.writes;
            std::erase_if(lasting, [this](const auto& write) { return write.first == search_.slots().timers(); });
            Set same = isEmpty(from) ? bddfalse : search_.diagrams().where(lasting) & from;
            for (std::size_t position = 0; position < effect.entered.size() && !isEmpty(same); ++position)
                same &= search_.inAny({&effect.entered[position], 1});
            latest |= from - same;
            if (--left % stepsAtOnce != 0 && bdd_nodecount(latest) < static_cast<int>(stepsAtOnce * stepsAtOnce))
                continue;
            changing |= std::exchange(latest, bddfalse) & search_.reached();
            if (changing.id() == search_.reached().id() || search_.hasFailed())
                return;
        }
        const Set dead = search_.reached() - search_.withWayTo(changing) - search_.inAny(goals_.acceptedEnds);
        if (const auto replay = isEmpty(dead) ? std::nullopt : replayTo(dead)) {
            TrapEntry entry = writer_.entryBy({}, replay->before, replay->trace.end);
            report(writer_.deadEnd(entry, replay->trace), *replay);
            verdict_.hasMore = verdict_.hasMore || search_.diagrams().count(dead) > 1;
        }
    }

    void findUnused() {
        std::vector<bool> isEntered(instrumented_.tables().states.size());
        std::vector<bool> isTaken(instrumented_.tables().transitions.size());
        for (const SymbolicSearch::Step& step : search_.steps()) {
            for (const StateId state : step.effect.entered)
                isEntered[indexOf(state)] = true;
            for (const TransitionId transition : step.effect.taken)
                isTaken[indexOf(transition)] = true;
        }
        writer_.addUnused(verdict_, isEntered, isTaken);
    }

    const InstrumentedMachine& instrumented_;
    SymbolicSearch& search_;
    Goals goals_;
    FindingWriter writer_;
    Set over_;
    Set loops_; // where a move can loop for ever
    Verdict verdict_;
};

} // namespace

std::optional<Verdict> checkSymbolically(const Machine& machine, Assumptions assumptions,
                                         const SearchControl& control) {
    assumptions.tracksFootprints = true;
    const auto instrumented = instrument(machine, assumptions);
    const auto search = instrumented ? SymbolicSearch::of(*instrumented, control) : nullptr;
    if (!search ||
        std::ranges::any_of(search->risks(), [&](std::uint32_t risk) { return instrumented->risks[risk].decides; }))
        return std::nullopt;
    Verdict verdict = SymbolicFindings(instrumented->sources.whole(machine), *instrumented, *search).conclude();
    return search->hasFailed() ? std::nullopt : std::optional(std::move(verdict));
}

} // namespace stateyard::check
