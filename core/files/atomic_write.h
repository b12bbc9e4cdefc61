// Writes a file without Qt, so that a failure leaves the old one as it was.
#pragma once

#include <filesystem>

namespace stateyard::files {

// Waiting for the disk takes milliseconds, which is too long for a thousand files that can be made again.
enum class Flush : bool { No, Yes };

// The file keeps its permissions. A new one gets `ifNew`, or else the usual ones.
std::error_code replaceFileAtomically(const std::filesystem::path& path, std::string_view bytes,
                                      Flush flush = Flush::Yes,
                                      std::filesystem::perms ifNew = std::filesystem::perms::unknown);

} // namespace stateyard::files
