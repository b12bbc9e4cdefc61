// Keeps a check's covering scenarios beside their machine.
#pragma once

#include "core/check/check.h"

#include <filesystem>
#include <vector>

namespace stateyard::check {

struct CoverWritten {
    std::vector<std::filesystem::path> written;
    std::vector<std::filesystem::path> removed; // the rest of an earlier, longer cover
    std::vector<std::filesystem::path> kept;    // named like a cover, but edited or written by hand
    std::vector<std::filesystem::path> needed;  // of an earlier cover: they pass, and take what the new one misses
    std::size_t missed = 0;                     // transitions that these do not take either
};

struct CoverFailure {
    std::filesystem::path file;
    std::error_code error;
};

// As door.covers-1.scenario and so on, in place of the unedited files of an earlier cover that are not needed.
Expected<CoverWritten, CoverFailure> writeCover(const std::filesystem::path& machine, const CoveringScenarios& cover);

// `after` is Stateyard's own rewriting of a scenario, which must not make a cover count as edited.
std::string withChecksumKept(const std::string& before, const std::string& after);

} // namespace stateyard::check
