// `stateyard diff` and `stateyard merge`, and the commands that join them to Git.
#pragma once

#include "app/console.h"
#include "core/compare/behaviour.h"

namespace stateyard::cli {

struct DiffOptions {
    std::string older; // or git:COMMIT
    std::string newer;
    std::optional<std::string> picture;
    std::optional<double> seconds;
    bool json = false;
    bool dark = false;
    bool force = false;
};

struct MergeOptions {
    std::array<std::string, 3> inputs; // the base, ours and theirs
    std::string output;
    std::optional<std::string> path; // of the machine, where the three are copies that lie elsewhere
    bool force = false;
};

ExitStatus diffCommand(const DiffOptions& options, const Console& console);
ExitStatus mergeCommand(const MergeOptions& options, const Console& console);
ExitStatus gitSetupCommand(const std::string& folder, const Console& console);
// With the arguments that Git gives to a diff driver.
ExitStatus gitDiffCommand(const std::vector<std::string>& arguments, const Console& console);

} // namespace stateyard::cli
