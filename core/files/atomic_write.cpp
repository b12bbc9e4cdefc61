#include "core/files/atomic_write.h"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <fstream>
#include <random>

namespace stateyard::files {
namespace {

namespace fs = std::filesystem;

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

std::error_code writeInPlace(const fs::path& path, std::string_view bytes, std::ios::openmode mode) {
    errno = EIO;
    std::ofstream file(path, std::ios::binary | mode);
    file << bytes;
    file.close();
    return file ? std::error_code() : lastSystemError();
}

std::error_code flushToDisk(const fs::path& path) {
#ifdef _WIN32
    const int file = _wopen(path.c_str(), _O_RDWR);
    const bool isFlushed = file >= 0 && _commit(file) == 0;
#else
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // EINVAL comes from a file system that has no such thing.
    const bool isFlushed = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
#endif
    const std::error_code error = isFlushed ? std::error_code() : lastSystemError();
    if (file >= 0)
        close(file);
    return error;
}

// Where a link leads, though nothing may be there yet.
fs::path followLinks(fs::path path, std::error_code& error) {
    constexpr int mostLinks = 40;
    std::error_code missing;
    for (int links = 0; !error && fs::is_symlink(path, missing); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
        if (links == mostLinks)
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return error ? path : fs::absolute(path, error);
}

} // namespace

std::error_code replaceFileAtomically(const fs::path& path, std::string_view bytes, Flush flush, fs::perms ifNew) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // A pipe or a device has no earlier content to protect, and must stay what it is.
    if (fs::exists(old) && !fs::is_regular_file(old))
        return writeInPlace(path, bytes, std::ios::out);
    // Renaming would replace a read-only file.
    std::error_code error = fs::exists(old) ? writeInPlace(path, {}, std::ios::app) : std::error_code();
    const fs::path target = followLinks(path, error);
    if (error)
        return error;
    const fs::path draft = target.parent_path() / (".stateyard-" + std::to_string(std::random_device()()) + ".tmp");
    // While it is still empty, so that a private file's text is never open to others.
    error = writeInPlace(draft, {}, std::ios::out);
    if (fs::exists(old))
        fs::permissions(draft, old.permissions() | fs::perms::owner_read | fs::perms::owner_write, ignored);
    else if (!error && ifNew != fs::perms::unknown)
        fs::permissions(draft, ifNew, error);
    if (!error)
        error = writeInPlace(draft, bytes, std::ios::out);
    // Else a power cut could leave the new name on a file without its content.
    if (!error && flush == Flush::Yes)
        error = flushToDisk(draft);
    if (!error)
        fs::rename(draft, target, error);
    if (error)
        fs::remove(draft, ignored);
    else if (flush == Flush::Yes)
        ignored = flushToDisk(target.parent_path());
    return error;
}

} // namespace stateyard::files
