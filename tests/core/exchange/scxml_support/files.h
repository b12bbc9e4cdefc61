// SCXML written inside a test, and the machines that come with the project.
#pragma once

#include "core/exchange/exchange.h"

namespace stateyard::test {

std::string scxmlText(std::string_view content, std::string_view attributes = {});

// These throw, which fails the test with the reason, if the file or the machine is refused.
format::Imported importedScxml(const std::string& file);
format::Exported exportedScxml(const Machine& machine);

// "3: text", one a line.
std::string remarksOf(const format::Imported& imported);

std::vector<std::filesystem::path> shippedMachines();
// With what it uses pasted in, as an export has it.
Machine machineAt(const std::filesystem::path& path);

} // namespace stateyard::test
