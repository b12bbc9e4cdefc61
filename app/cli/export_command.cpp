#include "app/cli/export_command.h"

#include "app/cli/drawing.h"
#include "core/compile/compiler.h"
#include "core/exchange/export_files.h"
#include "core/exchange/overwrite_check.h"
#include "core/format/machine_file.h"

#include <fmt/core.h>

#include <ostream>

namespace stateyard {
namespace {

constexpr std::string_view standardOutput = "-";

Expected<Format, std::string> formatToWrite(const ExportOptions& options, Format read) {
    auto format = options.format ? options.format : formatByEnding(options.output);
    if (!format && options.laysOutAll)
        format = Format::Machine;
    if (!format)
        return fmt::format("its ending names no format; use one of {}, or give --format",
                           listOfFormats(&FormatNames::ending));
    if (std::error_code missing; *format != read && std::filesystem::equivalent(options.input, options.output, missing))
        return fmt::format("this is the file being read, and writing {} over it would destroy it; choose another name",
                           namesOf(*format).title);
    if (!isPicture(*format) && (options.dark || !options.only.empty()))
        return fmt::format("--dark and --only are for pictures, not for {}", namesOf(*format).title);
    if (options.scale && *format != Format::Png)
        return fmt::format("--scale is for PNG, not for {}", namesOf(*format).title);
    return *format;
}

void printRemarksAndErrors(const std::string& file, const Imported& imported, const FileLines& lines,
                           std::ostream& errors) {
    for (const ImportNote& remark : imported.remarks)
        errors << describe(file, remark) << '\n';
    std::vector<Problem> problems = compile(imported.machine).problems;
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
    for (const std::string& line : describe(file, imported.machine, problems, lines))
        errors << line << '\n';
}

Expected<Exported, std::string> convert(const Imported& imported, Format read, Format format,
                                        [[maybe_unused]] const ExportOptions& options) {
    Machine machine = imported.machine;
#ifdef STATEYARD_WITH_QT
    const bool isForeign = read != Format::Machine && !imported.hasEmbeddedMachine;
    // The other formats have no use for places, or give them back to the tool that chose them.
    const bool needsPlaces = isForeign && (format == Format::Machine || isPicture(format));
    if (options.laysOutAll || needsPlaces || isPicture(format)) {
        const Drawing drawing;
        if (options.laysOutAll)
            drawing.layOutAll(machine);
        else if (needsPlaces)
            drawing.layOutImport(machine);
        if (isPicture(format))
            return drawing.paint(std::move(machine), format, options);
    }
#else
    if (isPicture(format))
        return std::string("this stateyard was built without Qt, so it cannot paint pictures");
#endif
    // An export that comes back as it went is no import.
    if (read != Format::Machine && format == Format::Machine && writeMachine(imported.machine) != imported.carried)
        markAsUneditedImport(machine);
    return exportMachine(machine, format);
}

std::optional<std::string> whyNotToReplace(const std::string& output, const Exported& exported,
                                           const ExportSource& source) {
    if (const auto work = describeDataLoss(output, exported.bytes, source))
        return fmt::format("this file holds {}; choose another name, or give --force to replace it", *work);
    if (const auto& sidecar = exported.sidecar;
        sidecar && isSidecarPathTaken(sidecarPathOf(output, *sidecar), *sidecar))
        return fmt::format("{}{} belongs with it, but Stateyard did not write the file of that name; choose another "
                           "name, or give --force to replace it",
                           baseNameOf(output), sidecar->ending);
    return std::nullopt;
}

// Gives what there is to say about it, or why it failed.
Expected<std::vector<std::string>, std::string> deliver(const Exported& exported, const std::string& output,
                                                        std::ostream& out) {
    if (output != standardOutput)
        return writeExport(output, exported);
    if (!(out << exported.bytes << std::flush))
        return std::string("it could not be written");
    std::vector<std::string> notes = exported.losses;
    if (exported.sidecar)
        notes.push_back(
            fmt::format("the {} file that belongs with it is written only beside a file", exported.sidecar->ending));
    return notes;
}

} // namespace

std::string listOfFormats(std::string_view FormatNames::*name) {
    std::string list;
    for (const FormatNames& names : formats)
        list += fmt::format("{}{}", list.empty() ? "" : ", ", names.*name);
    return list;
}

ExitStatus exportCommand(const ExportOptions& options, const Console& console) {
    const auto refuse = [&console](const std::string& file, const ReadError& error) {
        console.errors << describe(file, error) << '\n';
        return BadInput;
    };
    const auto bytes = readTextFile(options.input);
    if (!bytes)
        return refuse(options.input, bytes.error());
    const Format read = formatToRead(options.input, *bytes);
    const auto format = formatToWrite(options, read);
    if (!format)
        return refuse(options.output, {0, format.error()});
    auto imported = importMachine(options.input, *bytes);
    if (!imported)
        return refuse(options.input, imported.error());
    printRemarksAndErrors(options.input, *imported,
                          read == Format::Machine ? linesOf(imported->machine, *bytes) : FileLines(), console.errors);

    const auto exported = convert(*imported, read, *format, options);
    if (!exported)
        return refuse(options.output, {0, exported.error()});
    if (!options.force && options.output != standardOutput) {
        if (const auto why =
                whyNotToReplace(options.output, *exported, {*imported, options.input, read != Format::Machine}))
            return refuse(options.output, {0, *why});
    }
    const auto notes = deliver(*exported, options.output, console.out);
    if (!notes)
        return refuse(options.output, {0, notes.error()});
    for (const std::string& note : *notes)
        console.errors << describe(options.output, ImportNote{0, note}) << '\n';
    return Fine;
}

} // namespace stateyard
