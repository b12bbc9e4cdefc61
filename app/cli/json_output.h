// All that `--json` prints. Its keys are a promise; each function gives one line, without its end.
#pragma once

#include "app/cli/open_machine.h"
#include "app/cli/test_report.h"
#include "core/check/check.h"
#include "core/check/solve.h"

namespace stateyard {

std::string jsonOf(const Instance& instance);
std::string jsonOf(const MachineReport& report);
std::string jsonOf(const OpenedMachine& opened, const Verdict& verdict, const std::vector<Finding>& structure);
std::string jsonOf(const Solutions& solutions);

} // namespace stateyard
