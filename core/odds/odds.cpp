#include "core/odds/odds.h"

#include "core/odds/sampling.h"

namespace stateyard::odds {

Expected<Odds, std::string> oddsOf(const Machine& machine, const Query& query, const explore::SearchControl& control) {
    constexpr std::size_t usualRuns = 100'000;
    const explore::Deadline end = control.end();
    const std::function mustEnd = control.stopCondition();
    const auto puzzle = check::puzzleOf(machine, query.target);
    if (!puzzle)
        return puzzle.error();
    const auto instrumented = explore::instrument(puzzle->machine, {.keepsEveryInt = true});
    if (!instrumented)
        return instrumented.error().message;
    if (puzzle->state && instrumented->tables().states[indexOf(*puzzle->state)].isHistory())
        return std::string("a history state is never active; give the state around it");
    // Only a random player can be sampled without the graph, so for the others no time is held back.
    const bool isRandom = query.player == Player::Random;
    const auto graph = playGraphOf(*instrumented, {.state = puzzle->state, .timesMoves = !isRandom},
                                   control.part(end, isRandom ? 0.4 : 0.7));
    const std::size_t runs = query.runs.value_or(usualRuns);
    Odds odds;
    if (!graph) {
        odds = isRandom ? sample(*instrumented, puzzle->state, runs, mustEnd) : Odds();
        odds.whySampled = graph.error();
        return odds;
    }
    const std::function mustStop = control.part(end, isRandom ? 0.6 : 1).stopCondition();
    Policy policy(*graph, query.player, mustStop);
    const std::optional<Odds> exact = isRandom && query.runs ? std::nullopt : policy.solve();
    if (exact && !query.runs)
        odds = *exact;
    else if (isRandom || exact)
        odds = sample(policy, runs, mustEnd);
    odds.hasFaults = graph->hasFaults;
    if (!odds.isExact && (!query.runs || !odds.isKnown()))
        odds.whySampled = "The exact answer could not be worked out within the time limit.";
    return odds;
}

} // namespace stateyard::odds
