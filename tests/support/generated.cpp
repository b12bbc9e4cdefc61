#include "tests/support/generated.h"

#include <random>

namespace stateyard::test {

Machine generatedMachine(int count, int fan, unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&random](int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); };
    Machine machine("Generated");
    std::vector<StateHandle> states;
    states.reserve(count);
    for (int number = 0; number < count; ++number)
        states.push_back(machine.addState(number < fan ? rootState : states[number / fan - 1],
                                          {.name = std::string("S").append(std::to_string(number))}));
    for (int number = 0; number < 2 * count; ++number) {
        const int source = number / 2;
        const int sibling = std::min(count - 1, source - source % fan + below(fan));
        const StateHandle target = states[below(10) == 0 ? below(count) : sibling];
        machine.addTransition(states[source],
                              {.trigger = OnEvents{{"event" + std::to_string(below(40))}}, .targets = {target}});
    }
    return machine;
}

} // namespace stateyard::test
