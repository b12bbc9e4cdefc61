#include "tests/support/git_repository.h"

#include <git2.h>

#include <memory>
#include <stdexcept>

namespace stateyard::test {
namespace {

void requireOfGit(int result) {
    if (result < 0)
        throw std::runtime_error(git_error_last()->message);
}

template <typename Object, typename... Parameters, typename... Arguments>
auto madeByGit(void (*release)(Object*), int (*make)(Object**, Parameters...), Arguments... arguments) {
    Object* object = nullptr;
    requireOfGit(make(&object, arguments...));
    return std::unique_ptr<Object, void (*)(Object*)>(object, release);
}

} // namespace

void commitAll(const std::string& folder, const char* tag) {
    [[maybe_unused]] static const int ready = git_libgit2_init();
    git_repository_init_options options{};
    git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION);
    options.initial_head = "main";
    const auto repository = madeByGit(git_repository_free, git_repository_init_ext, folder.c_str(), &options);
    const auto index = madeByGit(git_index_free, git_repository_index, repository.get());
    git_oid id;
    requireOfGit(git_index_add_all(index.get(), nullptr, 0, nullptr, nullptr));
    requireOfGit(git_index_write(index.get()));
    requireOfGit(git_index_write_tree(&id, index.get()));
    const auto tree = madeByGit(git_tree_free, git_tree_lookup, repository.get(), &id);
    const auto author = madeByGit(git_signature_free, git_signature_now, "Test", "test@localhost");
    decltype(madeByGit(git_commit_free, git_commit_lookup, repository.get(), &id)) parent(nullptr, git_commit_free);
    if (git_reference_name_to_id(&id, repository.get(), "HEAD") == 0)
        parent = madeByGit(git_commit_free, git_commit_lookup, repository.get(), &id);
    requireOfGit(git_commit_create_v(&id, repository.get(), "HEAD", author.get(), author.get(), nullptr, "Test\n",
                                     tree.get(), parent ? 1 : 0, parent.get()));
    if (tag != nullptr)
        madeByGit(git_reference_free, git_reference_create, repository.get(), (std::string("refs/tags/") + tag).c_str(),
                  &id, 0, nullptr);
}

} // namespace stateyard::test
