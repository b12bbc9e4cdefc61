#include "core/project/git_repository.h"

#include "core/support/utf8.h"

#include <git2.h>

namespace stateyard::project {

GitRepository::GitRepository() {
    git_libgit2_init();
}

GitRepository::~GitRepository() {
    git_repository_free(repository_);
    git_libgit2_shutdown();
}

std::optional<std::string> GitRepository::open(const std::filesystem::path& folder, const std::string& what) {
    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::weakly_canonical(folder.empty() ? "." : folder, ignored);
    const int status = git_repository_open_ext(&repository_, utf8Of(whole).c_str(), 0, nullptr);
    if (status == GIT_ENOTFOUND || (status == 0 && git_repository_workdir(repository_) == nullptr))
        return what + " is not in a Git repository";
    if (status != 0)
        return std::string("the Git repository could not be opened: ") + git_error_last()->message;
    return std::nullopt;
}

std::filesystem::path GitRepository::workingFolder() const {
    return pathFromUtf8(git_repository_workdir(repository_));
}

std::string GitRepository::pathInside(const std::filesystem::path& file) const {
    std::error_code ignored;
    return genericUtf8Of(std::filesystem::relative(std::filesystem::absolute(file, ignored), workingFolder(), ignored));
}

std::string textOf(const GitObject<git_blob>& blob) {
    return {static_cast<const char*>(git_blob_rawcontent(blob.get())), git_blob_rawsize(blob.get())};
}

} // namespace stateyard::project
