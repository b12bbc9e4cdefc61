// Reads a machine file in which Git has left the markers of a text merge.
#include "core/compare/merge.h"
#include "core/format/machine_file.h"
#include "core/project/git_conflict.h"
#include "core/project/line_merge.h"

#include <fmt/core.h>

namespace stateyard::compare {
namespace {

// In the order in which a conflict shows them.
enum Block : std::uint8_t { Ours, Base, Theirs, Outside };

struct Texts {
    std::array<std::string, 3> byBlock;
    bool hasBase = true;
};

// Git writes at least seven of one sign. No line of JSON begins with any of these.
char markerOf(std::string_view line) {
    constexpr std::size_t length = 7;
    const bool isMarker = line.size() >= length && std::string_view("<|=>").find(line[0]) != std::string_view::npos &&
                          line.find_first_not_of(line[0]) >= length;
    return isMarker ? line[0] : ' ';
}

// Each text has a blank line for each line that is not its own, so that an error names the line of the file.
Expected<Texts, json::ReadError> split(std::string_view text) {
    Texts texts;
    Block block = Outside;
    std::uint32_t number = 0;
    std::uint32_t start = 0;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        ++number;
        const char marker = markerOf(line);
        for (const Block own : {Ours, Base, Theirs})
            texts.byBlock[own].append(marker == ' ' && (block == own || block == Outside) ? line : "").append("\n");
        if (marker == ' ')
            continue;
        const auto next = static_cast<Block>(std::string_view("<|=>").find(marker));
        if (block == Ours && next == Theirs)
            texts.hasBase = false;
        else if (next != (block + 1) % 4)
            return json::ReadError{
                number,
                "this merge conflict marker is out of place; each conflict has <<<<<<<, then =======, then >>>>>>>"};
        block = next;
        start = block == Ours ? number : start;
    }
    if (block != Outside)
        return json::ReadError{start, "this is a merge conflict marker, but no line of >>>>>>> ends its conflict"};
    return texts;
}

bool isSameButForBlanks(std::string one, std::string other) {
    for (std::string* text : {&one, &other})
        std::erase_if(*text, [](char byte) { return byte == '\n' || byte == '\r'; });
    return one == other;
}

// Each side of the text is already half merged, so the whole versions are better.
std::optional<std::array<std::string, 3>> versionsInGit(const Texts& texts, const std::filesystem::path& file) {
    auto versions = project::versionsInConflict(file);
    const auto isAsGitLeftIt = [&](Block block, project::OnConflict onConflict) {
        return isSameButForBlanks(
            project::mergeLines((*versions)[0], (*versions)[1], (*versions)[2], onConflict).value_or(""),
            texts.byBlock[block]);
    };
    return versions && isAsGitLeftIt(Ours, project::OnConflict::TakeOurs) &&
                   isAsGitLeftIt(Theirs, project::OnConflict::TakeTheirs)
               ? versions
               : std::nullopt;
}

// Of the base, ours and theirs. Nothing unless all three can be read.
std::optional<Machine> mergeTexts(const std::array<std::string, 3>& texts) {
    std::vector<Machine> versions;
    for (const std::string& text : texts) {
        auto machine = versions.empty() && text.empty() ? Machine("") : format::readMachine(text);
        if (!machine)
            return std::nullopt;
        versions.push_back(versions.empty() ? std::move(*machine) : withoutConflicts(std::move(*machine)));
    }
    const Machine merged = merge(versions[0], versions[1], versions[2]).machine;
    return hasConflicts(merged)
               ? merged
               : ConflictList({merged,
                               merged,
                               {"Git's conflicts were only in the text. The result has the changes of both sides."}})
                     .marked();
}

} // namespace

bool hasConflictMarkers(std::string_view text) {
    return text.starts_with("<<<<<<<") || text.find("\n<<<<<<<") != std::string_view::npos;
}

Expected<Machine, json::ReadError> readWithConflictMarkers(std::string_view text, const std::filesystem::path& file) {
    const auto texts = split(text);
    if (!texts)
        return texts.error();
    auto versions = versionsInGit(*texts, file);
    if (!versions && texts->hasBase)
        versions = {texts->byBlock[Base], texts->byBlock[Ours], texts->byBlock[Theirs]};
    if (auto merged = versions ? mergeTexts(*versions) : std::nullopt)
        return std::move(*merged);
    Unsettled unsettled;
    for (const auto& [block, side] : {std::pair(Ours, &unsettled.ours), {Theirs, &unsettled.theirs}}) {
        auto machine = format::readMachine(texts->byBlock[block]);
        if (!machine)
            return json::ReadError{
                machine.error().line,
                fmt::format("the file has merge conflicts, and {} side of them is not a whole machine: {}",
                            block == Ours ? "our" : "their", machine.error().message)};
        *side = withoutConflicts(std::move(*machine));
    }
    return ConflictList(std::move(unsettled)).marked();
}

} // namespace stateyard::compare
