#include "core/check/solve.h"

#include "core/check/state_space_diagram.h"
#include "core/explore/event_senders.h"

#include <ranges>

namespace stateyard::check {
namespace {

using namespace explore;

// What tells one step of a way from another.
struct StepSignature {
    explicit StepSignature(const Branch& branch)
        : kind(branch.move.kind), externalEvent(branch.move.externalEvent), taken(branch.taken) {
        for (const Answer& answer : branch.answers) {
            if (answer.source == Answer::Source::Field)
                fields.push_back(answer.value);
        }
    }

    bool operator==(const StepSignature&) const = default;

    Move::Kind kind;
    const ExternalEvent* externalEvent;
    std::vector<TransitionId> taken;
    std::vector<Value> fields;
};

// Walks all the shortest ways together for as long as their steps have equal signatures, so that each is met once,
// however many timings and answers it allows.
class SolutionFinder {
public:
    SolutionFinder(TraceBuilder& traceBuilder, std::size_t mostWanted)
        : traceBuilder_(traceBuilder), mostWanted_(mostWanted), exploration_(traceBuilder.exploration()),
          length_(exploration_.distance(exploration_.target())), isOnAWay_(exploration_.size()) {
        // Steps lead to higher numbers, so one sweep settles those. A tick can lead to a lower one.
        for (bool grew = true; grew;)
            grew = markThoseThatLeadOn() && exploration_.clock().isFine();
    }

    std::vector<Situation> situations() const {
        std::vector<Situation> all;
        for (Situation situation = 0; situation < exploration_.expanded(); ++situation) {
            if (isOnAWay_[situation])
                all.push_back(situation);
        }
        return all;
    }

    // Nothing once there are no more.
    std::optional<std::vector<TraceStep>> next() {
        while (!waiting_.empty()) {
            SearchBranch searchBranch = std::move(waiting_.back());
            waiting_.pop_back();
            if (exploration_.distance(visits_[searchBranch.front()].at) < length_) {
                split(std::move(searchBranch));
                continue;
            }
            std::vector<TraceStep> traceSteps;
            for (std::size_t visit = searchBranch.front(); visit != 0; visit = visits_[visit].previous)
                traceSteps.push_back(visits_[visit].traceStep);
            std::ranges::reverse(traceSteps);
            return traceSteps;
        }
        return std::nullopt;
    }

private:
    struct Visit {
        Situation at = 0;
        std::size_t previous = 0;
        TraceStep traceStep{};
    };
    using SearchBranch = std::vector<std::size_t>; // visits that the same steps lead to

    bool follows(Situation from, Situation to, std::size_t steps) const {
        return to != noSituation && isOnAWay_[to] && exploration_.distance(to) == exploration_.distance(from) + steps;
    }

    bool leadsOn(Situation from) const {
        if (exploration_.distance(from) == length_)
            return exploration_.traits(from).isTarget;
        return std::ranges::any_of(exploration_.graph().successors(from),
                                   [&](Situation to) { return follows(from, to, 1); });
    }

    bool markThoseThatLeadOn() {
        bool grew = false;
        for (Situation situation = exploration_.expanded(); situation-- > 0;) {
            if (!isOnAWay_[situation] &&
                (leadsOn(situation) || follows(situation, exploration_.afterTick(situation), 0)))
                isOnAWay_[situation] = grew = true;
        }
        return grew;
    }

    void addVisit(SearchBranch& searchBranch, Visit visit) {
        if (std::ranges::none_of(searchBranch, [&](std::size_t one) { return visits_[one].at == visit.at; })) {
            searchBranch.push_back(visits_.size());
            visits_.push_back(std::move(visit));
        }
    }

    void split(SearchBranch searchBranch) {
        std::vector<std::pair<StepSignature, SearchBranch>> searchBranches;
        for (std::size_t member = 0; member != searchBranch.size() && searchBranches.size() < mostWanted_;) {
            const std::size_t visit = searchBranch[member++];
            const Situation from = visits_[visit].at;
            if (const Situation later = exploration_.afterTick(from); follows(from, later, 0))
                addVisit(searchBranch, {later, visit, {from}});
            traceBuilder_.forEachBranch(from, [&](const Branch& branch) {
                const Situation to = exploration_.find(branch.after);
                if (!follows(from, to, 1))
                    return true;
                const StepSignature signature(branch);
                const auto known =
                    std::ranges::find(searchBranches, signature, &std::pair<StepSignature, SearchBranch>::first);
                const auto isThisOne = [this, to, signature](const Branch& one) {
                    return StepSignature(one) == signature && exploration_.find(one.after) == to;
                };
                addVisit(
                    (known != searchBranches.end() ? *known : searchBranches.emplace_back(signature, SearchBranch()))
                        .second,
                    {to, visit, traceBuilder_.stepLike(from, branch, isThisOne)});
                // Each branch gives at least one solution.
                return searchBranches.size() < mostWanted_;
            });
        }
        for (auto& [signature, members] : searchBranches | std::views::reverse)
            waiting_.push_back(std::move(members));
    }

    TraceBuilder& traceBuilder_;
    std::size_t mostWanted_;
    const Exploration& exploration_;
    std::size_t length_;
    std::vector<bool> isOnAWay_;
    std::vector<Visit> visits_{{}};
    std::vector<SearchBranch> waiting_{{0}};
};

void addSolution(Solutions& solutions, TraceBuilder& traceBuilder, std::vector<TraceStep> traceSteps,
                 const SearchGoal& goal) {
    const Exploration& exploration = traceBuilder.exploration();
    // The condition may need inputs of its own.
    if (goal.endsAtBrokenInvariant) {
        Situation end = 0;
        if (!traceSteps.empty() && traceSteps.back().settled && *traceSteps.back().settled) {
            end = exploration.find((*traceSteps.back().settled)->key);
        } else if (!traceSteps.empty()) {
            traceBuilder.forEachBranch(traceSteps.back().from, [&](const Branch& branch) {
                end = exploration.find(branch.after);
                return !traceSteps.back().wanted(branch);
            });
        }
        traceSteps.push_back({exploration.isPastDeadline() ? 0 : end, [](const Branch& branch) {
                                  return !branch.brokenInvariants.empty() && branch.faults.empty();
                              }});
    }
    if (const auto replayed = traceBuilder.buildTrace(traceSteps))
        solutions.ways.push_back(replayed->lines);
    else
        traceBuilder.noteMissingTrace(solutions.completeness);
}

Solutions solutionsOf(const Machine& machine, const Exploration& exploration, const SearchGoal& goal,
                      const SolveQuery& query) {
    Solutions solutions{exploration.completeness(), {}, false, {}, {}};
    TraceBuilder traceBuilder(exploration);
    if (exploration.target() == noSituation) {
        const Situation near = goal.restingIn ? exploration.seen().entered[indexOf(*goal.restingIn)] : noSituation;
        const TraceStep last{
            near, [&](const Branch& branch) { return std::ranges::count(branch.entered, goal.restingIn) > 0; }};
        if (const auto replayed =
                near != noSituation ? traceBuilder.buildTrace(traceBuilder.pathTo(near, last)) : std::nullopt)
            solutions.passingThrough = replayed->lines;
    } else if (!query.wantsAll) {
        addSolution(solutions, traceBuilder, traceBuilder.pathTo(exploration.target()), goal);
    } else {
        SolutionFinder finder(traceBuilder, query.maxSolutions + 1);
        for (auto traceSteps = finder.next(); traceSteps && !solutions.hasMore; traceSteps = finder.next()) {
            solutions.hasMore = solutions.ways.size() == query.maxSolutions || exploration.isPastDeadline();
            if (!solutions.hasMore)
                addSolution(solutions, traceBuilder, *traceSteps, goal);
        }
        if (exploration.isPastDeadline())
            traceBuilder.noteMissingTrace(solutions.completeness);
        if (const std::vector<Situation> shown = finder.situations(); shown.size() <= maxDiagramSituations)
            solutions.unfolded = situationDiagramOf(exploration.instrumented().sources.whole(machine), traceBuilder,
                                                    shown, std::vector<bool>(exploration.size()));
    }
    return solutions;
}

struct SolveResult {
    Solutions solutions;
    std::optional<std::size_t> length; // of the shortest way
};

// An overflow skips the rest of its code, and that may open a way. So if there is none, overflows are tried too.
SolveResult solveAssuming(const Machine& puzzle, const InstrumentedMachine& instrumented,
                          const Assumptions& assumptions, const SearchGoal& goal, const SolveQuery& query,
                          const explore::SearchControl& control) {
    const explore::Deadline end = control.end();
    const auto exploration = Exploration::of(
        instrumented, query.from.empty() ? instrumented.tables().initialMemory : query.from, goal, control);
    SolveResult answers{solutionsOf(puzzle, *exploration, goal, query), std::nullopt};
    if (exploration->target() != noSituation)
        answers.length = exploration->distance(exploration->target());
    std::vector<std::string>& limitations = answers.solutions.completeness.limitations;
    const std::size_t limitationsBefore = limitations.size();
    for (const std::uint32_t risk : exploration->seen().risks) {
        if (instrumented.risks[risk].decides)
            limitations.push_back(instrumented.risks[risk].limitation);
    }
    if (limitations.size() == limitationsBefore || answers.length || assumptions.triesExtremes)
        return answers;
    const Assumptions extreme{assumptions.alsoSentByGame, true};
    SolveResult second =
        solveAssuming(puzzle, *instrument(puzzle, extreme), extreme, goal, query, control.part(end, 1));
    return second.length || second.solutions.completeness.isComplete() ? second : answers;
}

} // namespace

Expected<Solutions, std::string> solve(const Machine& machine, const SolveQuery& query,
                                       const explore::SearchControl& control) {
    const auto prepared = puzzleOf(machine, query.target);
    if (!prepared)
        return prepared.error();
    const Machine& puzzle = prepared->machine;
    const SearchGoal goal{.restingIn = prepared->state,
                          .endsAtBrokenInvariant = !prepared->state,
                          .wantsAllWays = query.wantsAll,
                          .edgeLimits = keepAllEdges};
    const auto instrumented = instrument(puzzle);
    if (!instrumented)
        return instrumented.error().message;
    const explore::Deadline end = control.end();
    const std::vector<std::string>& unclear = instrumented->unclearEvents;
    if (unclear.empty())
        return solveAssuming(puzzle, *instrumented, {}, goal, query, control).solutions;
    SolveResult own = solveAssuming(puzzle, *instrumented, {}, goal, query, control.part(end, 0.5));
    SolveResult shared =
        solveAssuming(puzzle, *instrument(puzzle, {unclear}), {unclear}, goal, query, control.part(end, 1));
    // A way that needs none of the unclear events works whoever sends them.
    Solutions& solutions =
        own.solutions.ways.empty() && !shared.solutions.ways.empty() ? shared.solutions : own.solutions;
    if (own.length != shared.length ||
        (own.solutions.completeness.isComplete() && !shared.solutions.completeness.isComplete())) {
        solutions.completeness.limitations.push_back(adviceOnUnclearEvents(unclear));
        solutions.completeness.unclearEvents = unclear;
    }
    return std::move(solutions);
}

} // namespace stateyard::check
