// Merges three versions of a text line by line, as Git does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stateyard::project {

// For where both sides changed the same lines, or lines next to each other.
enum class OnConflict : std::uint8_t { Fail, TakeOurs, TakeTheirs };

std::optional<std::string> mergeLines(const std::string& base, const std::string& ours, const std::string& theirs,
                                      OnConflict onConflict = OnConflict::Fail);

} // namespace stateyard::project
