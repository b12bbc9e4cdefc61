#include "core/project/git_conflict.h"

#include "core/project/git_repository.h"

#include <git2.h>

namespace stateyard::project {

std::optional<std::array<std::string, 3>> versionsInConflict(const std::filesystem::path& file) {
    GitRepository repository;
    git_index* opened = nullptr;
    if (file.empty() || repository.open(file.parent_path(), {}) || git_repository_index(&opened, repository.get()) != 0)
        return std::nullopt;
    const GitObject<git_index> index(opened, git_index_free);
    std::array<const git_index_entry*, 3> entries{};
    if (git_index_conflict_get(entries.data(), &entries[1], &entries[2], opened, repository.pathInside(file).c_str()) !=
        0)
        return std::nullopt;
    std::array<std::string, 3> texts;
    for (std::size_t side = 0; side < texts.size(); ++side) {
        git_blob* found = nullptr;
        if (entries[side] != nullptr && git_blob_lookup(&found, repository.get(), &entries[side]->id) == 0)
            texts[side] = textOf(GitObject<git_blob>(found, git_blob_free));
    }
    return texts;
}

} // namespace stateyard::project
