// Lists the commits of a file.
#pragma once

#include "core/support/expected.h"

#include <filesystem>
#include <vector>

namespace stateyard::project {

struct Commit {
    std::string id;
    std::string summary;
    std::string author;
    std::int64_t seconds = 0; // since 1970
};

// The latest first, from the branch that is checked out. In a long history it stops early.
Expected<std::vector<Commit>, std::string> commitsThatChanged(const std::filesystem::path& file);

} // namespace stateyard::project
