// A Git repository that libgit2 has open.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

struct git_blob;
struct git_repository;

namespace stateyard::project {

template <typename Object>
using GitObject = std::unique_ptr<Object, void (*)(Object*)>;

std::string textOf(const GitObject<git_blob>& blob);

class GitRepository {
public:
    GitRepository();
    GitRepository(const GitRepository&) = delete;
    GitRepository& operator=(const GitRepository&) = delete;
    ~GitRepository();

    // The one that holds the folder. If that fails it gives why, and calls the folder `what`.
    std::optional<std::string> open(const std::filesystem::path& folder, const std::string& what);
    git_repository* get() const { return repository_; }
    std::filesystem::path workingFolder() const;
    // As Git writes it. This follows symbolic links, of which a commit has only the text.
    std::string pathInside(const std::filesystem::path& file) const;

private:
    git_repository* repository_ = nullptr;
};

} // namespace stateyard::project
