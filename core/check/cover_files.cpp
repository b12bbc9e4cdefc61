#include "core/check/cover_files.h"

#include "core/files/whole_file.h"
#include "core/simulate/scenario_suite.h"

#include <fmt/core.h>

#include <algorithm>

namespace stateyard {
namespace {

std::string coverPrefixOf(const std::filesystem::path& machine) {
    return scenarioPrefixOf(machine.filename().string()) + "covers-";
}

std::filesystem::path coverFileOf(const std::filesystem::path& machine, std::size_t position) {
    return machine.parent_path() / fmt::format("{}{}{}", coverPrefixOf(machine), position + 1, scenarioEnding);
}

} // namespace

std::vector<std::filesystem::path> coverFilesOf(const std::filesystem::path& machine) {
    const std::string prefix = coverPrefixOf(machine);
    std::vector<std::filesystem::path> files = scenariosOf(machine);
    std::erase_if(files, [&](const std::filesystem::path& file) {
        const std::string stem = file.stem().string();
        return !stem.starts_with(prefix) || stem == prefix ||
               stem.find_first_not_of("0123456789", prefix.size()) != std::string::npos;
    });
    return files;
}

Expected<CoverWritten, CoverFailure> writeCover(const std::filesystem::path& machine,
                                                const std::vector<std::string>& scenarios) {
    CoverWritten done;
    if (scenarios.empty())
        return done;
    for (const std::string& scenario : scenarios) {
        const std::filesystem::path file = coverFileOf(machine, done.written.size());
        if (const std::error_code error = replaceWhole(file, scenario))
            return CoverFailure{file, error};
        done.written.push_back(file);
    }
    for (const std::filesystem::path& file : coverFilesOf(machine)) {
        if (std::error_code ignored;
            std::ranges::count(done.written, file) == 0 && std::filesystem::remove(file, ignored))
            done.removed.push_back(file);
    }
    return done;
}

} // namespace stateyard
