#include "core/check/check.h"

#include "core/check/cover.h"
#include "core/check/findings.h"
#include "core/explore/event_senders.h"
#include "core/support/disjoint_sets.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::check {
namespace {

using namespace explore;

// With more, there are too many ways to share them out between the game and the machine.
constexpr std::size_t mostUnclearEvents = 6;

constexpr std::string_view afterOverflow =
    "The check did not explore everything that can happen after a value gets too large. To fix "
    "such an error, give variables and fields a "
    "min and a max, or limit the result of a function with clamp().";

bool isError(const Finding& finding) {
    return finding.problem.severity == Severity::Error;
}

bool isAboutBeingStuck(const Finding& finding) {
    return finding.problem.rule >= LintRule::PossibleSoftLock && finding.problem.rule <= LintRule::SoftLock;
}

bool isAmong(const Finding& finding, const Verdict& verdict) {
    return std::ranges::any_of(verdict.findings, [&](const Finding& other) {
        return other.problem.rule == finding.problem.rule && other.problem.place == finding.problem.place &&
               other.problem.severity == finding.problem.severity && other.where == finding.where;
    });
}

// Runs the searches that one verdict takes, and puts their findings together.
class CheckRun {
public:
    CheckRun(const Machine& machine, const explore::SearchControl& control)
        : machine_(machine), control_(control), end_(control.end()) {}

    Verdict run(const InstrumentedMachine& instrumented, bool wantsCover) {
        for (std::uint32_t state = 1; state < instrumented.sources.states.size(); ++state) {
            const State& own = instrumented.sources.whole(machine_)[instrumented.sources.states[state]];
            if (own.staysReachable && !own.isHistory())
                requiredStates_.emplace_back(state);
            if ((own.staysReachable || own.isEnding) && !own.isHistory())
                goals_.emplace_back(state);
        }
        const std::vector<std::string>& unclear = instrumented.unclearEvents;
        Verdict verdict = checkAssuming(instrumented, {}, unclear.empty() ? 1 : 0.5, wantsCover);
        if (!unclear.empty())
            compareAssumptions(verdict, unclear);
        for (Finding& finding : verdict.findings)
            finding.problem = instrumented.sources.inSource(finding.problem);
        dropSilenced(verdict, machine_);
        std::ranges::stable_sort(verdict.findings, {}, [](const Finding& finding) { return finding.problem.severity; });
        return verdict;
    }

private:
    Verdict conclude(const Exploration& exploration) const {
        const Machine& whole = exploration.instrumented().sources.whole(machine_);
        Verdict verdict =
            control_.cancelled.stop_requested() ? Verdict() : verdictOf(whole, exploration, requiredStates_);
        dropSilenced(verdict, whole);
        return verdict;
    }

    static void dropSilenced(Verdict& verdict, const Machine& machine) {
        std::erase_if(verdict.findings, [&](const Finding& one) { return isSilenced(machine, one.problem); });
    }

    static std::vector<std::string> risksNotFollowed(const Exploration& exploration) {
        std::vector<std::string> limitations;
        for (const std::uint32_t risk : exploration.seen().risks) {
            const std::string& limitation = exploration.instrumented().risks[risk].limitation;
            if (!limitation.empty() && std::ranges::count(limitations, limitation) == 0)
                limitations.push_back(limitation);
        }
        return limitations;
    }

    // Counters are left out at first, since they would make the search endless and hide every soft-lock.
    Verdict checkAssuming(const InstrumentedMachine& instrumented, const Assumptions& assumptions, double share,
                          bool wantsCover) const {
        const explore::Deadline end = control_.part(end_, share).end();
        auto exploration = Exploration::of(instrumented, instrumented.tables().initialMemory, {goals_},
                                           control_.part(end, instrumented.risks.empty() ? 1 : 0.7));
        Verdict verdict = conclude(*exploration);
        if (wantsCover)
            verdict.cover = coverOf(machine_, *exploration, verdict.completeness);
        const std::vector<std::string> risks = risksNotFollowed(*exploration);
        const bool wasSampled = !exploration->seen().limitations.empty() && !exploration->seen().risks.empty();
        exploration.reset();
        if (!risks.empty() || wasSampled)
            lookForOverflows(verdict, risks, {assumptions.alsoSentByGame, true}, end);
        return verdict;
    }

    void lookForOverflows(Verdict& verdict, const std::vector<std::string>& risks, const Assumptions& assumptions,
                          explore::Deadline end) const {
        explore::SearchControl control = control_.part(end, 1);
        control.megabytes = (control.megabytes + 3) / 4;
        const auto instrumented = instrument(machine_, assumptions);
        const auto exploration = Exploration::of(*instrumented, instrumented->tables().initialMemory,
                                                 {.requiredStates = goals_, .endsSoonAfterOverflow = true}, control);
        Verdict second = conclude(*exploration);
        const bool isExact = second.completeness.isComplete() && risksNotFollowed(*exploration).empty();
        // What the first search could only suspect is settled now, or was never sure.
        if (isExact || !risks.empty()) {
            std::erase_if(verdict.findings, [&](const Finding& finding) {
                return !isError(finding) && (isExact || finding.problem.rule < LintRule::PossibleSoftLock);
            });
            verdict.unreachable = isExact ? second.unreachable : std::vector<std::string>();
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
        std::erase_if(second.findings,
                      [&](const Finding& one) { return isAmong(one, verdict) || !(isExact || isError(one)); });
        verdict.findings.insert(verdict.findings.end(), second.findings.begin(), second.findings.end());
        verdict.hasMore = verdict.hasMore || second.hasMore;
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
        if (!agree) {
            verdict.completeness.limitations.push_back(adviceOnUnclearEvents(events));
            verdict.completeness.unclearEvents = events;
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
            return finding.problem.rule < LintRule::PossibleSoftLock && !isAmong(finding, other);
        });
        std::vector<Finding> onlyThere;
        std::ranges::copy_if(other.findings, std::back_inserter(onlyThere),
                             [&](const Finding& finding) { return isError(finding) && !isAmong(finding, verdict); });
        bool agree = onlyThere.empty();
        // More events take away no run-time error, but can free a player who was stuck.
        for (Finding& finding : verdict.findings) {
            if (isError(finding) && isAboutBeingStuck(finding) && !isAmong(finding, other)) {
                makeConditional(finding, "the game never sends " + listOfChoices(namesOf(unclear)));
                agree = false;
            }
        }
        for (Finding& finding : onlyThere)
            makeConditional(verdict.findings.emplace_back(std::move(finding)),
                            "the game can send " + listOfChoices(namesOf(sent)));
        for (const std::string& limitation : other.completeness.limitations) {
            if (std::ranges::count(verdict.completeness.limitations, limitation) == 0)
                verdict.completeness.limitations.push_back(limitation);
        }
        // Declaring them may be all that it takes to finish the search.
        return agree && (other.completeness.isComplete() || wasIncomplete);
    }

    const Machine& machine_;
    const explore::SearchControl& control_;
    explore::Deadline end_;
    std::vector<StateId> requiredStates_;
    std::vector<StateId> goals_; // those, and the endings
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

bool Verdict::hasErrors() const {
    return std::ranges::any_of(findings, isError);
}

std::string Finding::text(const Machine& machine, const StateNames& names) const {
    if (messageNamesItsPlace(*problem.rule))
        return problem.message;
    return (problem.inUse ? problem.inUse->place : describe(machine, names, problem.place)) + ": " + problem.message;
}

std::vector<Problem> Verdict::problems() const {
    std::vector<Problem> all(findings.size());
    std::ranges::transform(findings, all.begin(), &Finding::problem);
    return all;
}

std::vector<std::vector<const Finding*>> Verdict::groups() const {
    DisjointSets sets(findings.size());
    std::map<std::pair<Severity, Element>, std::size_t> byCause;
    for (std::size_t position = 0; position < findings.size(); ++position) {
        const Problem& problem = findings[position].problem;
        for (const Element& cause : findings[position].causes)
            sets.join(position, byCause.try_emplace({problem.severity, cause}, position).first->second);
    }
    std::vector<std::vector<const Finding*>> all(findings.size());
    for (std::size_t position = 0; position < findings.size(); ++position)
        all[sets.find(position)].push_back(&findings[position]);
    std::erase_if(all, [](const auto& group) { return group.empty(); });
    for (std::vector<const Finding*>& group : all) {
        // A dead end where the trap begins says more than the steps into it, and a blocked arrow more than what it cuts
        // off.
        std::ranges::stable_partition(group, [where = group.front()->where](const Finding* one) {
            return one->problem.rule == LintRule::DeadTransition ||
                   (one->problem.rule == LintRule::DeadEnd && one->where == where);
        });
    }
    return all;
}

std::string summaryOf(const Verdict& verdict) {
    const auto counted = [](std::size_t count, std::string_view thing) {
        return fmt::format("{} {}{}", count == 0 ? "no" : fmt::to_string(fmt::group_digits(count)), thing,
                           count == 1 ? "" : "s");
    };
    const std::string errors = (verdict.hasMore && verdict.hasErrors() ? "at least " : "") +
                               counted(std::ranges::count_if(verdict.findings, isError), "error");
    const std::size_t situations = verdict.completeness.situations;
    if (verdict.completeness.isComplete())
        return fmt::format("Explored everything: {}, with {}.", counted(situations, "situation"), errors);
    if (!verdict.hasErrors())
        return fmt::format("Undecided: found no errors in {}, but could not prove that there are none.",
                           counted(situations, "situation"));
    return fmt::format("Found {} in {}, but could not explore everything.", errors, counted(situations, "situation"));
}

std::vector<std::string> assumptionsOf(const explore::Completeness& completeness) {
    std::vector<std::string> lines;
    if (!completeness.leftOut.empty())
        lines.push_back(fmt::format("Ignored these variables, because they do not affect what the machine does: {}",
                                    fmt::join(completeness.leftOut, ", ")));
    if (!completeness.internalEvents.empty())
        lines.push_back(fmt::format("Assumed that only the machine sends these events, never the game: {}",
                                    fmt::join(completeness.internalEvents, ", ")));
    return lines;
}

} // namespace stateyard::check
