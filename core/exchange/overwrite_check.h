// Decides whether an export may replace a file, so that no work is lost.
#pragma once

#include "core/format/conversion.h"

#include <filesystem>

namespace stateyard::exchange {

// What an export is made from.
struct ExportSource {
    const format::Imported& read;
    std::filesystem::path file; // may be replaced, so the caller must refuse to change its format
    bool isImport = false;      // of another tool's file
};

// Adds the checksum by which a later export knows that nobody has edited this machine since its import.
void markAsUneditedImport(Machine& machine);

// What the file holds, such as "another machine, 'Door'", if writing `bytes` over it could lose work.
std::optional<std::string> describeDataLoss(const std::filesystem::path& path, std::string_view bytes,
                                            const ExportSource& source);

// Whether a file that no export wrote is at the sidecar file's path.
bool isSidecarPathTaken(const std::filesystem::path& path, const format::SidecarFile& sidecar);

} // namespace stateyard::exchange
