#include "tests/runtime/reference/counting_machine.h"

#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

namespace stateyard::reference {
namespace {

class CountingMachine {
public:
    explicit CountingMachine(std::uint32_t seed) : machine(randomMachine(seed)), dice_(seed) {
        declare();
        const bool keepsTimers = dice_.percent(30);
        const bool keepsEventless = dice_.percent(50);
        for (const StateHandle handle : machine.subtree()) {
            State& state = machine.states[handle];
            for (std::string* code : {&state.entry, &state.initialAction, &state.exit, &state.update})
                *code = code->empty() || dice_.percent(code == &state.update ? 80 : 40) ? "" : statements();
        }
        for (const TransitionHandle handle : machine.allTransitions())
            rewrite(machine.transitions[handle], keepsTimers, keepsEventless);
    }

    Machine machine;

private:
    void declare() {
        machine.declarations.events.clear();
        machine.declarations.functions.clear();
        machine.declarations.variables = test::machineOf(R"("states": [], "variables": [
            {"name": "fuel", "type": "int"}, {"name": "count", "type": "int"},
            {"name": "level", "type": "int", "min": 0, "max": 3}, {"name": "flag", "type": "bool"},
            {"name": "gap", "type": "string"}, {"name": "hp", "type": "int", "min": 1, "max": 5, "clamp": true},
            {"name": "score", "type": "int"}])")
                                             .declarations.variables;
        // The string puts the last two beyond the first patch's reach.
        if (dice_.percent(50))
            std::erase_if(machine.declarations.variables,
                          [](const Variable& variable) { return variable.name == "gap"; });
    }

    void rewrite(Transition& transition, bool keepsTimers, bool keepsEventless) {
        if (auto* timer = std::get_if<Timer>(&transition.trigger))
            timer->seconds = dice_.word({"100ms", "250ms", "1s"});
        const bool isEventless =
            std::holds_alternative<Eventless>(transition.trigger) && !machine[transition.source].isHistory();
        if (isEventless ? !keepsEventless : !keepsTimers && std::holds_alternative<Timer>(transition.trigger)) {
            transition.trigger = OnEvents{{"c"}};
            if (machine[transition.source].kind == StateKind::Choice)
                machine.states[transition.source].kind = StateKind::Plain;
        }
        transition.action = dice_.percent(40) ? "" : statements();
        transition.guard = transition.guard.empty() ? "" : condition();
        if (isEventless && keepsEventless) {
            transition.guard.insert(0, transition.guard.empty() ? "fuel > 0" : "fuel > 0 && ");
            transition.action.insert(0, "fuel--; ");
        }
    }

    std::string counter() { return dice_.word({"count", "count", "level", "hp", "score"}); }
    std::string number() { return std::to_string(dice_.between(1, 3)); }

    std::string condition() {
        switch (dice_.below(8)) {
        case 0: return dice_.word({"flag", "!flag"});
        case 1: return "In('/" + machine.path(machine.childToward(rootState, somewhere())) + "')";
        case 2: return "(" + condition() + dice_.word({" && ", " || "}) + condition() + ")";
        default:
            return counter() + dice_.word({"", "", " + 1", " - 2"}) +
                   dice_.word({" < ", " <= ", " == ", " != ", " >= ", " > "}) + number();
        }
    }

    StateHandle somewhere() {
        std::vector<StateHandle> states = machine.subtree();
        std::erase_if(states, [this](StateHandle state) { return state == rootState || machine[state].isHistory(); });
        return dice_.oneOf(states);
    }

    std::string statements() {
        switch (dice_.below(10)) {
        case 0: return "flag = " + dice_.word({"true", "false", "!flag"});
        case 1: return "if (" + condition() + ") { " + statements() + " } else { " + statements() + " }";
        case 2:
        case 3: return statements() + "; " + statements();
        default: return counter() + dice_.word({" += ", " -= ", " += ", " -= ", " = "}) + number();
        }
    }

    Dice dice_;
};

} // namespace

Machine countingMachine(std::uint32_t seed) {
    return CountingMachine(seed).machine;
}

} // namespace stateyard::reference
