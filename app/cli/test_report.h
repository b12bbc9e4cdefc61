// What testing one machine found, and the three ways of writing that down.
#pragma once

#include "core/simulate/scenario_suite.h"

#include <iosfwd>

namespace stateyard {

struct MachineReport {
    struct Case {
        std::string name; // a scenario's file, or "loading" or "coverage"
        ScenarioResult result;
    };

    std::string file;
    std::vector<Case> cases{};
    std::size_t states = 0;
    std::size_t transitions = 0;
    std::vector<std::string> statesMissed{};
    std::vector<std::string> transitionsMissed{};
};

void printReport(const MachineReport& report, std::ostream& out);
void printJsonReport(const MachineReport& report, std::ostream& out);
// False if the file cannot be written.
bool writeJunit(const std::vector<MachineReport>& reports, const std::string& path);

} // namespace stateyard
