#include "tests/support/machine_text.h"

#include "core/format/machine_file.h"
#include "core/format/used_files.h"
#include "stateyard/load.h"

#include <stdexcept>

namespace stateyard::test {

std::string machineText(std::string_view members) {
    return R"({"stateyard": 1, "name": "Test", )" + std::string(members) + "}";
}

Machine machineOf(std::string_view members) {
    const auto machine = format::readMachine(machineText(members));
    if (!machine)
        throw std::runtime_error(format::describe("machine", machine.error()));
    return *machine;
}

std::shared_ptr<const Program> programOf(std::string_view members) {
    const Loaded loaded = load(machineText(members));
    if (!loaded)
        throw std::runtime_error(loaded.messages.front());
    return loaded.program;
}

std::string messagesOf(std::string_view members) {
    std::string lines;
    for (const std::string& message : load(machineText(members), "file").messages)
        lines += (lines.empty() ? "" : "\n") + message.substr(message.find(' ') + 1);
    return lines;
}

Machine machineOf(std::string_view members, const Parts& parts) {
    Machine machine = machineOf(members);
    format::readUsedFiles(machine, "test.machine.json",
                          [&](const std::string& path) -> Expected<format::FileContents, json::ReadError> {
                              const auto part = parts.find(path.substr(0, path.rfind(".machine.json")));
                              if (part == parts.end())
                                  return json::ReadError{0, "there is no such file"};
                              return format::FileContents{machineText(part->second)};
                          });
    return machine;
}

Loaded loadWhole(const Machine& machine) {
    return load(format::writeMachine(machine), "test.machine.json",
                [&](const std::string& path) -> std::optional<std::string> {
                    for (const UsedFile* file : machine.allUsedFiles()) {
                        if (file->path == path && !file->text.empty())
                            return file->text;
                    }
                    return std::nullopt;
                });
}

std::string sourceFile(std::string_view path) {
    const auto text = format::readTextFile(std::filesystem::path(STATEYARD_SOURCE_DIR) / path);
    if (!text)
        throw std::runtime_error(format::describe(path, text.error()));
    return *text;
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string whole;
    while (times-- > 0)
        whole += text;
    return whole;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos)
        throw std::runtime_error("nothing to replace: " + std::string(from));
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

} // namespace stateyard::test
