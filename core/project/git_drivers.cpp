#include "core/project/git_drivers.h"

#include "core/files/atomic_write.h"
#include "core/files/line_ends.h"
#include "core/format/machine_file.h"
#include "core/project/git_repository.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <git2.h>

namespace stateyard::project {
namespace {

constexpr std::string_view attributes = "*.machine.json diff=stateyard merge=stateyard";

// Git gives its commands to a Unix shell, on Windows too.
std::string quotedForShell(const std::filesystem::path& program) {
    return "'" + replaceAll(genericUtf8Of(program), "'", R"('\'')") + "'";
}

bool writeSettings(git_repository* repository, const std::string& program) {
    git_config* opened = nullptr;
    if (git_repository_config(&opened, repository) != 0)
        return false;
    const GitObject<git_config> config(opened, git_config_free);
    const auto set = [&](const char* name, const std::string& value) {
        return git_config_set_string(config.get(), name, value.c_str()) == 0;
    };
    return set("merge.stateyard.name", "Stateyard machines") &&
           set("merge.stateyard.driver", replaceAll(program, "%", "%%") + " merge %O %A %B -o %A --path=%P") &&
           set("diff.stateyard.command", program + " git-diff --");
}

} // namespace

Expected<std::filesystem::path, std::string> installGitDrivers(const std::filesystem::path& folder,
                                                               const std::filesystem::path& program) {
    GitRepository repository;
    if (auto failure = repository.open(folder, "the folder"))
        return std::move(*failure);
    const std::filesystem::path file = repository.workingFolder() / ".gitattributes";
    std::error_code ignored;
    auto text = std::filesystem::exists(file, ignored) && !std::filesystem::is_empty(file, ignored)
                    ? format::readTextFile(file)
                    : std::string();
    if (!text)
        return ".gitattributes: " + text.error().message;
    if (!writeSettings(repository.get(), quotedForShell(program)))
        return std::string("Git's settings could not be written: ") + git_error_last()->message;
    if (("\n" + *text).find("\n" + std::string(attributes)) != std::string::npos)
        return file;
    const char* lastLineEnd = text->empty() || text->ends_with('\n') ? "" : "\n";
    text->append(files::withLineEndsOf(*text, lastLineEnd + std::string(attributes) + "\n"));
    if (const std::error_code error = files::replaceFileAtomically(file, *text))
        return ".gitattributes could not be written: " + error.message();
    return file;
}

} // namespace stateyard::project
