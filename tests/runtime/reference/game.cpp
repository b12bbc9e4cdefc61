#include "tests/runtime/reference/game.h"

#include <utility>

namespace stateyard::reference {

Datum Game::called(const std::string& function, const std::vector<Datum>& arguments) {
    record_ += "call " + function;
    for (const Datum& argument : arguments)
        record_ += " " + show(argument);
    record_ += '\n';
    ++calls_;
    if (function == "sense")
        return calls_ % 3 == 0;
    if (function == "measure")
        return calls_ % 7 * 0.25;
    if (function == "feel")
        return std::string(calls_ % 2 == 0 ? "angry" : "sad");
    if (function == "nickname")
        return "no. " + std::to_string(calls_ % 4);
    return calls_ % 5;
}

void Game::logged(std::string_view line) {
    record_.append("log ").append(line) += '\n';
}

void Game::faulted(FaultKind kind, CodePart part, const std::string& statePath) {
    ++faults_;
    record_ += faultFeature(kind) + " in " + std::string(nameOf(part)) + " of /" + statePath + '\n';
}

void Game::entered(const std::string& statePath) {
    if (watchesStates_ && !statePath.empty())
        record_ += "entered " + statePath + '\n';
}

void Game::left(const std::string& statePath) {
    if (watchesStates_)
        record_ += "left " + statePath + '\n';
}

std::string Game::takeRecord() {
    return std::exchange(record_, {});
}

std::string faultFeature(FaultKind kind) {
    return "fault of kind " + std::to_string(indexOf(kind));
}

} // namespace stateyard::reference
