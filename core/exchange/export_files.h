// Puts an export on disk.
#pragma once

#include "core/exchange/remarks.h"
#include "core/support/expected.h"

#include <filesystem>

namespace stateyard {

// Replaces the file whole or not at all, and writes its companion beside it. Gives the losses, with a line on the
// companion, or the reason if a file cannot be written.
Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const Exported& exported);

} // namespace stateyard
