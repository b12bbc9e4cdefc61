#include "core/exchange/exchange.h"

#include "core/compare/merge.h"
#include "core/exchange/common/plain_machine.h"
#include "core/exchange/diagrams/diagrams.h"
#include "core/exchange/godot/godot.h"
#include "core/exchange/scxml/scxml.h"
#include "core/exchange/unity/unity.h"
#include "core/exchange/xstate/xstate.h"
#include "core/format/machine_file.h"
#include "core/project/git_revision.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace stateyard::exchange {
namespace {

using format::ImportNote;

std::string repeatsText(const std::vector<ImportNote>& repeats) {
    constexpr std::size_t mostListed = 5;
    std::set<std::uint32_t> lines;
    for (const ImportNote& remark : repeats)
        lines.insert(remark.line);
    lines.erase(repeats[0].line);
    lines.erase(0);
    const bool haveOneText = std::ranges::count(repeats, repeats[0].text, &ImportNote::text) == std::ssize(repeats);
    const std::string times = fmt::format("{} times{}", repeats.size(), haveOneText ? "" : ", with other names");
    if (lines.empty())
        return " (" + times + ")";
    const auto end = std::next(lines.begin(), static_cast<std::ptrdiff_t>(std::min(lines.size(), mostListed)));
    return fmt::format(" ({}; also on line{} {}{})", times, lines.size() > 1 ? "s" : "",
                       fmt::join(lines.begin(), end, ", "), end != lines.end() ? " and others" : "");
}

// The text without what it quotes. A quote that follows a letter is an apostrophe.
std::string wordingOf(std::string_view text) {
    std::string wording;
    bool isInName = false;
    for (const char byte : text) {
        if (byte == '\'' && (isInName || wording.empty() || wording.ends_with(' ')))
            isInName = !isInName;
        else if (!isInName)
            wording += byte;
    }
    return wording;
}

// Remarks with one text become one. So do many that differ only in their names, unless each shows foreign code.
Expected<format::Imported, json::ReadError> withRepeatsGrouped(Expected<format::Imported, json::ReadError> imported) {
    constexpr std::size_t mostAlike = 10;
    if (!imported)
        return imported;
    std::map<std::string, std::size_t> usesOfWording;
    for (const ImportNote& remark : imported->remarks)
        ++usesOfWording[wordingOf(remark.text)];
    std::map<std::string, std::size_t> positions;
    std::vector<std::vector<ImportNote>> groups;
    for (ImportNote& remark : std::exchange(imported->remarks, {})) {
        const std::string wording = wordingOf(remark.text);
        const bool isCommon = !remark.isAboutForeignCode && usesOfWording[wording] > mostAlike;
        const auto [entry, isNew] = positions.try_emplace(isCommon ? wording : remark.text, groups.size());
        if (isNew)
            groups.emplace_back();
        groups[entry->second].push_back(std::move(remark));
    }
    for (const std::vector<ImportNote>& group : groups) {
        ImportNote& first = imported->remarks.emplace_back(group[0]);
        first.count = group.size();
        if (first.count > 1)
            first.text += repeatsText(group);
    }
    return imported;
}

Expected<format::Exported, std::string> exportPlain(const Machine& machine, Format format) {
    switch (format) {
    case Format::XState: return xstate::exportXState(machine);
    case Format::Scxml: return scxml::exportScxml(machine);
    case Format::Mermaid: return diagrams::writeMermaid(machine);
    case Format::PlantUml: return diagrams::writePlantUml(machine);
    case Format::Dot: return diagrams::writeDot(machine);
    default: return fmt::format("{} is not a text format", namesOf(format).title);
    }
}

} // namespace

std::optional<Format> formatByEnding(const std::filesystem::path& path) {
    const std::string name = lowerCased(utf8Of(path.filename()));
    std::optional<Format> longest;
    for (const FormatNames& names : formats) {
        if (name.ends_with(names.ending) && (!longest || names.ending.size() > namesOf(*longest).ending.size()))
            longest = names.format;
    }
    return longest;
}

std::optional<generate::Language> languageOf(Format format) {
    if (format < Format::Cpp || format > Format::TypeDeclarations)
        return std::nullopt;
    return static_cast<generate::Language>(indexOf(format) - indexOf(Format::Cpp));
}

std::string baseNameOf(const std::filesystem::path& path) {
    const auto format = formatByEnding(path);
    if (!format)
        return utf8Of(path.stem());
    const std::string name = utf8Of(path.filename());
    return name.substr(0, name.size() - namesOf(*format).ending.size());
}

InputFormat formatToRead(const std::filesystem::path& path, std::string_view bytes) {
    using enum InputFormat;
    static const std::map<std::string, InputFormat> byEnding{
        {".mmd", Diagram},  {".mermaid", Diagram},  {".md", Diagram},       {".markdown", Diagram},
        {".puml", Diagram}, {".plantuml", Diagram}, {".controller", Unity}, {".overridecontroller", Unity},
        {".tscn", Godot},   {".tres", Godot},       {".scn", Godot}};
    const auto has = [bytes](std::string_view text) { return bytes.find(text) != std::string_view::npos; };
    if (const auto format = formatByEnding(path); format && *format <= Format::XState)
        return static_cast<InputFormat>(*format);
    if (const auto format = valueAt(byEnding, lowerCased(utf8Of(path.extension()))))
        return *format;
    if (compare::hasConflictMarkers(bytes) && has("\"stateyard\""))
        return Machine;
    // Past a byte-order mark of any encoding, XML starts with '<' and JSON with '{'.
    const std::string_view start =
        bytes.substr(std::min(bytes.find_first_not_of({"\xEF\xBB\xBF\xFE\xFF \t\r\n\0", 10}), bytes.size()));
    if (start.starts_with("%YAML") || start.starts_with("[gd_"))
        return start.starts_with('%') ? Unity : Godot;
    if (start.starts_with('<'))
        return Scxml;
    if (!start.starts_with('{') &&
        std::ranges::any_of(std::array{"stateDiagram", "@start", "[*]", "```", "-->", "->>"}, has))
        return Diagram;
    const auto json = json::parseJson(bytes);
    const json::Json* states = json ? json->find("states") : nullptr;
    const bool isXState =
        states != nullptr && states->kind == json::Json::Kind::Object && json->find("stateyard") == nullptr;
    return isXState ? XState : Machine;
}

Expected<format::Imported, json::ReadError> importMachine(const std::filesystem::path& path, std::string_view bytes) {
    switch (formatToRead(path, bytes)) {
    case InputFormat::Scxml: return withRepeatsGrouped(scxml::importScxml(bytes, baseNameOf(path)));
    case InputFormat::XState: return withRepeatsGrouped(xstate::importXState(bytes, baseNameOf(path)));
    case InputFormat::Diagram: return withRepeatsGrouped(diagrams::importDiagram(bytes, baseNameOf(path)));
    case InputFormat::Unity: return withRepeatsGrouped(unity::importAnimatorController(bytes, baseNameOf(path)));
    case InputFormat::Godot: return withRepeatsGrouped(godot::importScene(bytes, baseNameOf(path)));
    case InputFormat::Machine: break;
    }
    auto machine =
        compare::hasConflictMarkers(bytes) ? compare::readWithConflictMarkers(bytes, path) : format::readMachine(bytes);
    if (!machine)
        return machine.error();
    return format::Imported{std::move(*machine)};
}

Expected<format::Imported, json::ReadError> importWithUsedFiles(const std::filesystem::path& path,
                                                                std::string_view bytes) {
    auto imported = importMachine(path, bytes);
    if (imported)
        format::readUsedFiles(imported->machine, utf8Of(path.filename()), format::readerOfFolder(path.parent_path()));
    return imported;
}

Expected<format::Imported, json::ReadError> importMachineFile(const std::filesystem::path& path) {
    const auto bytes = format::readTextFile(path);
    if (!bytes)
        return bytes.error();
    return importWithUsedFiles(path, *bytes);
}

Expected<format::Imported, json::ReadError> importFromRevision(const std::filesystem::path& path,
                                                               const std::string& revision) {
    const auto reader = project::readerOfRevision(path.parent_path(), revision);
    if (!reader)
        return json::ReadError{0, reader.error()};
    const auto contents = (*reader)(utf8Of(path.filename()));
    auto imported = contents ? importMachine(path, contents->text) : contents.error();
    if (imported)
        format::readUsedFiles(imported->machine, utf8Of(path.filename()), *reader);
    return imported;
}

Expected<format::Exported, std::string> exportMachine(const Machine& machine, Format format) {
    if (format == Format::Machine)
        return format::Exported{format::writeMachine(machine)};
    if (const auto language = languageOf(format))
        return generate::generateCode(machine, *language);
    const auto plain = plainMachineOf(machine);
    if (!plain)
        return plain.error();
    auto exported = exportPlain(plain->machine, format);
    if (exported)
        exported->losses.insert(exported->losses.begin(), plain->losses.begin(), plain->losses.end());
    return exported;
}

std::string describe(std::string_view fileName, const ImportNote& remark) {
    if (remark.line == 0)
        return fmt::format("{}: note: {}", fileName, remark.text);
    return fmt::format("{}:{}: note: {}", fileName, remark.line, remark.text);
}

} // namespace stateyard::exchange
