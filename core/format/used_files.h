// Finds and reads the files that a machine uses.
#pragma once

#include "core/format/machine_file.h"

#include <functional>

namespace stateyard::format {

struct FileContents {
    std::string text;
    std::optional<Machine> machine{}; // if the text has been read already
};

// The path has '/' between its parts, and is relative to the folder of the outermost machine.
using FileReader = std::function<Expected<FileContents, json::ReadError>(const std::string& path)>;

// So that a machine which works on Windows also works in a pack, on the web and on Linux. It looks only at
// a relative path.
std::optional<json::ReadError> checkCapitals(std::filesystem::path folder, const std::string& path);
FileReader readerOfFolder(const std::filesystem::path& folder);

// Fills in `usedFiles`. A file that cannot be read gets its error there, for the compiler to report. The reader is
// asked only for relative paths that end in .machine.json.
void readUsedFiles(Machine& machine, std::string_view fileName, const FileReader& reader);

// The path of `used`, as it is written in the file at `user`, from where `user` is seen. It is in its shortest form.
std::string pathOfUsed(std::string_view user, std::string_view used);

} // namespace stateyard::format
