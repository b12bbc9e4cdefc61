#include "core/project/git_revision.h"

#include "core/project/git_repository.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <git2.h>

namespace stateyard::project {
namespace {

class Revision {
public:
    Revision() = default;
    Revision(const Revision&) = delete;
    Revision& operator=(const Revision&) = delete;
    ~Revision() { git_object_free(tree_); }

    // Gives why it failed, if it did.
    std::optional<std::string> open(const std::filesystem::path& folder, const std::string& revision) {
        name_ = revision == "HEAD" ? "the last commit" : "the commit " + quote(revision);
        if (auto failure = repository_.open(folder, "the file"))
            return failure;
        if (git_revparse_single(&tree_, repository_.get(), (revision + "^{tree}").c_str()) != 0)
            return revision == "HEAD" ? "the Git repository has no commit yet"
                                      : "the Git repository has no commit, branch or tag " + quote(revision);
        folder_ = folder;
        return std::nullopt;
    }

    Expected<format::FileContents, json::ReadError> read(const std::string& path) const {
        git_object* object = nullptr;
        if (git_object_lookup_bypath(&object, tree_, repository_.pathInside(folder_ / pathFromUtf8(path)).c_str(),
                                     GIT_OBJECT_BLOB) != 0)
            return json::ReadError{0, name_ + " does not have this file"};
        return format::FileContents{textOf({reinterpret_cast<git_blob*>(object), git_blob_free})};
    }

private:
    GitRepository repository_;
    git_object* tree_ = nullptr;
    std::filesystem::path folder_;
    std::string name_;
};

} // namespace

Expected<format::FileReader, std::string> readerOfRevision(const std::filesystem::path& folder,
                                                           const std::string& revision) {
    const auto opened = std::make_shared<Revision>();
    if (auto failure = opened->open(folder, revision))
        return std::move(*failure);
    return format::FileReader([opened](const std::string& path) { return opened->read(path); });
}

} // namespace stateyard::project
