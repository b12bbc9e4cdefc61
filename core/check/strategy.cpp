#include "core/check/strategy.h"

#include "core/check/abstract_proof.h"
#include "core/check/play_findings.h"
#include "core/check/symbolic_findings.h"
#include "core/explore/value_bounds.h"

#include <future>

namespace stateyard::check {
namespace {

using namespace explore;

// A plain search gives the shortest scenarios and the best explanations, so it gets the first try.
constexpr Situation situationsOfFirstSearch = 120'000;
constexpr double shareOfFirstSearch = 0.5;
constexpr std::chrono::milliseconds timeOfSampledSearch(700);
// Of the time that is then left.
constexpr double shareOfDiagrams = 0.92;
constexpr double shareOfAbstraction = 0.7;
constexpr std::size_t fewestPartsForDiagrams = 6;

class BackgroundPlay {
public:
    BackgroundPlay(const SearchRequest& request, SearchControl control)
        : link_(control.cancelled, [this] {
              stop_.request_stop();
              error_.request_stop();
          }) {
        control.cancelled = stop_.get_token();
        control.progress = [this](std::size_t, std::size_t) { error_.request_stop(); };
        findings_ = std::async(std::launch::async, [&request, control] { return play(request, control); });
    }
    BackgroundPlay(const BackgroundPlay&) = delete;
    BackgroundPlay& operator=(const BackgroundPlay&) = delete;
    ~BackgroundPlay() { stop(); }

    void stop() { stop_.request_stop(); }
    // For work that is of no use once there is an error. Cancelling the check stops that too.
    std::stop_token firstError() const { return error_.get_token(); }
    std::vector<Finding> waitForFindings() { return findings_.get(); }

private:
    // Unlike a search, play loses nothing by following the numbers that may overflow.
    static std::vector<Finding> play(const SearchRequest& request, const SearchControl& control) {
        std::optional<InstrumentedMachine> extreme;
        if (!request.instrumented.risks.empty())
            extreme = *instrument(request.machine, {request.assumptions.alsoSentByGame, true});
        const InstrumentedMachine& played = extreme ? *extreme : request.instrumented;
        return findingsOf(played.sources.whole(request.machine), played, playAtRandom(played, control));
    }

    std::stop_source stop_;
    std::stop_source error_;
    std::stop_callback<std::function<void()>> link_;
    std::future<std::vector<Finding>> findings_;
};

bool isWide(const InstrumentedMachine& instrumented) {
    std::size_t parts = instrumented.tables().states[0].lanes;
    for (const VariableId variable : instrumented.kept)
        parts += std::max(instrumented.tables().variables[indexOf(variable)].capacity, 1U);
    return parts >= fewestPartsForDiagrams;
}

// Otherwise an abstraction would be as large as the machine.
bool hasNumbersOrTimers(const InstrumentedMachine& instrumented) {
    constexpr double fewValues = 16;
    return instrumented.tables().layout.timerList != vm::none ||
           std::ranges::any_of(instrumented.kept, [&](VariableId variable) {
               const vm::Cell& cell = instrumented.tables().variables[indexOf(variable)];
               return cell.type.kind != TypeKind::Bool && cell.type.kind != TypeKind::Enum &&
                      mostOf(cell) - leastOf(cell) >= fewValues;
           });
}

void addErrors(Verdict& verdict, const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
        if (finding.isError() && !verdict.has(finding))
            verdict.findings.push_back(finding);
    }
}

// The search's faults stay, since their scenarios are the shortest.
Verdict inPlaceOf(Verdict search, Verdict whole) {
    std::erase_if(search.findings, [](const Finding& one) { return one.problem.rule < LintRule::Invariant; });
    std::erase_if(whole.findings, [&](const Finding& one) { return search.has(one); });
    whole.findings.insert(whole.findings.begin(), search.findings.begin(), search.findings.end());
    whole.cover = std::move(search.cover);
    return whole;
}

CoveringScenarios withoutDeadTransitions(CoveringScenarios cover, const Verdict& verdict) {
    for (const TransitionId dead : verdict.neverTaken)
        cover.missed.erase(dead);
    return cover;
}

// The other methods write no scenarios, and the first search may not have got far enough.
void widenCover(Verdict& verdict, const SearchRequest& request, const SearchControl& control) {
    const std::size_t missed = withoutDeadTransitions(verdict.cover, verdict).missed.size();
    if (missed == 0)
        return;
    CoveringScenarios wider = withoutDeadTransitions(searchPlainly(request, control).verdict.cover, verdict);
    if (wider.missed.size() < missed)
        verdict.cover = std::move(wider);
}

void addPartialProof(Verdict& verdict, const Verdict& proof) {
    verdict.ruledOut = proof.ruledOut;
    if (proof.ruledOut.contains(LintRule::SoftLock) || proof.hasErrors())
        std::erase_if(verdict.findings,
                      [](const Finding& one) { return one.problem.rule == LintRule::PossibleSoftLock; });
    std::vector<std::string>& limitations = verdict.completeness.limitations;
    if (!verdict.hasErrors() && !verdict.completeness.isComplete())
        limitations.insert(limitations.begin(), proof.completeness.limitations.begin(),
                           proof.completeness.limitations.end());
}

Verdict tryEachMethod(const SearchRequest& request, const SearchControl& whole) {
    const Deadline end = whole.end();
    const InstrumentedMachine& instrumented = request.instrumented;
    const Machine& machine = instrumented.sources.whole(request.machine);
    BackgroundPlay play(request, whole.part(end, 0.8));
    SearchControl control = whole;
    control.megabytes -= control.megabytes / 8;
    SearchResult first = searchPlainly(request, control.part(end, shareOfFirstSearch),
                                       {.mostSituations = situationsOfFirstSearch,
                                        .endIfIncomplete = std::chrono::steady_clock::now() + timeOfSampledSearch});
    if (first.verdict.completeness.isComplete() || control.cancelled.stop_requested())
        return std::move(first.verdict);
    const auto concludeWith = [&](Verdict verdict) {
        play.stop();
        verdict = inPlaceOf(std::move(first.verdict), std::move(verdict));
        if (first.wasCutShort)
            widenCover(verdict, request, control.part(end, 1));
        return verdict;
    };
    const bool canProve = !instrumented.hasForeignCode;
    if (canProve && first.isTooLarge && !first.wasSampled && isWide(instrumented)) {
        if (auto verdict =
                checkSymbolically(request.machine, request.assumptions, control.part(end, shareOfDiagrams))) {
            verdict->dropSilenced(machine);
            return concludeWith(std::move(*verdict));
        }
    }
    std::optional<Verdict> proof;
    SearchControl proving = control.part(end, shareOfAbstraction);
    proving.cancelled = play.firstError();
    if (canProve && !first.verdict.hasErrors() && (first.wasSampled || hasNumbersOrTimers(instrumented)))
        proof = proveByAbstraction(request.machine, instrumented, request.assumptions, proving);
    if (proof && proof->completeness.isComplete() && !proving.cancelled.stop_requested())
        return concludeWith(std::move(*proof));
    Verdict played{.findings = play.waitForFindings()};
    if (proof)
        addErrors(played, proof->findings);
    // A search that cannot be complete is not worth the wait once there is an error to fix.
    const bool hasErrors = first.verdict.hasErrors() || played.hasErrors();
    Verdict verdict = first.wasCutShort && !(hasErrors && first.wasSampled)
                          ? searchPlainly(request, control.part(end, 1)).verdict
                          : std::move(first.verdict);
    if (verdict.completeness.isComplete())
        return verdict;
    addErrors(verdict, played.findings);
    if (proof && !proof->completeness.isComplete())
        addPartialProof(verdict, *proof);
    return verdict;
}

} // namespace

Verdict decide(const SearchRequest& request, const SearchControl& control) {
    Verdict verdict = tryEachMethod(request, control);
    verdict.cover = withoutDeadTransitions(verdict.cover, verdict);
    return verdict;
}

} // namespace stateyard::check
