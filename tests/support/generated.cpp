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

Machine machineOfShape(Shape shape, int count) {
    Machine machine("Large");
    machine.declarations.variables.push_back({.handle = machine.newVariableHandle(), .name = "n", .input = true});
    const StateHandle hub = machine.addState(
        rootState, {.name = "Hub", .kind = shape == Shape::Regions ? StateKind::Parallel : StateKind::Plain});
    StateHandle last = shape == Shape::Parallel || shape == Shape::Guards || shape == Shape::Weights
                           ? machine.addState(rootState, {.name = "Other"})
                           : hub;
    for (int number = 0; number < count; ++number) {
        const std::string digits = std::to_string(number);
        const auto addState = [&](StateHandle parent) { return machine.addState(parent, {.name = "S" + digits}); };
        const Trigger own = OnEvents{{"e" + digits}};
        switch (shape) {
        case Shape::Siblings: addState(rootState); break;
        case Shape::Regions: addState(hub); break;
        case Shape::FanOut: machine.addTransition(hub, {.trigger = own, .targets = {addState(rootState)}}); break;
        case Shape::FanIn: machine.addTransition(addState(rootState), {.trigger = own, .targets = {hub}}); break;
        case Shape::Parallel:
        case Shape::Loops: machine.addTransition(hub, {.trigger = own, .targets = {last}}); break;
        case Shape::Guards:
            machine.addTransition(hub, {.trigger = OnEvents{{"go"}}, .guard = "n == " + digits, .targets = {last}});
            break;
        case Shape::Weights: {
            const Trigger shared = OnEvents{{"e" + std::to_string(number / 10)}};
            machine.addTransition(hub, {.trigger = shared, .targets = {last}, .weight = "10"});
            break;
        }
        case Shape::Rows: machine.addTransition(hub, {.trigger = own, .action = "log(n)"}); break;
        case Shape::Ring: {
            const StateHandle next = number + 1 < count ? addState(rootState) : hub;
            machine.addTransition(std::exchange(last, next), {.trigger = own, .targets = {next}});
        }
        }
    }
    return machine;
}

} // namespace stateyard::test
