// `stateyard check` and `stateyard solve`.
#pragma once

#include "app/cli/open_machine.h"
#include "app/console.h"
#include "core/check/solve.h"

#include <filesystem>
#include <optional>

namespace stateyard::cli {

struct SearchOptions {
    std::filesystem::path machine;
    std::optional<double> seconds;
    std::optional<std::size_t> megabytes;
    bool json = false;

    bool writesCover = false;
    bool allowsIncomplete = false;
    std::optional<std::string> savesFrom; // a file, or git:REVISION

    std::optional<std::string> state;
    std::optional<std::string> guard;
    bool wantsAll = false;
};

// It prints its progress.
explore::SearchControl controlFor(const SearchOptions& options, std::ostream& errors);
// Or it prints what is wrong.
std::optional<check::Target> targetOf(const SearchOptions& options, const OpenedMachine& opened, std::ostream& errors);

ExitStatus checkCommand(const SearchOptions& options, const Console& console);
ExitStatus solveCommand(const SearchOptions& options, const Console& console);

} // namespace stateyard::cli
