#include "core/project/line_merge.h"

#include <git2.h>

#include <array>

namespace stateyard::project {

std::optional<std::string> mergeLines(const std::string& base, const std::string& ours, const std::string& theirs,
                                      OnConflict onConflict) {
    // Else a line that is added at the end would change the line before it.
    const std::array texts{base + '\n', ours + '\n', theirs + '\n'};
    std::array<git_merge_file_input, 3> inputs{};
    for (std::size_t side = 0; side < texts.size(); ++side)
        inputs[side] = {GIT_MERGE_FILE_INPUT_VERSION, texts[side].data(), texts[side].size(), nullptr, 0};
    constexpr std::array favours{GIT_MERGE_FILE_FAVOR_NORMAL, GIT_MERGE_FILE_FAVOR_OURS, GIT_MERGE_FILE_FAVOR_THEIRS};
    git_merge_file_options options{};
    options.version = GIT_MERGE_FILE_OPTIONS_VERSION;
    options.favor = favours[static_cast<std::size_t>(onConflict)];
    git_libgit2_init();
    git_merge_file_result result{};
    std::optional<std::string> merged;
    if (git_merge_file(&result, inputs.data(), &inputs[1], &inputs[2], &options) == 0 && result.automergeable != 0)
        merged.emplace(result.ptr, result.len > 0 ? result.len - 1 : 0);
    git_merge_file_result_free(&result);
    git_libgit2_shutdown();
    return merged;
}

} // namespace stateyard::project
