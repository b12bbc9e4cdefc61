// `stateyard run`: plays a scenario on a machine and prints where the machine is after each step.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>

namespace stateyard {

enum ExitStatus : int { Fine = 0, Failed = 1, BadInput = 2 };

struct RunOptions {
    std::filesystem::path machine;
    std::optional<std::filesystem::path> scenario;
    std::optional<std::uint64_t> seed;
    bool json = false;
};

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& errors;
};

ExitStatus runCommand(const RunOptions& options, const Console& console);

} // namespace stateyard
