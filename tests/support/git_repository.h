// Makes real commits, with the git program.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace stateyard::test {

// It makes the folder a repository if it is none.
inline void commitAll(const std::string& folder) {
    const std::string git =
        "git -C \"" + folder + "\" -c user.name=Test -c user.email=test@localhost -c commit.gpgsign=false ";
    // NOLINTNEXTLINE(bugprone-command-processor)
    if (std::system((git + "init --quiet && " + git + "add --all && " + git + "commit --quiet -m Test").c_str()) != 0)
        throw std::runtime_error("git failed in " + folder);
}

} // namespace stateyard::test
