#include "core/compare/merge.h"

#include "core/compare/three_way_merge.h"
#include "core/compile/compiler.h"

namespace stateyard::compare {
namespace {

// Those that neither side has alone.
std::vector<std::string> newErrorsOf(const Machine& merged, const Machine& ours, const Machine& theirs) {
    const compile::Compilation compilation = compile::compile(merged);
    if (compilation.program || !compile::compile(ours).program || !compile::compile(theirs).program)
        return {};
    std::vector<std::string> errors;
    const StateNames names(merged);
    for (const Problem& problem : compilation.problems) {
        if (problem.severity == Severity::Error)
            errors.push_back("The changes of the two sides give an error together: " +
                             describePlaceOf(merged, names, problem) + ": " + problem.message);
    }
    return errors;
}

} // namespace

Merged merge(const Machine& base, const Machine& ours, const Machine& theirs) {
    PreferredMerge first = mergePreferring(Side::Ours, base, ours, theirs);
    std::ranges::move(newErrorsOf(first.machine, ours, theirs), std::back_inserter(first.remarks));
    if (!first.hadToChoose && first.remarks.empty())
        return {std::move(first.machine), {}};
    Machine second = first.hadToChoose ? mergePreferring(Side::Theirs, base, ours, theirs).machine : first.machine;
    const ConflictList list({std::move(first.machine), std::move(second), std::move(first.remarks)});
    Merged merged{list.isEmpty() ? list.machineOf(Side::Ours) : list.marked(),
                  mapTo<std::string>(list.conflicts(), &Conflict::sentence)};
    merged.conflicts.insert(merged.conflicts.end(), list.remarks().begin(), list.remarks().end());
    return merged;
}

} // namespace stateyard::compare
