#include "core/files/whole_file.h"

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

} // namespace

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
    const fs::path draft = target.parent_path() / (".stateyard-" + std::to_string(std::random_device()()) + ".tmp");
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

} // namespace stateyard
