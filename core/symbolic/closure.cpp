#include "core/symbolic/closure.h"
#include <climits>

namespace stateyard::symbolic {
namespace {

// To and fro, so that a chain of causes takes few passes in whichever order it was drawn. False if the diagram grows
// past the limit.
bool grow(GrowthRun& run, const ClosureSteps& steps, int nodeLimit) {
    std::size_t growths = 1;
    std::vector<std::size_t> lastTriedAt(steps.count);
    for (bool grew = true, isForward = true; std::exchange(grew, false); isForward = !isForward) {
        for (std::size_t turn = 0; turn < steps.count; ++turn) {
            const std::size_t step = isForward ? turn : steps.count - 1 - turn;
            while (std::exchange(lastTriedAt[step], growths) != growths && !steps.mustStop()) {
                const std::size_t before = run.size();
                steps.apply(step, run);
                if (run.size() == before)
                    break;
                ++growths;
                grew = true;
                if (!steps.keepsEverySet)
                    run.erase(run.begin(), run.end() - 2);
                if (bdd_nodecount(run.back().set) > nodeLimit)
                    return false;
            }
        }
    }
    return true;
}

} // namespace

// The sets on the way can have far larger diagrams than the result. Those that grow from a single situation stay
// simple, and where moves can be undone they reach most of the result. So a run that gets large pauses for one of
// those.
std::vector<GrowthRun> closureOf(const Diagrams& diagrams, const Set& set, const ClosureSteps& steps) {
    std::vector<GrowthRun> runs{{{set}}};
    for (int limit = 2 * bdd_nodecount(set) + 1; !grow(runs.back(), steps, limit);) {
        Set all = runs.back().back().set;
        GrowthRun single{{diagrams.only(diagrams.anyOf(all - std::prev(runs.back().end(), 2)->set))}};
        if (!steps.keepsEverySet)
            runs.clear();
        if (grow(single, steps, limit)) {
            all |= single.back().set;
            runs.push_back(std::move(single));
        }
        if (bdd_nodecount(all) > limit / 2)
            limit = std::min(limit, INT_MAX / 3) * 3;
        runs.push_back({{all}});
    }
    return runs;
}

} // namespace stateyard::symbolic
