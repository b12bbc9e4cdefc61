#include "core/project/git_revision.h"

#include "core/support/text.h"
#include "core/support/utf8.h"

#include <git2.h>

namespace stateyard::project {
namespace {

class Revision {
public:
    Revision() { git_libgit2_init(); }
    Revision(const Revision&) = delete;
    Revision& operator=(const Revision&) = delete;
    ~Revision() {
        git_object_free(tree_);
        git_repository_free(repository_);
        git_libgit2_shutdown();
    }

    // Gives why it failed, if it did.
    std::optional<std::string> open(const std::filesystem::path& folder, const std::string& revision) {
        name_ = revision == "HEAD" ? "the last commit" : "the commit " + quote(revision);
        std::error_code ignored;
        const std::filesystem::path whole = std::filesystem::weakly_canonical(folder / ".", ignored);
        const int status = git_repository_open_ext(&repository_, utf8Of(whole).c_str(), 0, nullptr);
        if (status == GIT_ENOTFOUND || (status == 0 && git_repository_workdir(repository_) == nullptr))
            return "the file is not in a Git repository";
        if (status != 0)
            return std::string("the Git repository could not be opened: ") + git_error_last()->message;
        if (git_revparse_single(&tree_, repository_, (revision + "^{tree}").c_str()) != 0)
            return revision == "HEAD" ? "the Git repository has no commit yet"
                                      : "the Git repository has no commit, branch or tag " + quote(revision);
        folder_ = whole;
        return std::nullopt;
    }

    Expected<format::FileContents, json::ReadError> read(const std::string& path) const {
        // This follows symbolic links, of which a commit has only the text.
        std::error_code ignored;
        const std::u8string inside =
            std::filesystem::relative(folder_ / pathFromUtf8(path), pathFromUtf8(git_repository_workdir(repository_)),
                                      ignored)
                .generic_u8string();
        git_object* object = nullptr;
        if (git_object_lookup_bypath(&object, tree_, reinterpret_cast<const char*>(inside.c_str()), GIT_OBJECT_BLOB) !=
            0)
            return json::ReadError{0, name_ + " does not have this file"};
        const std::unique_ptr<git_blob, void (*)(git_blob*)> blob(reinterpret_cast<git_blob*>(object), git_blob_free);
        return format::FileContents{
            std::string(static_cast<const char*>(git_blob_rawcontent(blob.get())), git_blob_rawsize(blob.get()))};
    }

private:
    git_repository* repository_ = nullptr;
    git_object* tree_ = nullptr;
    std::filesystem::path folder_;
    std::string name_;
};

} // namespace

Expected<format::FileReader, std::string> readerOfRevision(const std::filesystem::path& folder,
                                                           const std::string& revision) {
    const auto opened = std::make_shared<Revision>();
    if (auto failure = opened->open(folder.empty() ? "." : folder, revision))
        return std::move(*failure);
    return format::FileReader([opened](const std::string& path) { return opened->read(path); });
}

} // namespace stateyard::project
