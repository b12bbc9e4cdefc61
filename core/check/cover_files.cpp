#include "core/check/cover_files.h"

#include "core/files/atomic_write.h"
#include "core/format/machine_file.h"
#include "core/simulate/coverage.h"
#include "core/simulate/scenario_suite.h"
#include "core/support/utf8.h"
#include "runtime/vm/identity.h"

#include <fmt/core.h>

#include <algorithm>

namespace stateyard::check {
namespace {

std::string coverPrefixOf(const std::filesystem::path& machine) {
    return simulate::scenarioPrefixOf(utf8Of(machine.filename())) + "covers-";
}

std::string withChecksum(std::string_view scenario) {
    return fmt::format("# Written by Check, which replaces this file unless you edit it. Checksum: {:016x}\n{}",
                       vm::hashOf(scenario), scenario);
}

std::string_view afterFirstLine(std::string_view text) {
    return text.substr(text.find('\n') + 1);
}

// Git may have changed its line ends.
bool isUneditedCover(std::string text) {
    std::erase(text, '\r');
    return text == withChecksum(afterFirstLine(text));
}

// If the scenario passes, it removes what it takes from `missed`. True if there is any such.
bool takesAnyOf(std::set<TransitionId>& missed, const std::string& scenario, const compile::Compilation& compilation) {
    simulate::Coverage coverage(compilation);
    if (simulate::runScenario(compilation.program, scenario, &coverage).verdict !=
        simulate::ScenarioResult::Verdict::Passed)
        return false;
    const std::vector<TransitionId> untaken = coverage.transitionsMissed();
    return std::erase_if(missed, [&](TransitionId one) { return !std::ranges::binary_search(untaken, one); }) > 0;
}

} // namespace

Expected<CoverWritten, CoverFailure> writeCover(const std::filesystem::path& machine, const CoveringScenarios& cover) {
    const std::vector<std::string>& scenarios = cover.scenarios;
    CoverWritten done;
    if (scenarios.empty())
        return done;
    std::set<std::filesystem::path> earlier;
    std::set<TransitionId> missed = cover.missed;
    for (const std::filesystem::path& file : simulate::scenariosOf(machine)) {
        if (!utf8Of(file.filename()).starts_with(coverPrefixOf(machine)))
            continue;
        const auto text = format::readTextFile(file);
        const bool isNeeded = text && !missed.empty() && takesAnyOf(missed, *text, *cover.compilation);
        if (!text || !isUneditedCover(*text))
            done.kept.push_back(file);
        else if (isNeeded)
            done.needed.push_back(file);
        else
            earlier.insert(file);
    }
    done.missed = missed.size();
    for (std::size_t number = 1; done.written.size() < scenarios.size(); ++number) {
        const std::filesystem::path file =
            machine.parent_path() /
            pathFromUtf8(fmt::format("{}{}{}", coverPrefixOf(machine), number, simulate::scenarioEnding));
        if (std::error_code missing;
            earlier.erase(file) == 0 && std::filesystem::exists(std::filesystem::symlink_status(file, missing)))
            continue;
        if (const std::error_code error =
                files::replaceFileAtomically(file, withChecksum(scenarios[done.written.size()]), files::Flush::No))
            return CoverFailure{file, error};
        done.written.push_back(file);
    }
    for (const std::filesystem::path& file : earlier) {
        // One that was given another name was meant to stay.
        const std::string number = utf8Of(file.stem()).substr(coverPrefixOf(machine).size());
        if (std::error_code ignored;
            number.find_first_not_of("0123456789") == std::string::npos && std::filesystem::remove(file, ignored))
            done.removed.push_back(file);
    }
    return done;
}

std::string withChecksumKept(const std::string& before, const std::string& after) {
    if (!isUneditedCover(before))
        return after;
    std::string scenario(afterFirstLine(after));
    std::erase(scenario, '\r');
    return withChecksum(scenario);
}

} // namespace stateyard::check
