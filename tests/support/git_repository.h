// Makes real commits, with the git program.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace stateyard::test {

// Gives whether it succeeded. It reads no settings but those of the repository.
inline bool runGit(const std::string& folder, const std::string& arguments) {
    const std::string git = "GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_EDITOR=true git -C \"" + folder +
                            "\" -c user.name=Test -c user.email=test@localhost -c init.defaultBranch=main ";
    // NOLINTNEXTLINE(bugprone-command-processor)
    return std::system((git + arguments).c_str()) == 0;
}

// It makes the folder a repository if it is none.
inline void commitAll(const std::string& folder) {
    if (!runGit(folder, "init --quiet") || !runGit(folder, "add --all") || !runGit(folder, "commit --quiet -m Test"))
        throw std::runtime_error("git failed in " + folder);
}

} // namespace stateyard::test
