#include "tests/support/puzzles.h"

#include "tests/support/machine_text.h"

namespace stateyard::test {

std::string switchesMachine(int count) {
    std::string regions;
    for (int position = 0; position < count; ++position)
        regions += replaced(R"(, {"name": "Switch#", "states": [
            {"name": "Off", "transitions": [{"on": "flip#", "to": "On"}]},
            {"name": "On", "transitions": [{"on": "flip#", "to": "Off"}]}]})",
                            "#", std::to_string(position));
    return R"("kind": "parallel", "states": [)" + regions.substr(2) + "]";
}

// A variable for each disc, the smallest first, says which peg it is on.
std::string hanoiMachine(int discs) {
    std::string variables;
    std::string allOnTheLast = "true";
    for (int disc = 0; disc < discs; ++disc) {
        variables += replaced(R"(, {"name": "d#", "type": "int", "min": 0, "max": 2})", "#", std::to_string(disc));
        allOnTheLast += replaced(" && d# == 2", "#", std::to_string(disc));
    }
    std::string moves;
    for (const std::string move : {"01", "02", "10", "12", "20", "21"}) {
        std::string guard;
        std::string action;
        for (int disc = 0; disc < discs; ++disc) {
            const std::string number = std::to_string(disc);
            guard += replaced("d# == F ? true : d# == T ? false : ", "#", number);
            action.append(disc > 0 ? " else " : "").append(replaced("if (d# == F) { d# = T }", "#", number));
        }
        const std::string text =
            replaced(replaced(R"({"on": "moveFT", "if": "#false", "do": "@"}, )", "#", guard), "@", action);
        moves += replaced(replaced(text, "F", move.substr(0, 1)), "T", move.substr(1));
    }
    return R"("variables": [)" + variables.substr(2) + R"(], "states": [{"name": "Playing", "transitions": [)" + moves +
           R"({"if": ")" + allOnTheLast + R"(", "to": "Solved"}]}, {"name": "Solved", "kind": "final"}])";
}

} // namespace stateyard::test
