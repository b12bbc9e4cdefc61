#include "core/exchange/exchange.h"

#include "core/exchange/diagrams/diagrams.h"
#include "core/exchange/scxml/scxml.h"
#include "core/exchange/xstate/xstate.h"
#include "core/format/machine_file.h"
#include "core/generate/generate.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard {
namespace {

std::string fileNameOf(const std::filesystem::path& path) {
    const std::u8string name = path.filename().u8string();
    return {name.begin(), name.end()};
}

} // namespace

std::optional<Format> formatByEnding(const std::filesystem::path& path) {
    const std::string name = lowerCased(fileNameOf(path));
    for (const FormatNames& names : formats) {
        if (name.ends_with(names.ending))
            return names.format;
    }
    return std::nullopt;
}

std::string baseNameOf(const std::filesystem::path& path) {
    const auto format = formatByEnding(path);
    if (!format)
        return fileNameOf(path.stem());
    const std::string name = fileNameOf(path);
    return name.substr(0, name.size() - namesOf(*format).ending.size());
}

Format formatToRead(const std::filesystem::path& path, std::string_view bytes) {
    if (const auto format = formatByEnding(path); format && *format <= Format::XState)
        return *format;
    // Past a byte-order mark of any encoding, XML starts with '<' and JSON with '{'.
    if (const std::size_t start = bytes.find_first_of("<{["); start != std::string_view::npos && bytes[start] == '<')
        return Format::Scxml;
    const auto json = parseJson(bytes);
    const Json* states = json ? json->find("states") : nullptr;
    const bool isXState = states != nullptr && states->kind == Json::Kind::Object && json->find("stateyard") == nullptr;
    return isXState ? Format::XState : Format::Machine;
}

Expected<Imported, ReadError> importMachine(const std::filesystem::path& path, std::string_view bytes) {
    switch (formatToRead(path, bytes)) {
    case Format::Scxml: return importScxml(bytes, baseNameOf(path));
    case Format::XState: return importXState(bytes, baseNameOf(path));
    default: break;
    }
    auto machine = readMachine(bytes);
    if (!machine)
        return machine.error();
    return Imported{std::move(*machine)};
}

Expected<Imported, ReadError> importMachineFile(const std::filesystem::path& path) {
    const auto bytes = readTextFile(path);
    if (!bytes)
        return bytes.error();
    return importMachine(path, *bytes);
}

Expected<Exported, std::string> exportMachine(const Machine& machine, Format format) {
    switch (format) {
    case Format::Machine: return Exported{writeMachine(machine)};
    case Format::XState: return exportXState(machine);
    case Format::Scxml: return exportScxml(machine);
    case Format::Cpp: return generateCpp(machine);
    case Format::CSharp: return generateCSharp(machine);
    case Format::Mermaid: return writeMermaid(machine);
    case Format::PlantUml: return writePlantUml(machine);
    case Format::Dot: return writeDot(machine);
    default: break;
    }
    return fmt::format("{} is not a text format", namesOf(format).title);
}

std::string describe(std::string_view fileName, const Remark& remark) {
    if (remark.line == 0)
        return fmt::format("{}: note: {}", fileName, remark.text);
    return fmt::format("{}:{}: note: {}", fileName, remark.line, remark.text);
}

} // namespace stateyard
