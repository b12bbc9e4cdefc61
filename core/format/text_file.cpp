// Gets a file's bytes, within the size limit.
#include "core/format/machine_file.h"
#include "core/format/used_files.h"
#include "core/json/syntax_errors.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>

namespace stateyard::format {

using json::ReadError;

Expected<std::string, ReadError> readTextFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        return ReadError{0, "this is a folder, not a file"};
    std::ifstream file(path, std::ios::binary);
    std::string text;
    // In pieces, since a pipe has no size to ask for.
    std::array<char, 1U << 16U> piece{};
    while (file && text.size() <= maxFileBytes) {
        file.read(piece.data(), piece.size());
        text.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (text.size() > maxFileBytes)
        return ReadError{0, "the file is larger than 64 MB"};
    if (!file.eof())
        return ReadError{0, "cannot read the file: " + std::generic_category().message(errno)};
    if (const auto why = json::explainDamagedFile(text))
        return ReadError{0, *why};
    return text;
}

Expected<Machine, ReadError> readMachineFile(const std::filesystem::path& path) {
    const auto text = readTextFile(path);
    if (!text)
        return text.error();
    auto machine = readMachine(*text);
    if (machine)
        readUsedFiles(*machine, utf8Of(path.filename()), readerOfFolder(path.parent_path()));
    return machine;
}

std::string describe(std::string_view fileName, const ReadError& error) {
    if (error.line == 0)
        return fmt::format("{}: error: {}", fileName, error.message);
    return fmt::format("{}:{}: error: {}", fileName, error.line, error.message);
}

} // namespace stateyard::format
