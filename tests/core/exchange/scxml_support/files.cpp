#include "tests/core/exchange/scxml_support/files.h"

#include "core/format/machine_file.h"

#include <stdexcept>

namespace stateyard::test {

std::string scxmlText(std::string_view content, std::string_view attributes) {
    return R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" )" + std::string(attributes) + ">" +
           std::string(content) + "</scxml>";
}

Imported importedScxml(const std::string& file) {
    auto imported = importMachine("test.scxml", file);
    if (!imported)
        throw std::runtime_error(describe("test.scxml", imported.error()));
    return std::move(*imported);
}

Exported exportedScxml(const Machine& machine) {
    auto exported = exportMachine(machine, Format::Scxml);
    if (!exported)
        throw std::runtime_error(exported.error());
    return std::move(*exported);
}

std::string remarksOf(const Imported& imported) {
    std::string text;
    for (const ImportNote& remark : imported.remarks)
        text += std::to_string(remark.line) + ": " + remark.text + "\n";
    return text;
}

std::vector<std::filesystem::path> shippedMachines() {
    std::vector<std::filesystem::path> paths;
    for (const char* folder : {STATEYARD_SOURCE_DIR "/samples", STATEYARD_SOURCE_DIR "/docs"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (formatByEnding(entry.path()) == Format::Machine)
                paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

Machine machineAt(const std::filesystem::path& path) {
    return *readMachineFile(path);
}

} // namespace stateyard::test
