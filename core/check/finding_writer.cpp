#include "core/check/finding_writer.h"

#include "core/check/trap_entries.h"
#include "core/edit/label_syntax.h"
#include "core/support/text.h"

#include <ranges>

namespace stateyard::check {
namespace {

using namespace explore;

constexpr std::size_t mostValuesNamed = 8;

// By id: whether it is the first copy of a part that is never reached in any use of its file.
std::vector<bool> neverInAnyUse(const std::vector<std::uint32_t>& firstCopies, const std::vector<bool>& isReached) {
    std::vector<bool> isNever(firstCopies.size());
    for (std::uint32_t id = 0; id < firstCopies.size(); ++id)
        isNever[firstCopies[id]] = (id == firstCopies[id] || isNever[firstCopies[id]]) && !isReached[id];
    return isNever;
}

std::vector<Element> targetsAmong(const Transition& transition, const std::set<StateHandle>& states) {
    std::vector<Element> targets;
    std::ranges::copy_if(resolvedStates(transition.targets), std::back_inserter(targets),
                         [&](StateHandle target) { return states.contains(target); });
    return targets;
}

std::vector<Element> withStatesCutOffBy(const Machine& machine, StateHandle top,
                                        const std::set<StateHandle>& neverEntered) {
    const std::vector<StateHandle> states = machine.subtree(top);
    std::vector<Element> all(states.begin(), states.end());
    for (const StateHandle state : states) {
        for (const TransitionHandle transition : machine[state].transitions)
            std::ranges::copy(targetsAmong(machine[transition], neverEntered), std::back_inserter(all));
    }
    return all;
}

bool isFromTheStart(const TrapEntry& entry) {
    return entry.before[vm::Layout::status] == vm::Unstarted;
}

} // namespace

Finding FindingWriter::make(LintRule rule, const Place& place, std::string headline, std::string message,
                            const ReplayedTrace* replayed, std::optional<StateId> where) const {
    const bool isError = rule >= LintRule::DeadEnd;
    Finding finding{{isError ? Severity::Error : Severity::Warning, place, std::move(message), rule},
                    machine_.path(where ? instrumented_.sources[*where] : scopeOf(machine_, place.element)),
                    replayed != nullptr ? std::optional(replayed->lines) : std::nullopt,
                    std::move(headline)};
    if (isError && replayed != nullptr && replayed->metForeignCode)
        makeConditional(finding, "the foreign code in this scenario does nothing");
    return finding;
}

// "Hall → Pit", or the event that it waits for if that is an object's.
std::string FindingWriter::shortNameOf(const Element& element) const {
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

std::string FindingWriter::describeSituation(std::span<const vm::Word> words, const TrapExplanation& notable) const {
    std::vector<StateId> leaves = leavesIn(instrumented_, words);
    if (leaves.size() > mostValuesNamed && !notable.leaves.empty())
        leaves = notable.leaves;
    std::string text = "the machine is in " + join(leaves | std::views::take(mostValuesNamed), ", ",
                                                   [this](StateId leaf) { return instrumented_.program->path(leaf); });
    const std::span variables(notable.variables);
    for (const std::string& value :
         valuesIn(instrumented_, words, variables.first(std::min(variables.size(), mostValuesNamed))))
        text += ", " + value;
    return text;
}

// What is missing from a bag says more than what is left in it.
std::string FindingWriter::changedCollections(const TrapEntry& entry, std::span<const vm::Word> after) const {
    std::string text;
    for (const VariableId variable :
         entry.explanation.variables | std::views::take(isFromTheStart(entry) ? 0 : mostValuesNamed)) {
        const std::string was = valuesIn(instrumented_, entry.before, {&variable, 1}).front();
        if (instrumented_.tables().variables[indexOf(variable)].collection != Collection::None &&
            was != valuesIn(instrumented_, after, {&variable, 1}).front())
            text += (text.empty() ? "; one step earlier, " : ", ") + was;
    }
    return text;
}

// The same part of a used file, in whichever use, is one cause.
Element FindingWriter::firstCopyOf(const Element& element) const {
    const compile::SourceMap& sources = instrumented_.sources;
    if (const auto* transition = std::get_if<TransitionHandle>(&element))
        return sources
            .transitions[sources.firstCopiesOfTransitions()[std::ranges::find(sources.transitions, *transition) -
                                                            sources.transitions.begin()]];
    if (const auto* state = std::get_if<StateHandle>(&element))
        return sources
            .states[sources.firstCopiesOfStates()[std::ranges::find(sources.states, *state) - sources.states.begin()]];
    return element;
}

Finding FindingWriter::fault(const FaultLocation& location, const ReplayedTrace& replayed) const {
    const Place place = instrumented_.sources.placeOf(location.site);
    const bool isLoop = location.kind == FaultKind::EndlessLoop;
    Finding finding =
        make(isLoop ? LintRule::EndlessLoop : LintRule::RuntimeError, isLoop ? Place{place.element} : place,
             (isLoop ? "Endless loop: " : "Run-time error: ") + shortNameOf(place.element),
             replayed.faults.at(location), &replayed);
    finding.causes = {firstCopyOf(place.element)};
    return finding;
}

Finding FindingWriter::brokenInvariant(std::size_t position, const ReplayedTrace& replayed) const {
    const std::string& text = machine_.declarations.invariants[position];
    const auto condition = compile::CompiledExpression::compile(*instrumented_.program, text);
    return make(LintRule::Invariant, {DeclarationRef{Section::Invariants, position}},
                "Broken invariant: " + excerptOf(text),
                "the invariant " + text + " does not hold: " +
                    describeSituation(replayed.end, {{}, condition ? condition->variables() : instrumented_.kept}),
                &replayed);
}

// The first that the step has just entered, or else the first that has to do with the cause.
StateId FindingWriter::leafToReport(const TrapEntry& entry, std::span<const vm::Word> after) const {
    const std::vector<StateId> before = leavesIn(instrumented_, entry.before);
    return std::ranges::max(leavesIn(instrumented_, after), {}, [&](StateId leaf) {
        return std::pair(std::ranges::count(before, leaf) == 0,
                         instrumented_.sources[leaf] == scopeOf(machine_, entry.cause));
    });
}

TrapEntry FindingWriter::entryBy(std::span<const TransitionId> taken, std::vector<vm::Word> before,
                                 std::span<const vm::Word> after) const {
    const bool isStart = before[vm::Layout::status] == vm::Unstarted;
    TrapExplanation changes = differencesOf(instrumented_, after, before);
    return {isStart ? rootState : causeOf(instrumented_, taken), std::move(before), std::move(changes)};
}

Finding FindingWriter::softLock(LintRule rule, const Goal& goal, const TrapEntry& entry,
                                const ReplayedTrace& replayed) const {
    const bool isSure = rule == LintRule::SoftLock;
    const StateId leaf = leafToReport(entry, replayed.end);
    const std::string when = isFromTheStart(entry)               ? "from the start"
                             : entry.cause == Element(rootState) ? "after a time"
                                                                 : shortNameOf(entry.cause);
    const std::string claim =
        isSure ? goal.name + " can never be reached" : "none of the inputs tried leads to " + goal.name;
    Finding finding =
        make(rule, {entry.cause}, (isSure ? "Soft-lock: " : "Possible soft-lock: ") + when,
             (isFromTheStart(entry) ? "from the start, " : "after this, ") + claim +
                 (entry.lost ? ", and neither can " + quote(instrumented_.program->path(*entry.lost)) : "") + ": " +
                 describeSituation(replayed.end, entry.explanation) + changedCollections(entry, replayed.end),
             &replayed, leaf);
    finding.causes = {entry.cause};
    // Where the state alone is the trap, every way into it has the same cause.
    if (entry.explanation.variables.empty())
        finding.causes.emplace_back(instrumented_.sources[leaf]);
    return finding;
}

Finding FindingWriter::deadEnd(const TrapEntry& entry, const ReplayedTrace& replayed) const {
    const StateHandle leaf = instrumented_.sources[leafToReport({rootState, entry.before, {}}, replayed.end)];
    Finding finding = make(
        LintRule::DeadEnd, {leaf}, "Dead end: " + shortNameOf(leaf),
        "the run is stuck before it has finished: " + describeSituation(replayed.end, entry.explanation), &replayed);
    finding.causes = {leaf};
    if (entry.cause != Element(rootState))
        finding.causes.push_back(entry.cause);
    return finding;
}

Finding FindingWriter::strandedSave(const Goal* goal, const TrapEntry& entry, const ReplayedTrace& replayed,
                                    std::span<const std::string> changes) const {
    const StateHandle leaf = instrumented_.sources[leafToReport(entry, replayed.end)];
    Finding finding = make(LintRule::StrandedSave, {leaf}, "Stranded save: " + shortNameOf(leaf),
                           "a player who saved here in the old version " +
                               (goal != nullptr ? "can no longer reach " + goal->name : "is now stuck") +
                               ": after loading, " + describeSituation(replayed.end, entry.explanation) +
                               (changes.empty() ? "" : "; ") + join(changes | std::views::take(mostValuesNamed), "; "),
                           &replayed);
    finding.causes = {leaf};
    return finding;
}

Finding FindingWriter::refusedSave(const std::string& why, const ReplayedTrace& replayed) const {
    return make(LintRule::StrandedSave, {rootState}, "Stranded save: it cannot be loaded",
                "a game that was saved in the old version cannot be loaded: " + why, &replayed);
}

void FindingWriter::addUnused(Verdict& verdict, const std::vector<bool>& isEntered,
                              const std::vector<bool>& isTaken) const {
    const vm::Tables& tables = instrumented_.tables();
    const compile::SourceMap& sources = instrumented_.sources;
    const std::vector<bool> isNeverEntered = neverInAnyUse(sources.firstCopiesOfStates(), isEntered);
    const std::vector<bool> isNeverTaken = neverInAnyUse(sources.firstCopiesOfTransitions(), isTaken);
    std::set<StateHandle> neverEntered;
    for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
        if (!isEntered[state] && !tables.states[state].isHistory()) {
            neverEntered.insert(sources.states[state]);
            verdict.unreachable.push_back(instrumented_.program->path(StateId{state}));
        }
    }
    for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
        const StateHandle handle = sources.states[state];
        if (neverEntered.contains(handle) && isNeverEntered[state] && isEntered[tables.states[state].parent])
            verdict.findings
                .emplace_back(make(LintRule::UnreachableState, {handle}, "Never entered: " + shortNameOf(handle),
                                   "this state is never entered"))
                .causes = withStatesCutOffBy(machine_, handle, neverEntered);
    }
    for (std::uint32_t transition = 0; transition < tables.transitions.size(); ++transition) {
        const std::uint32_t source = tables.transitions[transition].source;
        const std::uint32_t owner = tables.states[source].isHistory() ? tables.states[source].parent : source;
        const TransitionHandle handle = sources.transitions[transition];
        const char* const message = tables.transitions[transition].isWire ? "nothing ever comes along this wire"
                                                                          : "this transition is never taken";
        if (isNeverTaken[transition])
            verdict.neverTaken.push_back(TransitionId{transition});
        if (isNeverTaken[transition] && isEntered[owner])
            verdict.findings
                .emplace_back(make(LintRule::DeadTransition, {handle}, "Never taken: " + shortNameOf(handle), message))
                .causes = targetsAmong(machine_[handle], neverEntered);
    }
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
