// Keeps a check's covering scenarios beside their machine.
#pragma once

#include "core/support/expected.h"

#include <filesystem>
#include <vector>

namespace stateyard {

// Those that are there, such as door.covers-1.scenario for door.machine.json.
std::vector<std::filesystem::path> coverFilesOf(const std::filesystem::path& machine);

struct CoverWritten {
    std::vector<std::filesystem::path> written;
    std::vector<std::filesystem::path> removed; // the rest of an earlier, longer cover
};

struct CoverFailure {
    std::filesystem::path file;
    std::error_code error;
};

// With no scenarios, an earlier cover is left alone.
Expected<CoverWritten, CoverFailure> writeCover(const std::filesystem::path& machine,
                                                const std::vector<std::string>& scenarios);

} // namespace stateyard
