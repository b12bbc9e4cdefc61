#include "core/files/atomic_write.h"

#include "core/files/system_calls.h"

#include <cerrno>
#include <fstream>
#include <random>

namespace stateyard::files {
namespace {

namespace fs = std::filesystem;

std::error_code writeInPlace(const fs::path& path, std::string_view bytes) {
    errno = EIO;
    std::ofstream file(path, std::ios::binary);
    file << bytes;
    file.close();
    return {file ? 0 : errno, std::generic_category()};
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
    if (namesDevice(path) || (fs::exists(old) && !fs::is_regular_file(old)))
        return writeInPlace(path, bytes);
    std::error_code error = fs::exists(old) ? checkReplaceable(path) : std::error_code();
    const fs::path target = followLinks(path, error);
    if (error)
        return error;
    const fs::path draft = target.parent_path() / (".stateyard-" + std::to_string(std::random_device()()) + ".tmp");
    // While it is still empty, so that a private file's text is never open to others.
    error = writeInPlace(draft, {});
    if (fs::exists(old))
        fs::permissions(draft, old.permissions() | fs::perms::owner_read | fs::perms::owner_write, ignored);
    else if (!error && ifNew != fs::perms::unknown)
        fs::permissions(draft, ifNew, error);
    if (!error)
        error = writeInPlace(draft, bytes);
    // Else a power cut could leave the new name on a file without its content.
    if (!error && flush == Flush::Yes)
        error = flushToDisk(draft);
    if (!error)
        error = renameOver(draft, target);
    if (error)
        fs::remove(draft, ignored);
    else if (flush == Flush::Yes)
        ignored = flushToDisk(target.parent_path());
    return error;
}

} // namespace stateyard::files
