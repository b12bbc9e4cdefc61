#include "core/exchange/export_files.h"

#include "core/exchange/exchange.h"
#include "core/files/whole_file.h"
#include "core/format/machine_file.h"

#include <fmt/core.h>

namespace stateyard {
namespace {

bool mayHoldCompanion(const std::filesystem::path& path, const Companion& companion) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
        return true;
    const auto old = readTextFile(path);
    return old && old->starts_with(companion.firstLine);
}

} // namespace

Expected<std::vector<std::string>, std::string> writeExport(const std::filesystem::path& path,
                                                            const Exported& exported) {
    if (const std::error_code error = replaceWhole(path, exported.bytes))
        return "it could not be written: " + error.message();
    std::vector<std::string> notes = exported.losses;
    if (!exported.companion)
        return notes;
    const std::string name = baseNameOf(path) + exported.companion->ending;
    const std::filesystem::path beside = path.parent_path() / std::u8string(name.begin(), name.end());
    if (!mayHoldCompanion(beside, *exported.companion))
        notes.push_back(name + " belongs with it, but was not written: the file of that name is not Stateyard's");
    else if (const std::error_code error = replaceWhole(beside, exported.companion->bytes))
        return fmt::format("{}, which belongs with it, could not be written: {}", name, error.message());
    else
        notes.push_back(name + " belongs with it, and was written beside it");
    return notes;
}

} // namespace stateyard
