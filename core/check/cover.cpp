#include "core/check/cover.h"

#include "core/explore/scribe.h"
#include "core/simulate/scenario_writer.h"

namespace stateyard {

// The furthest transitions first, since the ways to them take many others.
std::vector<std::string> coverOf(const Machine& machine, const explore::Exploration& exploration,
                                 Thoroughness& thoroughness) {
    const std::vector<explore::Situation>& firstTaken = exploration.seen().taken;
    std::multimap<explore::Situation, TransitionId, std::greater<>> wanted;
    for (std::uint32_t transition = 0; transition < firstTaken.size(); ++transition) {
        if (firstTaken[transition] != explore::nowhere)
            wanted.emplace(firstTaken[transition], TransitionId{transition});
    }
    const std::shared_ptr<const Program> program = compile(machine).program;
    explore::Scribe scribe(exploration);
    std::set<TransitionId> covered;
    std::vector<std::string> scenarios;
    for (const auto& entry : wanted) {
        const TransitionId transition = entry.second;
        if (covered.contains(transition))
            continue;
        const explore::Hop last{entry.first, [&](const explore::Branch& branch) {
                                    return std::ranges::count(branch.taken, transition) > 0;
                                }};
        if (const auto telling = scribe.tell(scribe.hopsTo(last.from, last))) {
            covered.insert(telling->taken.begin(), telling->taken.end());
            scenarios.push_back("# Written by the checker, to cover transitions.\n" +
                                writeScenario(program, telling->script));
        } else {
            scribe.admitUntold(thoroughness);
        }
    }
    return scenarios;
}

} // namespace stateyard
