#include "core/symbolic/slot_order.h"

#include <numeric>

namespace stateyard::symbolic {
namespace {

using Neighbours = std::vector<std::map<Slot, double>>; // by slot, with how closely each is tied to it

constexpr std::size_t mostRounds = 150;
constexpr std::size_t mostMovesTried = 15'000;
// A move that uses more, such as winning the level, says little about any two of them.
constexpr std::size_t largestGroup = 12;
// A slot with more, such as the room that the player is in, cannot be near them all. It goes on top.
constexpr std::size_t mostNeighbours = 14;

std::set<std::set<Slot>> slotsUsedTogether(RuleLearner& learner, Slot status, Row row,
                                           const std::function<bool()>& mustStop) {
    std::set<std::set<Slot>> groups;
    std::minstd_rand random;
    const std::size_t count = learner.moveCount();
    for (std::size_t turn = 0; turn < std::min(mostRounds * count, std::max(mostMovesTried, count)) && !mustStop();
         ++turn) {
        const Rule rule = learner.learn(turn / count % 2 == 0 ? turn % count : count - 1 - turn % count, row);
        if (rule.effects.empty())
            continue;
        const Values& writes = rule.effects[random() % rule.effects.size()].writes;
        std::set<Slot> used;
        for (const Values* values : {&rule.condition, &writes})
            std::ranges::transform(*values, std::inserter(used, used.end()), &Values::value_type::first);
        used.erase(status);
        groups.insert(used);
        if (std::ranges::count(writes, status, &Values::value_type::first) > 0 || random() % 4 == 0)
            continue;
        for (const auto& [slot, value] : writes)
            row[slot] = value;
    }
    return groups;
}

Neighbours neighboursIn(const std::set<std::set<Slot>>& groups, Slot count) {
    Neighbours all(count);
    for (const std::set<Slot>& group : groups) {
        for (const Slot one : group) {
            for (const Slot other : group) {
                if (one != other && group.size() <= largestGroup)
                    all[one][other] += 1 / static_cast<double>(group.size() * group.size());
            }
        }
    }
    return all;
}

} // namespace

// Next comes the slot that leaves the fewest ties open, so a chain or a tree is followed from one of its ends.
std::vector<Slot> orderSlots(RuleLearner& learner, const Slots& slots, Row row, const std::function<bool()>& mustStop) {
    const Slot status = slots.ofWord(vm::Layout::status);
    Neighbours ties = neighboursIn(slotsUsedTogether(learner, status, std::move(row), mustStop), slots.size());
    std::vector<Slot> order;
    std::vector<Slot> rest;
    for (Slot slot = 0; slot < slots.size(); ++slot)
        (slot == status || ties[slot].size() > mostNeighbours ? order : rest).push_back(slot);
    std::vector<double> closed(slots.size());
    std::vector<double> open(slots.size());
    for (const Slot slot : rest) {
        for (const auto& [other, weight] : ties[slot])
            open[slot] += std::ranges::binary_search(order, other) ? 0 : weight;
    }
    while (!rest.empty()) {
        const auto next = std::ranges::max_element(
            rest, {}, [&](Slot one) { return std::pair(closed[one] > 0, closed[one] - open[one]); });
        for (const auto& [other, weight] : ties[order.emplace_back(*next)]) {
            closed[other] += weight;
            open[other] -= weight;
        }
        rest.erase(next);
    }
    return order;
}

} // namespace stateyard::symbolic
