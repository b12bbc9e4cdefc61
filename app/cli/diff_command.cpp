// Prints the changes between two versions of a machine.
#include "app/cli/compare_commands.h"
#include "app/cli/headless_renderer.h"
#include "app/cli/json_output.h"
#include "app/cli/output_file.h"
#include "core/compare/conflicts.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

namespace stateyard::cli {
namespace {

using compare::Change;
using compare::ChangeKind;

void printChanges(const compare::Comparison& comparison, const compare::Behaviour& behaviour, std::ostream& out) {
    constexpr std::size_t mostOfLayout = 5;
    const std::vector<Change>& changes = comparison.changes();
    const auto ofLayout = static_cast<std::size_t>(std::ranges::count(changes, ChangeKind::Layout, &Change::kind));
    for (const Change& change : changes) {
        if (change.kind != ChangeKind::Layout || ofLayout <= mostOfLayout)
            out << change.sentence() << '\n';
    }
    if (ofLayout > mostOfLayout)
        out << fmt::format("Changed the layout in {} places.\n", ofLayout);
    if (changes.empty())
        out << (behaviour.result == compare::Behaviour::Result::Different
                    ? "Nothing has changed in this file, but a machine that it uses has changed.\n"
                    : "Nothing has changed in the machine.\n");
    if (!changes.empty() || behaviour.result != compare::Behaviour::Result::Same)
        out << behaviour.sentence << '\n';
    for (const std::string& line : behaviour.scenario)
        out << "    " << line << '\n';
}

std::optional<std::string> writePicture([[maybe_unused]] const compare::Comparison& comparison,
                                        [[maybe_unused]] const DiffOptions& options) {
#ifdef STATEYARD_WITH_QT
    const auto format = exchange::formatByEnding(*options.picture);
    if (!format || !exchange::isPicture(*format))
        return "the name of a picture must end in .svg, .png or .pdf";
    const auto picture = HeadlessRenderer().paintChanges(comparison, *format, options.dark);
    if (!picture)
        return picture.error();
    return writeOutputFile(*options.picture, picture->bytes, {{comparison.newer()}, {}}, options.force);
#else
    return "this stateyard was built without Qt, so it cannot draw pictures";
#endif
}

Expected<format::Imported, json::ReadError> unlessInConflict(Expected<format::Imported, json::ReadError> imported) {
    if (imported && compare::hasConflicts(imported->machine))
        return json::ReadError{0, "a merge left conflicts in this machine; settle them in the editor first"};
    return imported;
}

// Git names a side that lacks the file /dev/null, on Windows too.
Expected<format::Imported, json::ReadError> readSide(const std::string& file, const std::string& path) {
    if (file == "/dev/null")
        return format::Imported{Machine()};
    const auto bytes = format::readTextFile(file);
    return bytes ? unlessInConflict(exchange::importWithUsedFiles(path, *bytes)) : bytes.error();
}

} // namespace

ExitStatus diffCommand(const DiffOptions& options, const Console& console) {
    constexpr std::string_view ofCommit = "git:";
    const auto refuse = [&console](const std::string& file, const json::ReadError& error) {
        console.errors << format::describe(file, error) << '\n';
        return BadInput;
    };
    auto newer = unlessInConflict(exchange::importMachineFile(options.newer));
    if (!newer)
        return refuse(options.newer, newer.error());
    auto older = options.older.starts_with(ofCommit)
                     ? exchange::importFromRevision(options.newer, options.older.substr(ofCommit.size()))
                     : exchange::importMachineFile(options.older);
    if (!older)
        return refuse(options.older, older.error());
    // A copy that lies elsewhere has left the machines that it uses behind.
    if (std::ranges::any_of(older->machine.allUsedFiles(), [](const UsedFile* file) { return !file->machine; })) {
        const std::filesystem::path path = options.newer;
        format::readUsedFiles(older->machine, utf8Of(path.filename()), format::readerOfFolder(path.parent_path()));
    }
    const compare::Comparison comparison(std::move(older->machine), std::move(newer->machine));
    if (const auto failure = options.picture ? writePicture(comparison, options) : std::nullopt)
        return refuse(*options.picture, {0, *failure});
    const compare::Behaviour behaviour = compare::compareBehaviour(
        comparison, {std::chrono::duration<double>(options.seconds.value_or(compare::usualTimeToCompare.count()))});
    if (options.json)
        console.out << jsonOf(comparison, behaviour) << '\n';
    else
        printChanges(comparison, behaviour, console.out);
    return comparison.changes().empty() && behaviour.result != compare::Behaviour::Result::Different ? Fine : Failed;
}

// Git stops at a driver that fails, so this one fails only for wrong arguments.
ExitStatus gitDiffCommand(const std::vector<std::string>& arguments, const Console& console) {
    enum Argument : std::uint8_t { Path, OldFile, NewFile = 4, NewPath = 7 };
    if (arguments.size() == 1) {
        console.out << arguments[Path] << ": a merge of this machine is not finished.\n\n";
        return Fine;
    }
    if (arguments.size() < NewPath) {
        console.errors << "error: git-diff is for Git to call; to compare two files, use stateyard diff\n";
        return BadInput;
    }
    const std::string& path = arguments[arguments.size() > NewPath ? NewPath : Path];
    console.out << (path == arguments[Path] ? path : arguments[Path] + " → " + path) << '\n';
    auto older = readSide(arguments[OldFile], path);
    auto newer = readSide(arguments[NewFile], path);
    if (!older || !newer) {
        console.out << format::describe(older ? "The new version" : "The old version",
                                        older ? newer.error() : older.error())
                    << "\nTo see the text, give Git --no-ext-diff.\n\n";
    } else if (arguments[OldFile] == "/dev/null" || arguments[NewFile] == "/dev/null") {
        const bool isAdded = arguments[OldFile] == "/dev/null";
        const Machine& machine = (isAdded ? newer : older)->machine;
        console.out << fmt::format("{} the machine {}, with {} and {}.\n\n", isAdded ? "Added" : "Removed",
                                   quote(machine.name()), counted(machine.subtree().size() - 1, "state"),
                                   counted(machine.allTransitions().size(), "transition"));
    } else {
        const compare::Comparison comparison(std::move(older->machine), std::move(newer->machine));
        printChanges(comparison, compare::compareBehaviour(comparison, {std::chrono::seconds(1)}), console.out);
        // Git gives a driver one file at a time.
        if (!comparison.newer().usedFiles.empty())
            console.out << "For that, both versions used the other machines as they are in the folder now.\n";
        console.out << '\n';
    }
    return Fine;
}

} // namespace stateyard::cli
