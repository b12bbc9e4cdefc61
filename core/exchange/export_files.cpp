#include "core/exchange/export_files.h"

#include "core/exchange/exchange.h"
#include "core/files/atomic_write.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

namespace stateyard::exchange {

std::filesystem::path sidecarPathOf(const std::filesystem::path& path, const format::SidecarFile& sidecar) {
    return path.parent_path() / pathFromUtf8(baseNameOf(path) + sidecar.ending);
}

Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const format::Exported& exported) {
    if (const std::error_code error = files::replaceFileAtomically(path, exported.bytes))
        return "it could not be written: " + error.message();
    std::vector<std::string> notes = exported.losses;
    if (!exported.sidecar)
        return notes;
    const std::string name = baseNameOf(path) + exported.sidecar->ending;
    if (const std::error_code error =
            files::replaceFileAtomically(sidecarPathOf(path, *exported.sidecar), exported.sidecar->bytes))
        return fmt::format("{}, which this export needs, could not be written: {}", name, error.message());
    notes.push_back(name + " was written in the same folder, because this export needs it");
    return notes;
}

} // namespace stateyard::exchange
