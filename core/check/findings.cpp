#include "core/check/findings.h"

#include "core/check/state_space_diagram.h"
#include "core/check/trap_entries.h"
#include "core/check/trap_explanation.h"
#include "core/edit/label_syntax.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <numeric>
#include <ranges>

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
          traceBuilder_(exploration), traps_(machine, exploration), stuck_(exploration.size()) {}

    Verdict conclude(const std::vector<StateId>& requiredStates) {
        verdict_.completeness = exploration_.completeness();
        findFaults();
        findBrokenInvariants();
        if (requiredStates.empty() && traps_.hasEnd())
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

    Finding& report(LintRule rule, const Place& place, std::string headline, std::string message,
                    const ReplayedTrace* replayed = nullptr, std::optional<StateId> where = {}) {
        const bool isError = rule >= LintRule::DeadEnd;
        Finding& finding = verdict_.findings.emplace_back(
            Finding{{isError ? Severity::Error : Severity::Warning, place, std::move(message), rule},
                    machine_.path(where ? instrumented_.sources[*where] : scopeOf(machine_, place.element)),
                    replayed != nullptr ? std::optional(replayed->lines) : std::nullopt,
                    std::move(headline)});
        if (isError && replayed != nullptr && replayed->metForeignCode)
            makeConditional(finding, "the foreign code in this scenario does nothing");
        return finding;
    }

    // "Hall → Pit", or the event that it waits for if that is an object's.
    std::string shortNameOf(const Element& element) const {
        const auto nameOfState = [this](StateHandle state) {
            return state == rootState ? std::string("any state") : names_.spell(state, rootState);
        };
        const auto* handle = std::get_if<TransitionHandle>(&element);
        if (handle == nullptr)
            return scopeOf(machine_, element) == rootState ? machine_.name() : nameOfState(scopeOf(machine_, element));
        const Transition& transition = machine_[*handle];
        if (transition.isWire())
            return transition.wireFrom() + " → " + *transition.wireTo;
        const std::vector<StateHandle> targets = resolvedStates(transition.targets);
        const std::string trigger = edit::triggerText(names_, transition);
        return nameOfState(transition.source) + (!targets.empty()  ? " → " + machine_[targets.front()].name
                                                 : trigger.empty() ? ""
                                                                   : " (" + trigger + ")");
    }

    // Of a whole level, only those of its active states that are among `notable`.
    std::string describeSituation(std::span<const vm::Word> words, const TrapExplanation& notable) const {
        std::vector<StateId> leaves = leavesIn(instrumented_, words);
        if (leaves.size() > mostValuesNamed && !notable.leaves.empty())
            leaves = notable.leaves;
        std::string text =
            "the machine is in " + join(leaves | std::views::take(mostValuesNamed), ", ",
                                        [this](StateId leaf) { return instrumented_.program->path(leaf); });
        const std::span variables(notable.variables);
        for (const std::string& value :
             valuesIn(instrumented_, words, variables.first(std::min(variables.size(), mostValuesNamed))))
            text += ", " + value;
        return text;
    }

    // What is missing from a bag says more than what is left in it.
    std::string changedCollections(const TrapExplanation& notable, Situation before,
                                   std::span<const vm::Word> after) const {
        std::string text;
        for (const VariableId variable : notable.variables | std::views::take(before != 0 ? mostValuesNamed : 0)) {
            const std::string was = valuesIn(instrumented_, exploration_.wordsOf(before), {&variable, 1}).front();
            if (instrumented_.tables().variables[indexOf(variable)].collection != Collection::None &&
                was != valuesIn(instrumented_, after, {&variable, 1}).front())
                text += (text.empty() ? "; one step earlier, " : ", ") + was;
        }
        return text;
    }

    // The same part of a used file, in whichever use, is one cause.
    Element firstCopyOf(const Element& element) const {
        const compile::SourceMap& sources = instrumented_.sources;
        if (const auto* transition = std::get_if<TransitionHandle>(&element))
            return sources
                .transitions[sources.firstCopiesOfTransitions()[std::ranges::find(sources.transitions, *transition) -
                                                                sources.transitions.begin()]];
        if (const auto* state = std::get_if<StateHandle>(&element))
            return sources.states[sources.firstCopiesOfStates()[std::ranges::find(sources.states, *state) -
                                                                sources.states.begin()]];
        return element;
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
            const bool isLoop = faultLocation.kind == FaultKind::EndlessLoop;
            report(isLoop ? LintRule::EndlessLoop : LintRule::RuntimeError, isLoop ? Place{place.element} : place,
                   (isLoop ? "Endless loop: " : "Run-time error: ") + shortNameOf(place.element),
                   replayed->faults.at(faultLocation), &*replayed)
                .causes = {firstCopyOf(place.element)};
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
                   "Broken invariant: " + excerptOf(text),
                   "the invariant " + text + " does not hold: " +
                       describeSituation(replayed->end, {{}, condition ? condition->variables() : instrumented_.kept}),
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

    void reportSoftLock(LintRule rule, const Traps::Set& trap, const std::string& claim, const Element& cause,
                        const TraceStep& step, const ReplayedTrace& replayed) {
        const TrapExplanation explanation = explainTrap(exploration_, trap, replayed.end, step.from);
        const StateId leaf = leafToReport(cause, step, replayed);
        const auto lost =
            rule == LintRule::SoftLock ? firstStateLost(exploration_, step.from, replayed.end) : std::nullopt;
        Finding& finding = report(rule, {cause},
                                  (rule == LintRule::SoftLock ? "Soft-lock: " : "Possible soft-lock: ") +
                                      (step.from == 0                ? "from the start"
                                       : cause == Element(rootState) ? "after a time"
                                                                     : shortNameOf(cause)),
                                  (step.from == 0 ? "from the start, " : "after this, ") + claim +
                                      (lost ? ", and neither can " + quote(instrumented_.program->path(*lost)) : "") +
                                      ": " + describeSituation(replayed.end, explanation) +
                                      changedCollections(explanation, step.from, replayed.end),
                                  &replayed, leaf);
        finding.causes = {cause};
        // Where the state alone is the trap, every way into it has the same cause.
        if (explanation.variables.empty())
            finding.causes.emplace_back(instrumented_.sources[leaf]);
        if (const Situation first = exploration_.find(replayed.end.data()); first != noSituation)
            trapCauses_.try_emplace(first, cause);
    }

    std::optional<Element> softLockOnTheWayTo(Situation end) const {
        for (; end != 0; end = exploration_.parent(end)) {
            if (const auto cause = valueAt(trapCauses_, end))
                return cause;
        }
        return std::nullopt;
    }

    void findSoftLocks(std::optional<StateId> requiredState) {
        const std::string goal = requiredState ? quote(instrumented_.program->path(*requiredState))
                                 : canFinish(instrumented_.tables()) ? "a final state"
                                                                     : "an ending";
        const Traps::Stuck stuck = traps_.cutOffFrom(requiredState);
        const auto reportAll = [&](LintRule rule, const Traps::Set& set, const std::string& claim) {
            const TrapEntries trapEntries = findTrapEntries(traceBuilder_, set, stuck.proved, mostTraps);
            verdict_.hasMore = verdict_.hasMore || trapEntries.hasMore;
            if (trapEntries.hasMore && exploration_.isPastDeadline())
                traceBuilder_.noteMissingTrace(verdict_.completeness);
            for (const auto& [cause, traceStep] : trapEntries.found) {
                if (const auto replayed = buildTrace(traceStep))
                    reportSoftLock(rule, set, claim, cause, traceStep, *replayed);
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
            const std::vector<StateId> leaves = leavesIn(instrumented_, exploration_.wordsOf(situation));
            if (std::ranges::any_of(leaves, [this](StateId leaf) { return isAcceptedEnd(leaf); }) ||
                !reported.insert(leaves).second)
                continue;
            if (reported.size() > mostTraps) {
                verdict_.hasMore = true;
                return;
            }
            const TraceStep last = traceBuilder_.traceStep(exploration_.parent(situation), situation);
            const auto replayed = buildTrace(last);
            if (!replayed)
                continue;
            const StateHandle leaf = instrumented_.sources[leafToReport(rootState, last, *replayed)];
            report(LintRule::DeadEnd, {leaf}, "Dead end: " + shortNameOf(leaf),
                   "the run is stuck before it has finished: " +
                       describeSituation(replayed->end,
                                         explainTrap(exploration_, dead, replayed->end, lastOutside(dead, situation))),
                   &*replayed)
                .causes = {leaf, softLockOnTheWayTo(situation).value_or(leaf)};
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

    std::vector<Element> neverEnteredTargetsOf(TransitionHandle transition) const {
        std::vector<Element> targets;
        std::ranges::copy_if(resolvedStates(machine_[transition].targets), std::back_inserter(targets),
                             [this](StateHandle target) { return neverEntered_.contains(target); });
        return targets;
    }

    std::vector<Element> withStatesCutOffBy(const std::vector<StateHandle>& states) const {
        std::vector<Element> all(states.begin(), states.end());
        for (const StateHandle state : states) {
            for (const TransitionHandle transition : machine_[state].transitions)
                std::ranges::copy(neverEnteredTargetsOf(transition), std::back_inserter(all));
        }
        return all;
    }

    void findUnused() {
        const vm::Tables& tables = instrumented_.tables();
        const Observations& seen = exploration_.seen();
        const std::vector<bool> isNeverEntered =
            neverInAnyUse(instrumented_.sources.firstCopiesOfStates(), seen.entered);
        const std::vector<bool> isNeverTaken =
            neverInAnyUse(instrumented_.sources.firstCopiesOfTransitions(), seen.taken);
        for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
            if (seen.entered[state] == noSituation && !tables.states[state].isHistory())
                neverEntered_.insert(instrumented_.sources.states[state]);
        }
        for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
            if (seen.entered[state] != noSituation || tables.states[state].isHistory())
                continue;
            verdict_.unreachable.push_back(instrumented_.program->path(StateId{state}));
            if (isNeverEntered[state] && seen.entered[tables.states[state].parent] != noSituation)
                report(LintRule::UnreachableState, {instrumented_.sources.states[state]},
                       "Never entered: " + shortNameOf(instrumented_.sources.states[state]),
                       "this state is never entered")
                    .causes = withStatesCutOffBy(machine_.subtree(instrumented_.sources.states[state]));
        }
        for (std::uint32_t transition = 0; transition < tables.transitions.size(); ++transition) {
            const std::uint32_t source = tables.transitions[transition].source;
            const std::uint32_t owner = tables.states[source].isHistory() ? tables.states[source].parent : source;
            const TransitionHandle handle = instrumented_.sources.transitions[transition];
            if (isNeverTaken[transition] && seen.entered[owner] != noSituation)
                report(LintRule::DeadTransition, {handle}, "Never taken: " + shortNameOf(handle),
                       tables.transitions[transition].isWire ? "nothing ever comes along this wire"
                                                             : "this transition is never taken")
                    .causes = neverEnteredTargetsOf(handle);
        }
    }

    const Machine& machine_;
    const InstrumentedMachine& instrumented_;
    const Exploration& exploration_;
    TraceBuilder traceBuilder_;
    Traps traps_;
    Traps::Set stuck_;
    StateNames names_{machine_};
    std::map<Situation, Element> trapCauses_; // by the first situation of each soft-lock that was reported
    std::set<StateHandle> neverEntered_;
    Verdict verdict_;
};

} // namespace

Verdict verdictOf(const Machine& machine, const Exploration& exploration, const std::vector<StateId>& requiredStates) {
    return FindingCollector(machine, exploration).conclude(requiredStates);
}

void makeConditional(Finding& finding, std::string_view condition) {
    Problem& problem = finding.problem;
    problem.severity = Severity::Warning;
    finding.headline.insert(0, "Perhaps: ");
    problem.message += " (only if " + std::string(condition) + ")";
    if (problem.rule == LintRule::SoftLock || problem.rule == LintRule::DeadEnd)
        problem.rule = LintRule::PossibleSoftLock;
}

} // namespace stateyard::check
