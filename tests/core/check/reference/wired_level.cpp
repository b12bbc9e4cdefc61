#include "tests/core/check/reference/wired_level.h"

#include "tests/runtime/reference/dice.h"

#include <fmt/format.h>

#include <set>

namespace stateyard::reference {
namespace {

std::string transitionOfObject(Dice& dice, bool& mayHaveTimer) {
    const bool isTimer = dice.percent(20) && std::exchange(mayHaveTimer, false);
    return fmt::format(R"({{{}, "if": "{}", "do": "{}", "to": "S{}"}})",
                       isTimer ? dice.word({R"("after": "1s")", R"("after": "2s")"})
                               : dice.word({R"("on": "push")", R"("on": "signal")"}),
                       dice.word({"true", "true", "true", "n == 0", "n > 0", "ask()"}),
                       dice.word({"emit('moved')", "emit('moved')", "n = 1 - n", "n = 0", "n += 1", "n = n"}),
                       dice.below(3));
}

std::string objectOf(Dice& dice, bool mayHaveTimer) {
    std::vector<std::string> states;
    for (int state = 0; state < 3; ++state) {
        std::vector<std::string> transitions(dice.between(state == 2 ? 0 : 1, 2));
        std::ranges::generate(transitions, [&] { return transitionOfObject(dice, mayHaveTimer); });
        states.push_back(fmt::format(R"({{"name": "S{}", "transitions": [{}]}})", state, fmt::join(transitions, ", ")));
    }
    return fmt::format(R"("variables": [{{"name": "n", "type": "int", "min": 0, "max": 1, "clamp": {}}}],
        "functions": [{{"name": "ask", "returns": "bool"}}],
        "events": [{{"name": "push"}}, {{"name": "signal"}}, {{"name": "moved"}}], "states": [{}])",
                       dice.percent(70), fmt::join(states, ", "));
}

} // namespace

std::string CheckedMachine::text() const {
    std::string all = test::machineText(members);
    for (const auto& [name, part] : parts)
        all += fmt::format("\n{}: {}", name, test::machineText(part));
    return all;
}

CheckedMachine wiredLevel(std::uint32_t seed) {
    Dice dice(seed);
    CheckedMachine level;
    level.parts["twin"] = objectOf(dice, dice.percent(25));
    level.parts["single"] = objectOf(dice, true);
    std::set<std::string> players{"a", "b", "A.push", "A.signal", "B.push", "B.signal", "C.push", "C.signal"};
    std::set<std::string> wires;
    for (int wire = dice.between(1, 4); wire > 0; --wire) {
        const std::string to = dice.word({"A.signal", "B.signal", "C.signal", "C.push"});
        wires.insert(fmt::format(R"({{"from": "{}.moved", "to": "{}"}})", dice.word({"A", "B", "C"}), to));
        players.erase(to);
    }
    level.playerEvents.assign(players.begin(), players.end());
    const auto guard = [&] {
        return dice.word({"In('A/S1')", "In('C/S2') || lever", "B.n == 1", "In('B/S0') && C.n == 0", "!In('A/S2')"});
    };
    const std::array guards{guard(), guard(), guard()};
    level.members = fmt::format(
        R"~("variables": [{{"name": "lever", "type": "bool", "input": true}}], "functions": [{{"name": "ask", "returns": "bool"}}],
        "events": [{{"name": "pick", "fields": [{{"name": "v", "type": "int", "min": 0, "max": 2}}]}}],
        "invariants": ["!(In('A/S2') && In('B/S1') && C.n == 1)"], "states": [{{"name": "Both", "kind": "parallel", "wires": [{}],
        "states": [{{"name": "A", "use": "twin.machine.json", "object": true}}, {{"name": "B", "use": "twin.machine.json", "object": true}},
                   {{"name": "C", "use": "single.machine.json", "object": true}}],
        "transitions": [{{"on": "a", "if": "{}", "to": "End"}}, {{"on": "{}", "if": "{}", "to": "Side"}}]}},
        {{"name": "Side", "transitions": [{{"on": "b", "if": "A.n == 0 || {}", "to": "Both"}}]}}, {{"name": "End", "kind": "final"}}])~",
        fmt::join(wires, ", "), guards[0], seed % 2 == 0 ? "b" : "C.moved", guards[1], guards[2]);
    return level;
}

} // namespace stateyard::reference
