#include "core/check/check.h"

#include "core/check/finding_writer.h"
#include "core/check/strategy.h"
#include "core/explore/event_senders.h"
#include "core/support/text.h"

namespace stateyard::check {
namespace {

using namespace explore;

// With more, there are too many ways to share them out between the game and the machine.
constexpr std::size_t mostUnclearEvents = 6;

bool isAboutBeingStuck(const Finding& finding) {
    return finding.problem.rule >= LintRule::PossibleSoftLock && finding.problem.rule <= LintRule::SoftLock;
}

// Checks the machine under each assumption about who sends its events, and puts the findings together.
class CheckRun {
public:
    CheckRun(const Machine& machine, const explore::SearchControl& control)
        : machine_(machine), control_(control), end_(control.end()) {}

    Verdict run(const InstrumentedMachine& instrumented, bool wantsCover) {
        const std::vector<std::string>& unclear = instrumented.unclearEvents;
        Verdict verdict = checkAssuming(instrumented, {}, unclear.empty() ? 1 : 0.5, wantsCover);
        if (!unclear.empty())
            compareAssumptions(verdict, unclear);
        for (Finding& finding : verdict.findings)
            finding.problem = instrumented.sources.inSource(finding.problem);
        verdict.dropSilenced(machine_);
        std::ranges::stable_sort(verdict.findings, {}, [](const Finding& finding) { return finding.problem.severity; });
        return verdict;
    }

private:
    Verdict checkAssuming(const InstrumentedMachine& instrumented, const Assumptions& assumptions, double share,
                          bool wantsCover) const {
        return decide({machine_, instrumented, assumptions, wantsCover}, control_.part(end_, share));
    }

    // `verdict` is for a game that sends none of the events. Next comes one that sends all.
    void compareAssumptions(Verdict& verdict, const std::vector<std::string>& events) const {
        bool agree = compareWith(verdict, events, events);
        // One event may lead into a trap that only another leads out of, so a proof takes every mix.
        const auto needsMore = [&] { return agree && verdict.completeness.isComplete() && !verdict.hasErrors(); };
        if (needsMore() && events.size() > mostUnclearEvents)
            agree = false;
        for (unsigned mix = 1; needsMore() && mix + 1 < 1U << events.size(); ++mix) {
            std::vector<std::string> sent;
            for (std::size_t position = 0; position < events.size(); ++position) {
                if ((mix >> position & 1U) != 0)
                    sent.push_back(events[position]);
            }
            agree = compareWith(verdict, sent, events);
        }
        // Being stuck was not tried with every mix.
        std::erase_if(verdict.ruledOut, [](LintRule rule) { return rule <= LintRule::SoftLock; });
        if (!agree) {
            verdict.completeness.limitations.push_back(adviceOnUnclearEvents(events));
            verdict.completeness.unclearEvents = events;
            verdict.ruledOut.clear();
        }
    }

    // Keeps what holds under both readings, and makes warnings of the other errors. False if there are such.
    bool compareWith(Verdict& verdict, const std::vector<std::string>& sent,
                     const std::vector<std::string>& unclear) const {
        const bool wasIncomplete = !verdict.completeness.isComplete();
        Verdict other = checkAssuming(*instrument(machine_, {sent}), {sent}, 1, false);
        const std::set<std::string> neverThere(other.unreachable.begin(), other.unreachable.end());
        std::erase_if(verdict.unreachable, [&](const std::string& path) { return !neverThere.contains(path); });
        std::erase_if(verdict.findings, [&](const Finding& finding) {
            return finding.problem.rule < LintRule::PossibleSoftLock && !other.has(finding);
        });
        std::vector<Finding> onlyThere;
        std::ranges::copy_if(other.findings, std::back_inserter(onlyThere),
                             [&](const Finding& finding) { return finding.isError() && !verdict.has(finding); });
        bool agree = onlyThere.empty();
        // More events take away no run-time error, but can free a player who was stuck.
        for (Finding& finding : verdict.findings) {
            if (finding.isError() && isAboutBeingStuck(finding) && !other.has(finding)) {
                makeConditional(finding, "the game never sends " + listOfChoices(namesOf(unclear)));
                agree = false;
            }
        }
        for (Finding& finding : onlyThere)
            makeConditional(verdict.findings.emplace_back(std::move(finding)),
                            "the game can send " + listOfChoices(namesOf(sent)));
        for (const std::string& limitation : other.completeness.limitations)
            verdict.completeness.addLimitation(limitation);
        std::erase_if(verdict.ruledOut,
                      [&](LintRule rule) { return !other.isProved() && !other.ruledOut.contains(rule); });
        // Declaring them may be all that it takes to finish the search.
        return agree && (other.completeness.isComplete() || wasIncomplete);
    }

    const Machine& machine_;
    const explore::SearchControl& control_;
    explore::Deadline end_;
};

} // namespace

Expected<Verdict, Problem> check(const Machine& machine, const explore::SearchControl& control, bool wantsCover) {
    CheckRun checker(machine, control);
    const auto instrumented = instrument(machine);
    if (!instrumented)
        return instrumented.error();
    Verdict verdict = checker.run(*instrumented, wantsCover);
    return control.cancelled.stop_requested() ? Verdict{{.limitations = {"The search was cancelled."}}}
                                              : std::move(verdict);
}

} // namespace stateyard::check
