// Keeps a check's covering scenarios beside their machine.
#pragma once

#include "core/support/expected.h"

#include <filesystem>
#include <vector>

namespace stateyard {

struct CoverWritten {
    std::vector<std::filesystem::path> written;
    std::vector<std::filesystem::path> removed; // the rest of an earlier, longer cover
    std::vector<std::filesystem::path> kept;    // named like a cover, but edited or written by hand
};

struct CoverFailure {
    std::filesystem::path file;
    std::error_code error;
};

// As door.covers-1.scenario and so on, in place of the unedited files of an earlier cover.
// With no scenarios, an earlier cover is left alone.
Expected<CoverWritten, CoverFailure> writeCover(const std::filesystem::path& machine,
                                                const std::vector<std::string>& scenarios);

} // namespace stateyard
