// `stateyard check` and `stateyard solve`.
#pragma once

#include "app/console.h"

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

    std::optional<std::string> state;
    std::optional<std::string> guard;
    bool wantsAll = false;
};

ExitStatus checkCommand(const SearchOptions& options, const Console& console);
ExitStatus solveCommand(const SearchOptions& options, const Console& console);

} // namespace stateyard::cli
