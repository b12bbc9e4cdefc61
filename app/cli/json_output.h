// All that `--json` prints. Its keys are a promise; each function gives one line, without its end.
#pragma once

#include "app/cli/open_machine.h"
#include "app/cli/test_report.h"
#include "core/check/check.h"
#include "core/check/solve.h"

namespace stateyard::cli {

std::string jsonOf(const Instance& instance);
std::string jsonOf(const MachineReport& report);
std::string jsonOf(const OpenedMachine& opened, const check::Verdict& verdict,
                   const std::vector<check::Finding>& structure);
std::string jsonOf(const check::Solutions& solutions);

} // namespace stateyard::cli
