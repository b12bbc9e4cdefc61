// What Git keeps of a file while its merge is not finished.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

namespace stateyard::project {

// The texts of the base, ours and theirs. The base is empty if both sides added the file.
std::optional<std::array<std::string, 3>> versionsInConflict(const std::filesystem::path& file);

} // namespace stateyard::project
