#include "core/check/findings.h"

#include "core/check/state_space_diagram.h"
#include "core/check/trap_entries.h"
#include "core/support/text.h"

#include <numeric>

namespace stateyard::check {
namespace {

using namespace explore;

// For each goal, and for dead ends.
constexpr std::size_t mostTraps = 20;
constexpr std::size_t mostValuesNamed = 8;

class FindingCollector {
public:
    FindingCollector(const Machine& machine, const Exploration& exploration)
        : machine_(machine), instrumented_(exploration.instrumented()), exploration_(exploration),
          traceBuilder_(exploration), traps_(exploration), stuck_(exploration.size()) {}

    Verdict conclude(const std::vector<StateId>& requiredStates) {
        verdict_.completeness = exploration_.completeness();
        findFaults();
        findBrokenInvariants();
        if (requiredStates.empty() && canFinish(instrumented_.tables()))
            findSoftLocks(std::nullopt);
        for (const StateId requiredState : requiredStates)
            findSoftLocks(requiredState);
        findDeadEnds();
        if (verdict_.completeness.isComplete())
            findUnused();
        if (exploration_.expanded() == exploration_.size() && exploration_.size() <= maxDiagramSituations) {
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

    void report(LintRule rule, const Place& place, std::string message, const ReplayedTrace* replayed = nullptr,
                std::optional<StateId> where = {}) {
        const bool isError = rule >= LintRule::DeadEnd;
        verdict_.findings.push_back(
            {{isError ? Severity::Error : Severity::Warning, place, std::move(message), rule},
             machine_.path(where ? instrumented_.sources[*where] : scopeOf(machine_, place.element)),
             replayed != nullptr ? std::optional(replayed->lines) : std::nullopt});
        if (isError && replayed != nullptr && replayed->metForeignCode)
            makeConditional(verdict_.findings.back(), "the foreign code in this scenario does nothing");
    }

    std::string describeSituation(std::span<const vm::Word> words, std::span<const VariableId> variables) const {
        if (instrumented_.sources.expansion && exploration_.size() > 1)
            return describeChanges(words, variables);
        std::string text = "the machine is in " + activePaths(instrumented_, words);
        for (const std::string& value :
             valuesIn(instrumented_, words, variables.first(std::min(variables.size(), mostValuesNamed))))
            text += ", " + value;
        return text;
    }

    // Of a whole level, only what is no longer as it was at the start.
    std::string describeChanges(std::span<const vm::Word> words, std::span<const VariableId> variables) const {
        const std::vector<StateId> atStart = leavesIn(instrumented_, exploration_.wordsOf(1));
        std::vector<StateId> leaves = leavesIn(instrumented_, words);
        std::vector<std::string> values = valuesIn(instrumented_, words, variables);
        if (std::vector<StateId> moved; leaves.size() > mostValuesNamed && leaves != atStart) {
            std::ranges::set_difference(leaves, atStart, std::back_inserter(moved));
            leaves = moved;
        }
        if (values.size() > mostValuesNamed) {
            const std::vector<std::string> first = valuesIn(instrumented_, exploration_.wordsOf(1), variables);
            std::erase_if(values, [&](const std::string& value) { return std::ranges::count(first, value) > 0; });
            values.resize(std::min(values.size(), mostValuesNamed));
        }
        std::string text = "the machine is in " +
                           join(leaves, ", ", [this](StateId leaf) { return instrumented_.program->path(leaf); });
        for (const std::string& value : values)
            text += ", " + value;
        return text;
    }

    void findFaults() {
        for (const auto& entry : exploration_.seen().faults) {
            const FaultLocation& faultLocation = entry.first;
            const auto replayed = buildTrace({entry.second, [&](const Branch& branch) {
                                                  return std::ranges::count(branch.faults, faultLocation) > 0;
                                              }});
            if (!replayed || !replayed->faults.contains(faultLocation)) {
                traceBuilder_.noteMissingTrace(verdict_.completeness);
                continue;
            }
            const Place place = instrumented_.sources.placeOf(faultLocation.site);
            if (faultLocation.kind == FaultKind::EndlessLoop)
                report(LintRule::EndlessLoop, {place.element}, replayed->faults.at(faultLocation), &*replayed);
            else
                report(LintRule::RuntimeError, place, replayed->faults.at(faultLocation), &*replayed);
        }
    }

    void findBrokenInvariants() {
        const std::vector<Situation>& broken = exploration_.seen().broken;
        for (std::size_t position = 0; position < broken.size(); ++position) {
            const auto breaksIt = [&](const Branch& branch) {
                return std::ranges::count(branch.brokenInvariants, position) > 0;
            };
            const auto replayed =
                broken[position] != noSituation ? buildTrace({broken[position], breaksIt}) : std::nullopt;
            if (!replayed)
                continue;
            const std::string& text = machine_.declarations.invariants[position];
            const auto condition = compile::CompiledExpression::compile(*instrumented_.program, text);
            report(LintRule::Invariant, {DeclarationRef{Section::Invariants, position}},
                   "the invariant " + text + " does not hold: " +
                       describeSituation(replayed->end, condition ? condition->variables() : instrumented_.kept),
                   &*replayed);
        }
    }

    // The first that the step has just entered, or else the first that has to do with the cause.
    StateId leafToReport(const Element& cause, const TraceStep& traceStep, const ReplayedTrace& replayed) const {
        const std::vector<StateId> before = leavesIn(instrumented_, exploration_.wordsOf(traceStep.from));
        return std::ranges::max(leavesIn(instrumented_, replayed.end), {}, [&](StateId leaf) {
            return std::pair(std::ranges::count(before, leaf) == 0,
                             instrumented_.sources[leaf] == scopeOf(machine_, cause));
        });
    }

    // The nearest first.
    std::vector<StateId> leavesReachedFrom(Situation first) const {
        std::vector<StateId> reached;
        std::vector<bool> isKnown(instrumented_.tables().states.size());
        std::vector<bool> isQueued(exploration_.size());
        std::vector<Situation> queue{first};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (const StateId leaf : leavesIn(instrumented_, exploration_.wordsOf(queue[next]))) {
                if (!isKnown[indexOf(leaf)])
                    reached.push_back(leaf);
                isKnown[indexOf(leaf)] = true;
            }
            for (const Situation successor : exploration_.successors(queue[next])) {
                if (!isQueued[successor])
                    queue.push_back(successor);
                isQueued[successor] = true;
            }
        }
        return reached;
    }

    // In a level the cause and its effect lie in different objects, so this names the first state that is lost.
    std::string describeLoss(Situation before, std::span<const vm::Word> after) const {
        if (!instrumented_.sources.expansion || before == 0 || exploration_.expanded() < exploration_.size() ||
            exploration_.isPastDeadline())
            return "";
        const Situation stuck = exploration_.find(after.data());
        if (stuck == noSituation)
            return "";
        const std::vector<StateId> now = leavesIn(instrumented_, exploration_.wordsOf(before));
        const std::vector<StateId> left = leavesReachedFrom(stuck);
        for (const StateId leaf : leavesReachedFrom(before)) {
            if (std::ranges::count(left, leaf) == 0 && std::ranges::count(now, leaf) == 0)
                return instrumented_.tables().states[indexOf(leaf)].parent == 0
                           ? ""
                           : ", and neither can " + quote(instrumented_.program->path(leaf));
        }
        return "";
    }

    void findSoftLocks(std::optional<StateId> requiredState) {
        const std::string goal = requiredState ? quote(instrumented_.program->path(*requiredState)) : "a final state";
        const Traps::Stuck stuck = traps_.cutOffFrom(requiredState);
        const auto reportAll = [&](LintRule rule, const Traps::Set& set, const std::string& claim) {
            const TrapEntries trapEntries = findTrapEntries(traceBuilder_, set, stuck.proved, mostTraps);
            verdict_.hasMore = verdict_.hasMore || trapEntries.hasMore;
            if (trapEntries.hasMore && exploration_.isPastDeadline())
                traceBuilder_.noteMissingTrace(verdict_.completeness);
            for (const auto& [cause, traceStep] : trapEntries.found) {
                if (const auto replayed = buildTrace(traceStep))
                    report(rule, {cause},
                           (traceStep.from == 0 ? "from the start, " : "after this, ") + claim +
                               (rule == LintRule::SoftLock ? describeLoss(traceStep.from, replayed->end) : "") + ": " +
                               describeSituation(replayed->end, instrumented_.kept),
                           &*replayed, leafToReport(cause, traceStep, *replayed));
            }
        };
        reportAll(LintRule::SoftLock, stuck.proved, goal + " can never be reached");
        reportAll(LintRule::PossibleSoftLock, stuck.suspected, "none of the inputs tried leads to " + goal);
        for (Situation situation = 0; situation < exploration_.size(); ++situation)
            stuck_[situation] = stuck_[situation] || stuck.proved[situation];
    }

    bool isAcceptedEnd(StateId leaf) const {
        StateHandle state = instrumented_.sources[leaf];
        while (state != rootState && !machine_[state].silenced.contains(LintRule::DeadEnd))
            state = machine_[state].parent;
        return machine_[state].silenced.contains(LintRule::DeadEnd);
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
            const std::vector<StateId> leaves = leavesIn(instrumented_, exploration_.wordsOf(situation));
            if (std::ranges::any_of(leaves, [this](StateId leaf) { return isAcceptedEnd(leaf); }) ||
                !reported.insert(leaves).second)
                continue;
            if (reported.size() > mostTraps) {
                verdict_.hasMore = true;
                return;
            }
            const TraceStep last = traceBuilder_.traceStep(exploration_.parent(situation), situation);
            if (const auto replayed = buildTrace(last))
                report(LintRule::DeadEnd, {instrumented_.sources[leafToReport(rootState, last, *replayed)]},
                       "the run is stuck before it has finished: " +
                           describeSituation(replayed->end, instrumented_.kept),
                       &*replayed);
        }
    }

    // By id: whether it is the first copy of a part that is never reached in any use of its file.
    static std::vector<bool> neverInAnyUse(const std::vector<std::uint32_t>& firstCopies,
                                           const std::vector<Situation>& reached) {
        std::vector<bool> isNever(firstCopies.size());
        for (std::uint32_t id = 0; id < firstCopies.size(); ++id)
            isNever[firstCopies[id]] =
                (id == firstCopies[id] || isNever[firstCopies[id]]) && reached[id] == noSituation;
        return isNever;
    }

    void findUnused() {
        const vm::Tables& tables = instrumented_.tables();
        const Observations& seen = exploration_.seen();
        const std::vector<bool> isNeverEntered =
            neverInAnyUse(instrumented_.sources.firstCopiesOfStates(), seen.entered);
        const std::vector<bool> isNeverTaken =
            neverInAnyUse(instrumented_.sources.firstCopiesOfTransitions(), seen.taken);
        for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
            if (seen.entered[state] != noSituation || tables.states[state].isHistory())
                continue;
            verdict_.unreachable.push_back(instrumented_.program->path(StateId{state}));
            if (isNeverEntered[state] && seen.entered[tables.states[state].parent] != noSituation)
                report(LintRule::UnreachableState, {instrumented_.sources.states[state]},
                       "this state is never entered");
        }
        for (std::uint32_t transition = 0; transition < tables.transitions.size(); ++transition) {
            const std::uint32_t source = tables.transitions[transition].source;
            const std::uint32_t owner = tables.states[source].isHistory() ? tables.states[source].parent : source;
            if (isNeverTaken[transition] && seen.entered[owner] != noSituation)
                report(LintRule::DeadTransition, {instrumented_.sources.transitions[transition]},
                       tables.transitions[transition].isWire ? "nothing ever comes along this wire"
                                                             : "this transition is never taken");
        }
    }

    const Machine& machine_;
    const InstrumentedMachine& instrumented_;
    const Exploration& exploration_;
    TraceBuilder traceBuilder_;
    Traps traps_;
    Traps::Set stuck_;
    Verdict verdict_;
};

} // namespace

Verdict verdictOf(const Machine& machine, const Exploration& exploration, const std::vector<StateId>& requiredStates) {
    return FindingCollector(machine, exploration).conclude(requiredStates);
}

void makeConditional(Finding& finding, std::string_view condition) {
    Problem& problem = finding.problem;
    problem.severity = Severity::Warning;
    problem.message += " (only if " + std::string(condition) + ")";
    if (problem.rule == LintRule::SoftLock || problem.rule == LintRule::DeadEnd)
        problem.rule = LintRule::PossibleSoftLock;
}

} // namespace stateyard::check
