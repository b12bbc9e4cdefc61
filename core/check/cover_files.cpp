#include "core/check/cover_files.h"

#include "core/files/whole_file.h"
#include "core/simulate/scenario_suite.h"

#include <fmt/core.h>

namespace stateyard {

std::filesystem::path coverFileOf(const std::filesystem::path& machine, std::size_t position) {
    return machine.parent_path() /
           fmt::format("{}covers-{}{}", scenarioPrefixOf(machine.filename().string()), position + 1, scenarioEnding);
}

Expected<CoverWritten, CoverFailure> writeCover(const std::filesystem::path& machine,
                                                const std::vector<std::string>& scenarios) {
    CoverWritten done;
    const auto nextFile = [&] { return coverFileOf(machine, done.written.size() + done.removed.size()); };
    for (const std::string& scenario : scenarios) {
        if (const std::error_code error = replaceWhole(nextFile(), scenario))
            return CoverFailure{nextFile(), error};
        done.written.push_back(nextFile());
    }
    for (std::error_code ignored; !scenarios.empty() && std::filesystem::remove(nextFile(), ignored);)
        done.removed.push_back(nextFile());
    return done;
}

} // namespace stateyard
