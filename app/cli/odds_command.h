// `stateyard odds`.
#pragma once

#include "app/cli/search_commands.h"
#include "core/odds/sweep.h"

namespace stateyard::cli {

struct OddsOptions {
    odds::Player player = odds::Player::Random;
    std::optional<std::size_t> runs;
    std::optional<odds::Sweep> sweep;
};

ExitStatus oddsCommand(const SearchOptions& search, const OddsOptions& options, const Console& console);

} // namespace stateyard::cli
