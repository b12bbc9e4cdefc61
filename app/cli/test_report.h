// What testing one machine found, for people and for JUnit.
#pragma once

#include "core/simulate/scenario_suite.h"
#include "core/support/expected.h"

#include <iosfwd>

namespace stateyard::cli {

struct CoverageReport {
    struct Missed {
        std::string source; // its path
        std::size_t number; // among its state's transitions, from 1
        std::string label;
    };

    std::size_t states = 0;
    std::size_t transitions = 0;
    std::vector<std::string> statesMissed{};
    std::vector<Missed> transitionsMissed{};
    double percent = 0;
    double leastPercent = 0;

    bool isEnough() const { return percent >= leastPercent; }
};

struct MachineReport {
    struct Case {
        std::string name;
        simulate::ScenarioResult result;
    };

    std::string file;
    std::vector<Case> scenarios;
    Expected<CoverageReport, std::string> coverage; // or why the machine cannot run

    // The scenarios, with "loading" if that failed and "coverage" if it has a minimum.
    std::vector<Case> cases() const;
    bool hasPassed() const;
};

void printReport(const MachineReport& report, std::ostream& out);
std::string junitOf(const std::vector<MachineReport>& reports);

} // namespace stateyard::cli
