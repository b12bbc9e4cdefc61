#include "core/exchange/export_files.h"

#include "core/exchange/exchange.h"
#include "core/files/atomic_write.h"

#include <fmt/core.h>

namespace stateyard {

std::filesystem::path sidecarPathOf(const std::filesystem::path& path, const SidecarFile& sidecar) {
    const std::string name = baseNameOf(path) + sidecar.ending;
    return path.parent_path() / std::u8string(name.begin(), name.end());
}

Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const Exported& exported) {
    if (const std::error_code error = replaceFileAtomically(path, exported.bytes))
        return "it could not be written: " + error.message();
    std::vector<std::string> notes = exported.losses;
    if (!exported.sidecar)
        return notes;
    const std::string name = baseNameOf(path) + exported.sidecar->ending;
    if (const std::error_code error =
            replaceFileAtomically(sidecarPathOf(path, *exported.sidecar), exported.sidecar->bytes))
        return fmt::format("{}, which belongs with it, could not be written: {}", name, error.message());
    notes.push_back(name + " belongs with it, and was written beside it");
    return notes;
}

} // namespace stateyard
