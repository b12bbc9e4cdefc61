// NAME.machine.json, to and from the model.
#pragma once

#include "core/json/json.h"
#include "core/model/file_lines.h"

#include <filesystem>

namespace stateyard::format {

constexpr std::size_t maxFileBytes = std::size_t{64} << 20U;

// Fails only where the file has no shape to open. Mistakes within that shape are the compiler's to report.
Expected<Machine, json::ReadError> readMachine(std::string_view text);

// The machine must be as it was read from this text.
FileLines linesOf(const Machine& machine, std::string_view text);

// Canonical: the same machine always gives the same bytes.
std::string writeMachine(const Machine& machine);

Expected<std::string, json::ReadError> readTextFile(const std::filesystem::path& path);
// With the files that it uses.
Expected<Machine, json::ReadError> readMachineFile(const std::filesystem::path& path);

// "door.machine.json:3: error: ..."
std::string describe(std::string_view fileName, const json::ReadError& error);

} // namespace stateyard::format
