#include "tests/core/exchange/scxml_support/files.h"

#include "core/exchange/common/plain_machine.h"
#include "core/format/machine_file.h"

#include <stdexcept>

namespace stateyard::test {

std::string scxmlText(std::string_view content, std::string_view attributes) {
    return R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" )" + std::string(attributes) + ">" +
           std::string(content) + "</scxml>";
}

format::Imported importedScxml(const std::string& file) {
    auto imported = exchange::importMachine("test.scxml", file);
    if (!imported)
        throw std::runtime_error(format::describe("test.scxml", imported.error()));
    return std::move(*imported);
}

format::Exported exportedScxml(const Machine& machine) {
    auto exported = exchange::exportMachine(machine, exchange::Format::Scxml);
    if (!exported)
        throw std::runtime_error(exported.error());
    return std::move(*exported);
}

std::string remarksOf(const format::Imported& imported) {
    std::string text;
    for (const format::ImportNote& remark : imported.remarks)
        text += std::to_string(remark.line) + ": " + remark.text + "\n";
    return text;
}

std::vector<std::filesystem::path> shippedMachines() {
    std::vector<std::filesystem::path> paths;
    for (const char* folder : {STATEYARD_SOURCE_DIR "/samples", STATEYARD_SOURCE_DIR "/docs"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (exchange::formatByEnding(entry.path()) == exchange::Format::Machine)
                paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

Machine machineAt(const std::filesystem::path& path) {
    return exchange::plainMachineOf(*format::readMachineFile(path))->machine;
}

} // namespace stateyard::test
