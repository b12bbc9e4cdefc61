// Merges three files, and sets Git up to do that.
#include "app/cli/compare_commands.h"
#include "app/cli/output_file.h"
#include "core/compare/merge.h"
#include "core/files/atomic_write.h"
#include "core/files/line_ends.h"
#include "core/format/used_files.h"
#include "core/project/git_drivers.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <boost/dll/runtime_symbol_info.hpp>
#include <fmt/core.h>

namespace stateyard::cli {
namespace {

struct Input {
    std::string bytes;
    Machine machine;
    std::string canonical{};
};

// For a file that both sides added, Git gives an empty base.
Expected<Input, json::ReadError> readInput(const std::string& file, const std::filesystem::path& path, bool isBase) {
    if (std::error_code ignored; isBase && (file == "/dev/null" || std::filesystem::is_empty(file, ignored)))
        return Input{{}, Machine("")};
    auto bytes = format::readTextFile(file);
    auto machine = bytes ? format::readMachine(*bytes) : bytes.error();
    if (!machine)
        return machine.error();
    format::readUsedFiles(*machine, utf8Of(path.filename()), format::readerOfFolder(path.parent_path()));
    std::string canonical = format::writeMachine(*machine);
    return Input{std::move(*bytes), std::move(*machine), std::move(canonical)};
}

// Where only one side has changed, the result is that side as it was written.
const Input* onlyChanged(const std::vector<Input>& inputs) {
    const auto& [base, ours, theirs] = std::tie(inputs[0], inputs[1], inputs[2]);
    for (const auto text : {&Input::bytes, &Input::canonical}) {
        if (theirs.*text == base.*text || theirs.*text == ours.*text)
            return &ours;
        if (ours.*text == base.*text)
            return &theirs;
    }
    return nullptr;
}

std::optional<std::string> write(const MergeOptions& options, const std::string& bytes, const Machine& machine,
                                 std::ostream& out) {
    if (options.output == "-") {
        out << bytes;
        return std::nullopt;
    }
    const bool isAnInput = std::ranges::any_of(options.inputs, [&](const std::string& input) {
        std::error_code missing;
        return std::filesystem::equivalent(input, options.output, missing);
    });
    return writeOutputFile(options.output, bytes, {{machine}, {}}, options.force || isAnInput);
}

// Git leaves the output in the working tree even if the merge fails. As only our side, it would look finished.
void keepBothSidesForGit(const MergeOptions& options) {
    const auto ours = format::readTextFile(options.inputs[1]);
    const auto theirs = format::readTextFile(options.inputs[2]);
    if (options.path && options.output == options.inputs[1] && ours && theirs)
        std::ignore =
            files::replaceFileAtomically(options.output, fmt::format("<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n",
                                                                     trimmed(*ours), trimmed(*theirs)));
}

} // namespace

ExitStatus mergeCommand(const MergeOptions& options, const Console& console) {
    constexpr std::array<std::string_view, 3> sideNames{"the base", "ours", "theirs"};
    const auto refuse = [&console](const std::string& file, const json::ReadError& error) {
        console.errors << format::describe(file, error) << '\n';
        return BadInput;
    };
    const auto nameOf = [&](std::size_t side) {
        return options.path ? fmt::format("{} ({})", *options.path, sideNames[side]) : options.inputs[side];
    };
    const auto refuseSide = [&](std::size_t side, const json::ReadError& error) {
        keepBothSidesForGit(options);
        return refuse(nameOf(side), error);
    };
    std::vector<Input> inputs;
    for (const std::string& file : options.inputs) {
        auto input = readInput(file, options.path.value_or(options.inputs[1]), inputs.empty());
        if (!input)
            return refuseSide(inputs.size(), input.error());
        inputs.push_back(std::move(*input));
    }
    const Input* alone = onlyChanged(inputs);
    for (const std::size_t side : {1, 2}) {
        if (alone == nullptr && compare::hasConflicts(inputs[side].machine))
            return refuseSide(side,
                              {0, "this machine still has the conflicts of an earlier merge; settle those first"});
    }
    const compare::Merged merged = alone != nullptr
                                       ? compare::Merged{alone->machine, {}}
                                       : compare::merge(inputs[0].machine, inputs[1].machine, inputs[2].machine);
    const std::string bytes =
        alone != nullptr ? alone->bytes : files::withLineEndsOf(inputs[1].bytes, format::writeMachine(merged.machine));
    if (const auto failure = write(options, bytes, merged.machine, console.out))
        return refuse(options.output, {0, *failure});
    const std::string result = options.path.value_or(options.output);
    for (const std::string& conflict : merged.conflicts)
        console.errors << result << ": conflict: " << conflict << '\n';
    if (merged.conflicts.empty())
        return Fine;
    console.errors << fmt::format("To settle {}, open {} in the editor.\n",
                                  merged.conflicts.size() == 1 ? "it" : "them", result);
    return Failed;
}

ExitStatus gitSetupCommand(const std::string& folder, const Console& console) {
    const auto attributes = project::installGitDrivers(folder, boost::dll::program_location());
    if (!attributes) {
        console.errors << format::describe(folder, {0, attributes.error()}) << '\n';
        return BadInput;
    }
    console.out << "Git now compares and merges the machines of this clone with Stateyard.\nCommit "
                << utf8Of(*attributes) << ", and run this command once in every other clone.\n";
    return Fine;
}

} // namespace stateyard::cli
