// `stateyard odds`.
#pragma once

#include "app/cli/search_commands.h"
#include "core/odds/odds.h"

namespace stateyard::cli {

struct Sweep {
    std::string variable;
    std::vector<double> values;

    // From NAME=A..B or NAME=A..B:STEP, or else what is wrong with that.
    static Expected<Sweep, std::string> read(std::string_view text);
};

struct OddsOptions {
    odds::Player player = odds::Player::Random;
    std::optional<std::size_t> runs;
    std::optional<Sweep> sweep;
};

ExitStatus oddsCommand(const SearchOptions& search, const OddsOptions& options, const Console& console);

} // namespace stateyard::cli
