// What std::filesystem cannot do, or does differently on Windows.
#pragma once

#include <filesystem>

namespace stateyard::files {

// Whether it is a name such as NUL or CON, which on Windows is a device in every folder.
bool namesDevice(const std::filesystem::path& path);
// Why a file that exists must not be replaced: it is read-only or, on Windows, another program keeps it open.
std::error_code checkReplaceable(const std::filesystem::path& file);
std::error_code renameOver(const std::filesystem::path& from, const std::filesystem::path& to);
std::error_code flushToDisk(const std::filesystem::path& path);
// Only this user can then open the folder, and the files that are made in it.
std::error_code makePrivate(const std::filesystem::path& folder);

} // namespace stateyard::files
