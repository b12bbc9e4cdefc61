#include "core/check/findings.h"

#include "core/check/brinks.h"
#include "core/check/unfold.h"
#include "core/support/text.h"

#include <numeric>

namespace stateyard {
namespace {

using namespace explore;

// For each goal, and for dead ends.
constexpr std::size_t mostTraps = 20;
constexpr std::size_t mostValuesNamed = 8;

class Inquiry {
public:
    Inquiry(const Machine& machine, const Exploration& exploration)
        : machine_(machine), subject_(exploration.subject()), exploration_(exploration), scribe_(exploration),
          traps_(exploration), stuck_(exploration.size()) {}

    Verdict conclude(const std::vector<StateId>& landmarks) {
        verdict_.thoroughness = exploration_.thoroughness();
        findMishaps();
        findBrokenInvariants();
        if (landmarks.empty() && canFinish(subject_.tables()))
            findSoftLocks(std::nullopt);
        for (const StateId landmark : landmarks)
            findSoftLocks(landmark);
        findDeadEnds();
        if (verdict_.thoroughness.isComplete())
            findUnused();
        if (exploration_.expanded() == exploration_.size() && exploration_.size() <= mostToUnfold) {
            std::vector<Situation> all(exploration_.size());
            std::iota(all.begin(), all.end(), 0);
            verdict_.unfolded = unfold(machine_, scribe_, all, stuck_);
        }
        return std::move(verdict_);
    }

private:
    std::optional<Telling> tell(const Hop& last) {
        auto telling = scribe_.tell(scribe_.hopsTo(last.from, last));
        if (!telling)
            scribe_.admitUntold(verdict_.thoroughness);
        return telling;
    }

    void report(Concern concern, const Place& place, std::string message, const Telling* telling = nullptr,
                std::optional<StateId> where = {}) {
        const bool isError = concern >= Concern::DeadEnd;
        verdict_.findings.push_back(
            {{isError ? Severity::Error : Severity::Warning, place, std::move(message), concern},
             machine_.path(where ? subject_.sources[*where] : scopeOf(machine_, place.element)),
             telling != nullptr ? std::optional(telling->lines) : std::nullopt});
        if (isError && telling != nullptr && telling->metForeignCode)
            makeConditional(verdict_.findings.back(), "the foreign code on the way does nothing");
    }

    std::string circumstances(std::span<const vm::Word> words, std::span<const VariableId> variables) const {
        std::string text = "the machine is in " + activePaths(subject_, words);
        for (const std::string& value :
             valuesIn(subject_, words, variables.first(std::min(variables.size(), mostValuesNamed))))
            text += ", " + value;
        return text;
    }

    void findMishaps() {
        for (const auto& entry : exploration_.seen().mishaps) {
            const Mishap& mishap = entry.first;
            const auto telling = tell(
                {entry.second, [&](const Branch& branch) { return std::ranges::count(branch.mishaps, mishap) > 0; }});
            if (!telling || !telling->mishaps.contains(mishap)) {
                scribe_.admitUntold(verdict_.thoroughness);
                continue;
            }
            const Place place = subject_.sources.placeOf(mishap.site);
            if (mishap.kind == FaultKind::EndlessLoop)
                report(Concern::EndlessLoop, {place.element}, telling->mishaps.at(mishap), &*telling);
            else
                report(Concern::RuntimeError, place, telling->mishaps.at(mishap), &*telling);
        }
    }

    void findBrokenInvariants() {
        const std::vector<Situation>& broken = exploration_.seen().broken;
        for (std::size_t position = 0; position < broken.size(); ++position) {
            const auto breaksIt = [&](const Branch& branch) {
                return std::ranges::count(branch.brokenInvariants, position) > 0;
            };
            const auto telling = broken[position] != nowhere ? tell({broken[position], breaksIt}) : std::nullopt;
            if (!telling)
                continue;
            const std::string& text = machine_.declarations.invariants[position];
            const auto condition = Formula::compile(*subject_.program, text);
            report(Concern::Invariant, {DeclarationRef{Section::Invariants, position}},
                   "the invariant " + text + " does not hold: " +
                       circumstances(telling->end, condition ? condition->variables() : subject_.kept),
                   &*telling);
        }
    }

    // The first that the hop has just entered, or else the first that has to do with the culprit.
    StateId leafToBlame(const Element& culprit, const Hop& hop, const Telling& telling) const {
        const std::vector<StateId> before = leavesIn(subject_, exploration_.wordsOf(hop.from));
        return std::ranges::max(leavesIn(subject_, telling.end), {}, [&](StateId leaf) {
            return std::pair(std::ranges::count(before, leaf) == 0,
                             subject_.sources[leaf] == scopeOf(machine_, culprit));
        });
    }

    void findSoftLocks(std::optional<StateId> landmark) {
        const std::string goal = landmark ? quote(subject_.program->path(*landmark)) : "a final state";
        const Traps::Stuck stuck = traps_.cutOffFrom(landmark);
        const auto reportAll = [&](Concern concern, const Traps::Set& set, const std::string& claim) {
            const Brinks brinks = brinksOf(scribe_, set, stuck.proved, mostTraps);
            verdict_.hasMore = verdict_.hasMore || brinks.hasMore;
            if (brinks.hasMore && exploration_.isOvertime())
                scribe_.admitUntold(verdict_.thoroughness);
            for (const auto& [culprit, hop] : brinks.found) {
                if (const auto telling = tell(hop))
                    report(concern, {culprit},
                           (hop.from == 0 ? "from the start, " : "after this, ") + claim + ": " +
                               circumstances(telling->end, subject_.kept),
                           &*telling, leafToBlame(culprit, hop, *telling));
            }
        };
        reportAll(Concern::SoftLock, stuck.proved, goal + " can never be reached");
        reportAll(Concern::PossibleSoftLock, stuck.seeming, "none of the inputs tried leads to " + goal);
        for (Situation situation = 0; situation < exploration_.size(); ++situation)
            stuck_[situation] = stuck_[situation] || stuck.proved[situation];
    }

    bool isAcceptedEnd(StateId leaf) const {
        StateHandle state = subject_.sources[leaf];
        while (state != rootState && !machine_[state].silenced.contains(Concern::DeadEnd))
            state = machine_[state].parent;
        return machine_[state].silenced.contains(Concern::DeadEnd);
    }

    // Such a machine has nowhere else to be, and its variables are there for the game to read.
    bool onlyKeepsCount() const {
        const vm::Tables& tables = subject_.tables();
        const auto hasASibling = [&](const vm::State& state) {
            const vm::State& parent = tables.states[state.parent];
            return parent.shape == vm::Shape::Compound && state.end != parent.end;
        };
        const auto isAfterStart = [](Situation first) { return first != 0 && first != nowhere; };
        return !subject_.leftOut.empty() && subject_.kept.empty() && std::ranges::none_of(tables.states, hasASibling) &&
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
            const std::vector<StateId> leaves = leavesIn(subject_, exploration_.wordsOf(situation));
            if (std::ranges::any_of(leaves, [this](StateId leaf) { return isAcceptedEnd(leaf); }) ||
                !reported.insert(leaves).second)
                continue;
            if (reported.size() > mostTraps) {
                verdict_.hasMore = true;
                return;
            }
            const Hop last = scribe_.hop(exploration_.parent(situation), situation);
            if (const auto telling = tell(last))
                report(Concern::DeadEnd, {subject_.sources[leafToBlame(rootState, last, *telling)]},
                       "nothing can change any more, though it is not finished: " +
                           circumstances(telling->end, subject_.kept),
                       &*telling);
        }
    }

    void findUnused() {
        const vm::Tables& tables = subject_.tables();
        const Sightings& seen = exploration_.seen();
        for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
            if (seen.entered[state] != nowhere || tables.states[state].isHistory())
                continue;
            verdict_.unreachable.push_back(subject_.program->path(StateId{state}));
            if (seen.entered[tables.states[state].parent] != nowhere)
                report(Concern::UnreachableState, {subject_.sources.states[state]}, "this state is never entered");
        }
        for (std::uint32_t transition = 0; transition < tables.transitions.size(); ++transition) {
            const std::uint32_t source = tables.transitions[transition].source;
            const std::uint32_t owner = tables.states[source].isHistory() ? tables.states[source].parent : source;
            if (seen.taken[transition] == nowhere && seen.entered[owner] != nowhere)
                report(Concern::DeadTransition, {subject_.sources.transitions[transition]},
                       "this transition is never taken");
        }
    }

    const Machine& machine_;
    const Subject& subject_;
    const Exploration& exploration_;
    Scribe scribe_;
    Traps traps_;
    Traps::Set stuck_;
    Verdict verdict_;
};

} // namespace

Verdict verdictOf(const Machine& machine, const Exploration& exploration, const std::vector<StateId>& landmarks) {
    return Inquiry(machine, exploration).conclude(landmarks);
}

void makeConditional(Finding& finding, std::string_view condition) {
    Problem& problem = finding.problem;
    problem.severity = Severity::Warning;
    problem.message += " (only if " + std::string(condition) + ")";
    if (problem.concern == Concern::SoftLock || problem.concern == Concern::DeadEnd)
        problem.concern = Concern::PossibleSoftLock;
}

} // namespace stateyard
