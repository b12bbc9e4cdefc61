#include "app/cli/export_command.h"

#include "app/cli/headless_renderer.h"
#include "app/cli/output_file.h"
#include "core/compile/compiler.h"
#include "core/edit/use_references.h"
#include "core/exchange/export_files.h"
#include "core/files/atomic_write.h"
#include "core/format/machine_file.h"
#include "core/format/used_files.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

#include <ostream>

namespace stateyard::cli {
namespace {

using exchange::Format;
using exchange::InputFormat;

constexpr std::string_view standardOutput = "-";

Expected<Format, std::string> formatToWrite(const ExportOptions& options, InputFormat read) {
    auto format = options.format ? options.format : exchange::formatByEnding(options.output);
    if (!format && options.laysOutAll)
        format = Format::Machine;
    if (!format)
        return fmt::format("the file extension is not a known format; use one of {}, or give --format",
                           listOfFormats(&exchange::FormatNames::ending));
    if (std::error_code missing; (read > InputFormat::XState || indexOf(*format) != indexOf(read)) &&
                                 std::filesystem::equivalent(options.input, options.output, missing))
        return fmt::format("this is the file being read, and writing {} over it would destroy it; choose another name",
                           exchange::namesOf(*format).title);
    if (!exchange::isPicture(*format) && (options.dark || !options.only.empty()))
        return fmt::format("--dark and --only are for pictures, not for {}", exchange::namesOf(*format).title);
    if (options.withAdapter && !exchange::languageOf(*format))
        return fmt::format("--adapter is for generated code, not for {}", exchange::namesOf(*format).title);
    if (options.scale && *format != Format::Png)
        return fmt::format("--scale is for PNG, not for {}", exchange::namesOf(*format).title);
    return *format;
}

// Gives whether there are errors.
bool printRemarksAndErrors(const std::string& file, const format::Imported& imported, const FileLines& lines,
                           std::ostream& errors) {
    for (const format::ImportNote& remark : imported.remarks)
        errors << exchange::describe(file, remark) << '\n';
    std::vector<Problem> problems = compile::compile(imported.machine).problems;
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
    for (const std::string& line : compile::describe(file, imported.machine, problems, lines))
        errors << line << '\n';
    return !problems.empty();
}

// So that they lead from the output's folder to the same files.
void rebaseUses(Machine& machine, const ExportOptions& options) {
    std::error_code ignored;
    const auto folderOf = [&](const std::string& file) {
        return std::filesystem::absolute(file, ignored).lexically_normal().parent_path();
    };
    const std::filesystem::path from = folderOf(options.input);
    const std::filesystem::path to = folderOf(options.output);
    edit::makeEdit(machine, [&](edit::Draft& draft) {
        edit::moveUsedFiles(draft, [&](const std::string& written) {
            const std::filesystem::path way =
                (from / pathFromUtf8(format::pathOfUsed("", written))).lexically_normal().lexically_relative(to);
            return from == to || way.empty() ? written : format::pathOfUsed("", utf8Of(way));
        });
    });
}

// The files on disk, or those of --texts.
Expected<format::FileReader, json::ReadError> readerFor(const ExportOptions& options) {
    if (!options.texts)
        return format::readerOfFolder(std::filesystem::path(options.input).parent_path());
    const auto bytes = format::readTextFile(*options.texts);
    auto texts = bytes ? json::parseJson(*bytes) : bytes.error();
    if (!texts)
        return texts.error();
    return format::FileReader(
        [all = std::move(*texts)](const std::string& path) -> Expected<format::FileContents, json::ReadError> {
            const json::Json* text = all.find(path);
            if (text == nullptr || text->kind != json::Json::Kind::String)
                return json::ReadError{0, "its text is not in the file that --texts names"};
            return format::FileContents{text->text};
        });
}

Expected<std::string, json::ReadError> readInput(const ExportOptions& options, const format::FileReader& reader) {
    if (!options.texts)
        return format::readTextFile(options.input);
    auto contents = reader(utf8Of(std::filesystem::path(options.input).filename()));
    if (!contents)
        return contents.error();
    return std::move(contents->text);
}

// The path stays as it was given, so that a file which is checked in names no one's home folder.
vm::Source sourceOf(const Machine& machine, const ExportOptions& options) {
    vm::Source source{format::writeMachine(machine), genericUtf8Of(options.input)};
    for (const UsedFile* file : machine.allUsedFiles())
        source.usedFiles.emplace_back(file->path, file->text);
    return source;
}

Expected<format::Exported, std::string> convert(const format::Imported& imported, InputFormat read, Format format,
                                                const ExportOptions& options) {
    Machine machine = imported.machine;
    if (options.withAdapter)
        return generate::generateCode(machine, *exchange::languageOf(format), {sourceOf(machine, options)});
#ifdef STATEYARD_WITH_QT
    const bool isForeign = read != InputFormat::Machine && !imported.hasEmbeddedMachine;
    // The other formats have no use for places, or give them back to the tool that chose them.
    const bool needsPlaces = isForeign && (format == Format::Machine || exchange::needsPainting(format));
    if (options.laysOutAll || needsPlaces || exchange::needsPainting(format)) {
        const HeadlessRenderer drawing;
        if (options.laysOutAll)
            drawing.layOutAll(machine);
        else if (needsPlaces)
            drawing.layOutImport(machine);
        if (exchange::needsPainting(format))
            return drawing.paint(std::move(machine), format, options);
    }
#else
    if (needsPainting(format))
        return std::string("this stateyard was built without Qt, so it cannot draw pictures or web pages");
#endif
    if (format == Format::Machine && options.output != standardOutput)
        rebaseUses(machine, options);
    // An export that comes back as it went is no import.
    if (read != InputFormat::Machine && format == Format::Machine &&
        format::writeMachine(imported.machine) != imported.carried)
        exchange::markAsUneditedImport(machine);
    return exchange::exportMachine(machine, format);
}

std::optional<std::string> whyNotToExport(const std::string& output, const format::Exported& exported,
                                          const exchange::ExportSource& source) {
    if (auto why = whyNotToReplace(output, exported.bytes, source))
        return why;
    if (const auto& sidecar = exported.sidecar;
        sidecar && exchange::isSidecarPathTaken(exchange::sidecarPathOf(output, *sidecar), *sidecar))
        return fmt::format(
            "{}{} must be written too, but a file of that name exists and Stateyard did not write it; choose another "
            "name, or give --force to replace it",
            exchange::baseNameOf(output), sidecar->ending);
    return std::nullopt;
}

// Gives what there is to say about it, or why it failed.
Expected<std::vector<std::string>, std::string> deliver(const format::Exported& exported, const std::string& output,
                                                        std::ostream& out) {
    if (output != standardOutput)
        return exchange::writeExport(output, exported);
    if (!(out << exported.bytes << std::flush))
        return std::string("it could not be written");
    std::vector<std::string> notes = exported.losses;
    if (exported.sidecar)
        notes.push_back(
            fmt::format("the {} file that this export needs was not written, because the output is not a file",
                        exported.sidecar->ending));
    return notes;
}

// In the form that Make and Ninja read.
std::string dependenciesOf(const ExportOptions& options, const Machine& machine) {
    const auto escaped = [](const std::filesystem::path& path) {
        std::error_code ignored;
        const std::string text = genericUtf8Of(std::filesystem::absolute(path, ignored).lexically_normal());
        return replaceAll(replaceAll(replaceAll(text, " ", "\\ "), "#", "\\#"), "$", "$$");
    };
    const std::filesystem::path input = options.input;
    std::string rule = escaped(options.output) + ": " + escaped(input);
    for (const UsedFile* file : machine.allUsedFiles())
        rule += " " + escaped(input.parent_path() / pathFromUtf8(file->path));
    return rule + "\n";
}

// Also those that are missing, since the export may work once they are there.
std::string usesOf(const ExportOptions& options, const Machine& machine) {
    std::string lines;
    for (const UsedFile* file : machine.allUsedFiles())
        lines +=
            utf8Of((std::filesystem::path(options.input).parent_path() / pathFromUtf8(file->path)).lexically_normal()) +
            '\n';
    return lines;
}

} // namespace

std::string listOfFormats(std::string_view exchange::FormatNames::*name) {
    return join(exchange::formats, ", ", name);
}

ExitStatus exportCommand(const ExportOptions& options, const Console& console) {
    const auto refuse = [&console](const std::string& file, const json::ReadError& error) {
        console.errors << format::describe(file, error) << '\n';
        return BadInput;
    };
    if (options.depfile && !options.depfile->ends_with(".d"))
        return refuse(*options.depfile, {0, "the name of a dependency file must end in .d"});
    if (options.usesList && !options.usesList->ends_with(".txt"))
        return refuse(*options.usesList, {0, "the name of the list must end in .txt"});
    const auto reader = readerFor(options);
    if (!reader)
        return refuse(*options.texts, reader.error());
    const auto bytes = readInput(options, *reader);
    if (!bytes)
        return refuse(options.input, bytes.error());
    const InputFormat read = exchange::formatToRead(options.input, *bytes);
    const auto format = formatToWrite(options, read);
    if (!format)
        return refuse(options.output, {0, format.error()});
    auto imported = exchange::importMachine(options.input, *bytes);
    if (!imported)
        return refuse(options.input, imported.error());
    format::readUsedFiles(imported->machine, utf8Of(std::filesystem::path(options.input).filename()), *reader);
    if (const std::error_code error =
            options.usesList ? files::replaceFileAtomically(*options.usesList, usesOf(options, imported->machine))
                             : std::error_code())
        return refuse(*options.usesList, {0, "it could not be written: " + error.message()});
    const bool hasErrors = printRemarksAndErrors(
        options.input, *imported,
        read == InputFormat::Machine ? format::linesOf(imported->machine, *bytes) : FileLines(), console.errors);
    if (hasErrors && exchange::languageOf(*format))
        return refuse(options.output, {0, "no code was generated, because the machine has errors"});

    const auto exported = convert(*imported, read, *format, options);
    if (!exported)
        return refuse(options.output, {0, exported.error()});
    if (!options.force && options.output != standardOutput) {
        if (const auto why =
                whyNotToExport(options.output, *exported, {*imported, options.input, read != InputFormat::Machine}))
            return refuse(options.output, {0, *why});
    }
    const auto notes = deliver(*exported, options.output, console.out);
    if (!notes)
        return refuse(options.output, {0, notes.error()});
    if (const std::error_code error =
            options.depfile ? files::replaceFileAtomically(*options.depfile, dependenciesOf(options, imported->machine))
                            : std::error_code())
        return refuse(*options.depfile, {0, "it could not be written: " + error.message()});
    for (const std::string& note : *notes)
        console.errors << exchange::describe(options.output, format::ImportNote{0, note}) << '\n';
    return Fine;
}

} // namespace stateyard::cli
