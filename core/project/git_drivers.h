// Makes Git compare and merge a repository's machines with Stateyard.
#pragma once

#include "core/support/expected.h"

#include <filesystem>

namespace stateyard::project {

// For the repository that holds `folder`. It gives the path of the .gitattributes file, or why it failed.
Expected<std::filesystem::path, std::string> installGitDrivers(const std::filesystem::path& folder,
                                                               const std::filesystem::path& program);

} // namespace stateyard::project
