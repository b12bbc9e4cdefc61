// All that `--json` prints. Its keys are a promise; each function gives one line, without its end.
#pragma once

#include "app/cli/open_machine.h"
#include "app/cli/test_report.h"
#include "core/check/check.h"
#include "core/check/solve.h"
#include "core/compare/behaviour.h"
#include "core/odds/odds.h"

namespace stateyard::cli {

std::string jsonOf(const Instance& instance);
std::string jsonOf(const MachineReport& report);
std::string jsonOf(const OpenedMachine& opened, const check::Verdict& verdict,
                   const std::vector<check::Finding>& structure);
std::string jsonOf(const check::Solutions& solutions);
std::string jsonOf(const compare::Comparison& comparison, const compare::Behaviour& behaviour);
std::string jsonOf(const odds::Odds& odds);
std::string jsonOf(std::span<const double> sweptValues, std::span<const odds::Odds> results);

} // namespace stateyard::cli
