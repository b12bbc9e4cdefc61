#ifdef _WIN32
#include "core/files/system_calls.h"

#include <windows.h>

#include <aclapi.h>

#include <array>

namespace stateyard::files {
namespace {

std::error_code errorOf(DWORD code) {
    return {static_cast<int>(code), std::system_category()};
}

DWORD errorUnless(bool succeeded) {
    return succeeded ? ERROR_SUCCESS : GetLastError();
}

HANDLE openExisting(const std::filesystem::path& path, DWORD access) {
    return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
}

// A virus scanner, or an engine that imports the file, soon closes it again.
template <typename Attempt>
std::error_code retryWhileInUse(Attempt attempt) {
    constexpr int mostRetries = 40;
    constexpr DWORD millisecondsBetween = 50;
    DWORD code = attempt();
    for (int retries = 0; code == ERROR_SHARING_VIOLATION && retries < mostRetries; ++retries) {
        Sleep(millisecondsBetween);
        code = attempt();
    }
    return errorOf(code);
}

} // namespace

bool namesDevice(const std::filesystem::path& path) {
    std::array<wchar_t, MAX_PATH> full{};
    GetFullPathNameW(path.c_str(), MAX_PATH, full.data(), nullptr);
    return std::wstring_view(full.data()).starts_with(LR"(\\.\)");
}

std::error_code checkReplaceable(const std::filesystem::path& file) {
    return retryWhileInUse([&] {
        const HANDLE opened = openExisting(file, GENERIC_WRITE | DELETE);
        return errorUnless(opened != INVALID_HANDLE_VALUE && CloseHandle(opened));
    });
}

std::error_code renameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
    return retryWhileInUse([&]() -> DWORD {
        const DWORD code = errorUnless(MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING));
        // The permissions have been checked, so this is how Windows says that the old file is open.
        return code == ERROR_ACCESS_DENIED ? ERROR_SHARING_VIOLATION : code;
    });
}

std::error_code flushToDisk(const std::filesystem::path& path) {
    return retryWhileInUse([&] {
        const HANDLE file = openExisting(path, GENERIC_WRITE);
        if (file == INVALID_HANDLE_VALUE)
            return GetLastError();
        const DWORD code = errorUnless(FlushFileBuffers(file));
        CloseHandle(file);
        return code;
    });
}

std::error_code makePrivate(const std::filesystem::path& folder) {
    HANDLE token = nullptr;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return errorOf(GetLastError());
    alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    DWORD size = user.size();
    DWORD code = errorUnless(GetTokenInformation(token, TokenUser, user.data(), size, &size));
    CloseHandle(token);

    EXPLICIT_ACCESS_W access{FILE_ALL_ACCESS, SET_ACCESS, SUB_CONTAINERS_AND_OBJECTS_INHERIT, {}};
    BuildTrusteeWithSidW(&access.Trustee, reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid);
    PACL list = nullptr;
    if (code == ERROR_SUCCESS)
        code = SetEntriesInAclW(1, &access, nullptr, &list);
    if (code == ERROR_SUCCESS)
        code = SetNamedSecurityInfoW(std::wstring(folder.native()).data(), SE_FILE_OBJECT,
                                     DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, nullptr, nullptr,
                                     list, nullptr);
    LocalFree(list);
    return errorOf(code);
}

} // namespace stateyard::files
#endif
