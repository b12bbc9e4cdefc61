#include "core/exchange/export_files.h"

#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace stateyard {
namespace {

std::error_code writeInPlace(const std::filesystem::path& path, std::string_view bytes, std::ios::openmode mode) {
    errno = EIO;
    std::ofstream file(path, std::ios::binary | mode);
    file << bytes;
    file.close();
    return file ? std::error_code() : std::error_code(errno, std::generic_category());
}

std::error_code replaceWhole(const std::filesystem::path& path, std::string_view bytes) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    // A pipe or a device has no earlier content to protect, and must stay what it is.
    if (fs::exists(old) && !fs::is_regular_file(old))
        return writeInPlace(path, bytes, std::ios::out);
    // Renaming would get round a file's being read-only.
    if (const auto refusal = fs::exists(old) ? writeInPlace(path, {}, std::ios::app) : std::error_code())
        return refusal;
    const fs::path target = fs::weakly_canonical(path, error);
    if (error)
        return error;
    const fs::path draft = target.parent_path() / fmt::format(".stateyard-{:08x}.tmp", std::random_device()());
    error = writeInPlace(draft, bytes, std::ios::out);
    std::error_code ignored;
    if (fs::exists(old))
        fs::permissions(draft, old.permissions(), ignored);
    if (!error)
        fs::rename(draft, target, error);
    if (error)
        fs::remove(draft, ignored);
    return error;
}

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
