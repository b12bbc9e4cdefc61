#include "core/project/git_history.h"

#include "core/project/git_repository.h"

#include <git2.h>

namespace stateyard::project {
namespace {

constexpr int mostCommitsRead = 3000;

// Empty if there is no such commit, or it lacks the file.
std::string blobOf(git_repository* repository, const std::string& revision, const std::string& path) {
    git_object* found = nullptr;
    if (git_revparse_single(&found, repository, (revision + ":" + path).c_str()) != 0)
        return {};
    const GitObject<git_object> blob(found, git_object_free);
    return git_oid_tostr_s(git_object_id(blob.get()));
}

} // namespace

Expected<std::vector<Commit>, std::string> commitsThatChanged(const std::filesystem::path& file) {
    GitRepository repository;
    if (auto failure = repository.open(file.parent_path(), "the file"))
        return std::move(*failure);
    const std::string path = repository.pathInside(file);
    git_revwalk* made = nullptr;
    const bool hasWalk = git_revwalk_new(&made, repository.get()) == 0;
    const GitObject<git_revwalk> walk(made, git_revwalk_free);
    if (!hasWalk || git_revwalk_push_head(walk.get()) != 0)
        return std::string("the Git repository has no commit yet");
    std::vector<Commit> commits;
    git_oid next{};
    for (int read = 0; read < mostCommitsRead && git_revwalk_next(&next, walk.get()) == 0; ++read) {
        const std::string id = git_oid_tostr_s(&next);
        const std::string blob = blobOf(repository.get(), id, path);
        git_commit* found = nullptr;
        if (blob.empty() || blob == blobOf(repository.get(), id + "^", path) ||
            git_commit_lookup(&found, repository.get(), &next) != 0)
            continue;
        const GitObject<git_commit> commit(found, git_commit_free);
        commits.push_back({id, git_commit_summary(found), git_commit_author(found)->name, git_commit_time(found)});
    }
    return commits;
}

} // namespace stateyard::project
