// Puts an export on disk.
#pragma once

#include "core/format/conversion.h"
#include "core/support/expected.h"

#include <filesystem>

namespace stateyard::exchange {

std::filesystem::path sidecarPathOf(const std::filesystem::path& path, const format::SidecarFile& sidecar);

// Replaces the file whole or not at all, and writes its sidecar file beside it. Gives the losses, with a line on the
// sidecar file, or the reason if a file cannot be written. The caller has made sure that both files may be replaced.
Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const format::Exported& exported);

} // namespace stateyard::exchange
