// What a verdict says, in words.
#include "core/check/check.h"
#include "core/support/disjoint_sets.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace stateyard::check {

bool Verdict::has(const Finding& finding) const {
    return std::ranges::any_of(findings, [&](const Finding& other) {
        return other.problem.rule == finding.problem.rule && other.problem.place == finding.problem.place &&
               other.problem.severity == finding.problem.severity && other.where == finding.where;
    });
}

void Verdict::dropSilenced(const Machine& machine) {
    std::erase_if(findings, [&](const Finding& one) { return isSilenced(machine, one.problem); });
}

bool Verdict::hasErrors() const {
    return std::ranges::any_of(findings, &Finding::isError);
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
    const auto counted = [](double count, std::string_view one, std::string_view many) {
        constexpr double largestExact = 0x1p53;
        const double power = std::floor(std::log10(count));
        return fmt::format("{} {}",
                           count == 0                                    ? "no"
                           : count == std::numeric_limits<double>::max() ? "more than 10^308"
                           : count < largestExact
                               ? withCommas(count)
                               : fmt::format("about {:.1f} × 10^{}", count / std::pow(10, power), power),
                           count == 1 ? one : many);
    };
    const std::string errors = (verdict.hasMore && verdict.hasErrors() ? "at least " : "") +
                               counted(std::ranges::count_if(verdict.findings, &Finding::isError), "error", "errors");
    const explore::Completeness& done = verdict.completeness;
    const std::string situations = done.method == explore::Method::Abstraction
                                       ? counted(done.situations, "group of situations", "groups of situations")
                                       : counted(done.situations, "situation", "situations");
    if (done.isComplete())
        return fmt::format("Explored everything: {}, with {}.", situations, errors);
    if (!verdict.hasErrors())
        return fmt::format("Undecided: found no errors in {}, but could not prove that there are none.", situations);
    return fmt::format("Found {} in {}, but could not explore everything.", errors, situations);
}

std::optional<std::string> partialProofOf(const Verdict& verdict) {
    constexpr std::array<std::pair<LintRule, std::string_view>, 5> all{{{LintRule::RuntimeError, "run-time error"},
                                                                        {LintRule::EndlessLoop, "endless loop"},
                                                                        {LintRule::Invariant, "broken invariant"},
                                                                        {LintRule::SoftLock, "soft-lock"},
                                                                        {LintRule::DeadEnd, "dead end"}}};
    std::vector<std::string_view> names;
    for (const auto& [rule, name] : all) {
        if (verdict.ruledOut.contains(rule))
            names.push_back(name);
    }
    if (names.empty() || verdict.completeness.isComplete())
        return std::nullopt;
    const std::string_view last = names.back();
    names.pop_back();
    return fmt::format("Proved: no {}{}{} is possible.", fmt::join(names, ", "), names.empty() ? "" : " or ", last);
}

std::optional<std::string> summaryOfSaves(const Verdict& verdict) {
    if (!verdict.savesLoaded)
        return std::nullopt;
    const bool strands = std::ranges::any_of(
        verdict.findings, [](const Finding& one) { return one.problem.rule == LintRule::StrandedSave; });
    return fmt::format(
        "Loaded {} saved {} of the old version. {}", withCommas(static_cast<double>(*verdict.savesLoaded)),
        *verdict.savesLoaded == 1 ? "game" : "games",
        strands                                             ? "Some players would be stranded."
        : verdict.ruledOut.contains(LintRule::StrandedSave) ? "No player is stranded."
                                                            : "Could not prove that nobody is stranded.");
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
