// Puts an export on disk.
#pragma once

#include "core/exchange/remarks.h"
#include "core/support/expected.h"

#include <filesystem>

namespace stateyard {

std::filesystem::path companionPathOf(const std::filesystem::path& path, const Companion& companion);

// Replaces the file whole or not at all, and writes its companion beside it. Gives the losses, with a line on the
// companion, or the reason if a file cannot be written. The caller has made sure that both files may be replaced.
Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const Exported& exported);

} // namespace stateyard
