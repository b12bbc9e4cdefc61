// Puts an export on disk.
#pragma once

#include "core/format/conversion.h"
#include "core/support/expected.h"

#include <filesystem>

namespace stateyard {

std::filesystem::path sidecarPathOf(const std::filesystem::path& path, const SidecarFile& sidecar);

// Replaces the file whole or not at all, and writes its companion beside it. Gives the losses, with a line on the
// companion, or the reason if a file cannot be written. The caller has made sure that both files may be replaced.
Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const Exported& exported);

} // namespace stateyard
