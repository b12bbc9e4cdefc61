// Writes runs down as scenarios, and reads them back.
#pragma once

#include "core/simulate/recording.h"

namespace stateyard::simulate {

std::string scenarioLine(const Program& program, const Command& command);

// With expectations: after each input what it changed, and at the end everything. Waits that change nothing are left
// out.
std::string writeScenario(const std::shared_ptr<const Program>& program, const RunInputs& script);

struct ScenarioError {
    std::size_t line = 0;
    std::string message;
};

Expected<RunInputs, ScenarioError> readScript(const Program& program, const std::string& scenario);

} // namespace stateyard::simulate
