#include "core/check/plain_search.h"

#include "core/check/cover.h"
#include "core/check/findings.h"
#include "core/check/goals.h"

namespace stateyard::check {
namespace {

using namespace explore;

constexpr std::string_view afterOverflow =
    "The check did not explore everything that can happen after a value gets too large. To fix "
    "such an error, give variables and fields a "
    "min and a max, or limit the result of a function with clamp().";

std::vector<std::string> risksNotFollowed(const Exploration& exploration) {
    Completeness all;
    for (const std::uint32_t risk : exploration.seen().risks)
        all.addLimitation(exploration.instrumented().risks[risk].limitation);
    return all.limitations;
}

Verdict conclude(const Machine& machine, const Exploration& exploration, const SearchControl& control) {
    const Machine& whole = exploration.instrumented().sources.whole(machine);
    Verdict verdict = control.cancelled.stop_requested() ? Verdict() : verdictOf(whole, exploration);
    verdict.dropSilenced(whole);
    return verdict;
}

void lookForOverflows(SearchResult& result, const SearchRequest& request, const std::vector<std::string>& risks,
                      SearchGoal goal, SearchControl control) {
    control.megabytes = (control.megabytes + 3) / 4;
    goal.endsSoonAfterOverflow = true;
    Verdict& verdict = result.verdict;
    const auto instrumented = instrument(request.machine, {request.assumptions.alsoSentByGame, true});
    const auto exploration = Exploration::of(*instrumented, instrumented->tables().initialMemory, goal, control);
    result.wasCutShort |= exploration->wasCutShort();
    Verdict second = conclude(request.machine, *exploration, control);
    const bool isExact = second.completeness.isComplete() && risksNotFollowed(*exploration).empty();
    // What the first search could only suspect is settled now, or was never sure.
    if (isExact || !risks.empty()) {
        std::erase_if(verdict.findings, [&](const Finding& finding) {
            return !finding.isError() && (isExact || finding.problem.rule < LintRule::PossibleSoftLock);
        });
        verdict.unreachable = isExact ? second.unreachable : std::vector<std::string>();
        verdict.neverTaken = isExact ? second.neverTaken : std::vector<TransitionId>();
    }
    std::vector<std::string>& limitations = verdict.completeness.limitations;
    if (isExact)
        verdict.completeness = second.completeness;
    else if (exploration->seen().hasOverflow() && second.hasErrors())
        limitations.emplace_back(afterOverflow);
    else
        limitations.insert(limitations.end(), risks.begin(), risks.end());
    for (const VariableId variable : instrumented->kept)
        std::erase(verdict.completeness.leftOut, instrumented->program->name(variable));
    std::erase_if(second.findings, [&](const Finding& one) { return verdict.has(one) || !(isExact || one.isError()); });
    verdict.findings.insert(verdict.findings.end(), second.findings.begin(), second.findings.end());
    verdict.hasMore = verdict.hasMore || second.hasMore;
}

} // namespace

// Numbers that may overflow are left out at first, since they would make the search endless and hide every soft-lock.
SearchResult searchPlainly(const SearchRequest& request, const SearchControl& control, SearchGoal limits) {
    const Deadline end = control.end();
    const InstrumentedMachine& instrumented = request.instrumented;
    SearchGoal goal = std::move(limits);
    if (request.wantsCover)
        goal.edgeLimits = keepAllEdges;
    goal.requiredStates = Goals(instrumented.sources.whole(request.machine), instrumented).states();
    auto exploration = Exploration::of(instrumented, instrumented.tables().initialMemory, goal,
                                       control.part(end, instrumented.risks.empty() ? 1 : 0.7));
    const Observations& seen = exploration->seen();
    SearchResult result{
        conclude(request.machine, *exploration, control), exploration->isTooLarge(), exploration->wasCutShort(),
        std::ranges::any_of(seen.limitations, [](std::string_view why) { return why != afterEndlessLoop; })};
    if (request.wantsCover)
        result.verdict.cover = coverOf(request.machine, *exploration, result.verdict.completeness);
    const std::vector<std::string> risks = risksNotFollowed(*exploration);
    const bool needsExtremes = !risks.empty() || (!seen.limitations.empty() && !seen.risks.empty());
    exploration.reset();
    if (needsExtremes)
        lookForOverflows(result, request, risks, goal, control.part(end, 1));
    return result;
}

} // namespace stateyard::check
