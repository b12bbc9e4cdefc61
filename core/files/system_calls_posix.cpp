#ifndef _WIN32
#include "core/files/system_calls.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace stateyard::files {

bool namesDevice(const std::filesystem::path&) {
    return false;
}

std::error_code checkReplaceable(const std::filesystem::path& file) {
    const int opened = open(file.c_str(), O_WRONLY | O_CLOEXEC);
    if (opened < 0)
        return {errno, std::generic_category()};
    close(opened);
    return {};
}

std::error_code renameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

std::error_code flushToDisk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // EINVAL comes from a file system that has no such thing.
    const bool isFlushed = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
    const std::error_code error(isFlushed ? 0 : errno, std::generic_category());
    if (file >= 0)
        close(file);
    return error;
}

std::error_code makePrivate(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
    return error;
}

} // namespace stateyard::files
#endif
