#include "core/exchange/export_files.h"

#include "core/exchange/exchange.h"
#include "core/files/whole_file.h"

#include <fmt/core.h>

namespace stateyard {

std::filesystem::path companionPathOf(const std::filesystem::path& path, const Companion& companion) {
    const std::string name = baseNameOf(path) + companion.ending;
    return path.parent_path() / std::u8string(name.begin(), name.end());
}

Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const Exported& exported) {
    if (const std::error_code error = replaceWhole(path, exported.bytes))
        return "it could not be written: " + error.message();
    std::vector<std::string> notes = exported.losses;
    if (!exported.companion)
        return notes;
    const std::string name = baseNameOf(path) + exported.companion->ending;
    if (const std::error_code error =
            replaceWhole(companionPathOf(path, *exported.companion), exported.companion->bytes))
        return fmt::format("{}, which belongs with it, could not be written: {}", name, error.message());
    notes.push_back(name + " belongs with it, and was written beside it");
    return notes;
}

} // namespace stateyard
