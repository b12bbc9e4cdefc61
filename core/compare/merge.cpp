#include "core/compare/merge.h"

#include "core/check/lint.h"
#include "core/compare/part_text.h"
#include "core/compare/three_way_merge.h"
#include "core/compile/compiler.h"

namespace stateyard::compare {
namespace {

// Each with the title of its transition.
std::multiset<std::string> shadowedIn(const Machine& machine, const compile::Compilation& compilation) {
    const StateNames names(machine);
    std::multiset<std::string> titles;
    for (const Problem& problem : check::lint(machine, compilation)) {
        if (problem.rule == LintRule::Shadowed && std::holds_alternative<TransitionHandle>(problem.place.element))
            titles.insert(titleOf(names, PartKind::Transition, problem.place.element));
    }
    return titles;
}

// The errors, and the transitions that can never be taken, which neither side has alone.
std::vector<std::string> newProblemsOf(const Machine& merged, const Machine& base, const Machine& ours,
                                       const Machine& theirs) {
    const compile::Compilation compilation = compile::compile(merged);
    const std::multiset<std::string> shadowed = shadowedIn(merged, compilation);
    if (compilation.program && shadowed.empty())
        return {};
    const std::array sides{compile::compile(ours), compile::compile(theirs)};
    if (!sides[0].program || !sides[1].program)
        return {};
    std::vector<std::string> remarks;
    const StateNames names(merged);
    for (const Problem& problem : compilation.problems) {
        if (problem.severity == Severity::Error)
            remarks.push_back("The changes of the two sides give an error together: " +
                              describePlaceOf(merged, names, problem) + ": " + problem.message);
    }
    // Titles change with renames, so the numbers decide whether any is new.
    const std::array known{shadowedIn(ours, sides[0]), shadowedIn(theirs, sides[1])};
    const std::size_t old =
        std::min({shadowedIn(base, compile::compile(base)).size(), known[0].size(), known[1].size()});
    for (const std::string& title :
         shadowed.size() + old > known[0].size() + known[1].size() ? shadowed : std::multiset<std::string>()) {
        if (!known[0].contains(title) && !known[1].contains(title))
            remarks.push_back("With the changes of both sides, " + title +
                              " is never taken, because another comes before it.");
    }
    return remarks;
}

// After merges in both directions, Git's base is itself a merge, and can have conflicts. Where the two bases give
// different results, the side that is preferred must still have its way.
PreferredMerge mergeFrom(const Machine& base, Side preferred, const Machine& ours, const Machine& theirs) {
    const auto bases = hasConflicts(base) ? readConflicts(base) : std::string();
    if (!bases)
        return mergePreferring(preferred, withoutConflicts(base), ours, theirs);
    const PreferredMerge first = mergePreferring(preferred, bases->ours, ours, theirs);
    const PreferredMerge second = mergePreferring(preferred, bases->theirs, ours, theirs);
    return {mergePreferring(Side::Ours, preferred == Side::Ours ? theirs : ours, first.machine, second.machine).machine,
            true, first.remarks};
}

} // namespace

Merged merge(const Machine& base, const Machine& ours, const Machine& theirs) {
    PreferredMerge first = mergeFrom(base, Side::Ours, ours, theirs);
    std::ranges::move(newProblemsOf(first.machine, base, ours, theirs), std::back_inserter(first.remarks));
    if (!first.hadToChoose && first.remarks.empty())
        return {std::move(first.machine), {}};
    Machine second = first.hadToChoose ? mergeFrom(base, Side::Theirs, ours, theirs).machine : first.machine;
    const ConflictList list({std::move(first.machine), std::move(second), std::move(first.remarks)});
    Merged merged{list.isEmpty() ? list.machineOf(Side::Ours) : list.marked(),
                  mapTo<std::string>(list.conflicts(), &Conflict::sentence)};
    merged.conflicts.insert(merged.conflicts.end(), list.remarks().begin(), list.remarks().end());
    return merged;
}

} // namespace stateyard::compare
