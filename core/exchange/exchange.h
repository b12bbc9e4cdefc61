// The formats that machines come in from and go out to.
#pragma once

#include "core/format/conversion.h"
#include "core/format/used_files.h"
#include "core/generate/generate.h"
#include "core/json/json.h"

#include <array>
#include <filesystem>

namespace stateyard::exchange {

enum class Format : std::uint8_t {
    Machine,
    Scxml,
    XState,
    Cpp,
    CSharp,
    GDScript,
    TypeScript,
    JavaScript,
    TypeDeclarations,
    Mermaid,
    PlantUml,
    Dot,
    WebPage,
    Svg,
    Png,
    Pdf
};

struct FormatNames {
    Format format;
    std::string_view option; // after --format
    std::string_view ending;
    std::string_view title;
};

constexpr std::array<FormatNames, 16> formats{{
    {Format::Machine, "machine", ".machine.json", "Stateyard machine"},
    {Format::Scxml, "scxml", ".scxml", "SCXML"},
    {Format::XState, "xstate", ".xstate.json", "XState JSON"},
    {Format::Cpp, "cpp", ".hpp", "C++ header"},
    {Format::CSharp, "csharp", ".cs", "C# class"},
    {Format::GDScript, "gdscript", ".gd", "GDScript class"},
    {Format::TypeScript, "typescript", ".ts", "TypeScript module"},
    {Format::JavaScript, "javascript", ".js", "JavaScript module"},
    {Format::TypeDeclarations, "declarations", ".d.ts", "Types for JavaScript"},
    {Format::Mermaid, "mermaid", ".mmd", "Mermaid"},
    {Format::PlantUml, "plantuml", ".puml", "PlantUML"},
    {Format::Dot, "dot", ".dot", "Graphviz DOT"},
    {Format::WebPage, "html", ".html", "Web page"},
    {Format::Svg, "svg", ".svg", "SVG"},
    {Format::Png, "png", ".png", "PNG"},
    {Format::Pdf, "pdf", ".pdf", "PDF"},
}};

constexpr const FormatNames& namesOf(Format format) {
    return formats[static_cast<std::size_t>(format)];
}

constexpr bool isPicture(Format format) {
    return format >= Format::Svg;
}

// These are made by the editor's code, not here.
constexpr bool needsPainting(Format format) {
    return format >= Format::WebPage;
}

// Nothing for a format that is not generated code.
std::optional<generate::Language> languageOf(Format format);

// In any letter case.
std::optional<Format> formatByEnding(const std::filesystem::path& path);

// "door" for "a/door.machine.json", "door.scxml" or "door.json".
std::string baseNameOf(const std::filesystem::path& path);

// The first three are as in Format. A diagram is Mermaid or PlantUML, perhaps inside Markdown.
enum class InputFormat : std::uint8_t { Machine, Scxml, XState, Diagram, Unity, Godot };

// By the ending where that tells, else by the content.
InputFormat formatToRead(const std::filesystem::path& path, std::string_view bytes);

// The path gives the format, and a name to a machine that has none. The files that it uses are not read.
Expected<format::Imported, json::ReadError> importMachine(const std::filesystem::path& path, std::string_view bytes);
// These two read those as well.
Expected<format::Imported, json::ReadError> importWithUsedFiles(const std::filesystem::path& path,
                                                                std::string_view bytes);
Expected<format::Imported, json::ReadError> importMachineFile(const std::filesystem::path& path);
// As it was in a commit of its Git repository, with the files that it used then.
Expected<format::Imported, json::ReadError> importFromRevision(const std::filesystem::path& path,
                                                               const std::string& revision);

// Any format that needs no painting. The error says why the machine cannot be written in it.
Expected<format::Exported, std::string> exportMachine(const Machine& machine, Format format);

// "door.scxml:3: note: ..."
std::string describe(std::string_view fileName, const format::ImportNote& remark);

} // namespace stateyard::exchange
