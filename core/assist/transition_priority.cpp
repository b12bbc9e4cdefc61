#include "core/assist/transition_priority.h"
#include "core/model/event_names.h"

namespace stateyard::assist {
namespace {

bool canMatchTheSame(const EventPattern& a, const EventPattern& b) {
    const auto* first = std::get_if<std::string>(&a);
    const auto* second = std::get_if<std::string>(&b);
    if (first == nullptr || second == nullptr)
        return a == b || a == EventPattern("*") || b == EventPattern("*");
    return matchesAllOf(*first, *second) || matchesAllOf(*second, *first);
}

bool compete(const Trigger& a, const Trigger& b) {
    if (std::holds_alternative<Done>(a) && std::holds_alternative<Done>(b))
        return a == b || a == Trigger(Done{}) || b == Trigger(Done{});
    const auto* first = std::get_if<OnEvents>(&a);
    const auto* second = std::get_if<OnEvents>(&b);
    if (first == nullptr || second == nullptr)
        return a == b;
    return std::ranges::find_first_of(first->patterns, second->patterns, canMatchTheSame) != first->patterns.end();
}

} // namespace

std::vector<TransitionHandle> competingTransitions(const Machine& machine, TransitionHandle transition) {
    if (machine[transition].isWire())
        return {transition};
    const std::vector<TransitionHandle>& all = machine[machine[transition].source].transitions;
    // Through a list of events, one can compete with two that do not compete with each other. They share one ranking.
    std::vector<TransitionHandle> found{transition};
    for (std::size_t next = 0; next < found.size() && found.size() < all.size(); ++next) {
        for (const TransitionHandle other : all) {
            if (!machine[other].isWire() && compete(machine[found[next]].trigger, machine[other].trigger) &&
                std::ranges::find(found, other) == found.end())
                found.push_back(other);
        }
    }
    // Among the alternatives of one draw, the order changes no chance.
    if (machine.alternativesOf(transition).size() == found.size())
        return {transition};
    std::vector<TransitionHandle> inOrder;
    std::ranges::copy_if(all, std::back_inserter(inOrder),
                         [&](TransitionHandle other) { return std::ranges::find(found, other) != found.end(); });
    return inOrder;
}

} // namespace stateyard::assist
