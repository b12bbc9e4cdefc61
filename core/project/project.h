// The machines of one folder, taken together: who uses what, and what a rename in one means for the others.
#pragma once

#include "core/edit/edit.h"
#include "core/format/used_files.h"

namespace stateyard::project {

struct Member {
    std::string path; // from the project's folder
    Expected<Machine, json::ReadError> machine;
    std::vector<std::string> uses{}; // the paths of the files that it names itself
    std::vector<std::string> usedBy{};
};

// Hidden folders are passed over.
std::vector<std::string> machinesIn(const std::filesystem::path& folder);
// The reader's paths are from the project's folder.
std::vector<Member> readMembers(const std::vector<std::string>& paths, const format::FileReader& reader);

// One file as it is to become.
struct FileChange {
    std::string path;
    std::optional<edit::Edit> edit{};   // of a machine, as the reader gave it
    std::string text{};                 // of a scenario
    std::vector<std::string> summary{}; // "North.pulled → North.tripped"
};

// For the names that have changed in the machine at `path` between those two versions, which share their handles.
std::vector<FileChange> changesForRenames(const std::vector<std::string>& paths, const format::FileReader& reader,
                                          const std::filesystem::path& folder, const std::string& path,
                                          const Machine& before, const Machine& after);
// For a machine file that moves. Its own uses are among them, under its old path.
std::vector<FileChange> changesForMove(const std::vector<Member>& members, const std::string& from,
                                       const std::string& to);

// What a file at `user` must write to use the one at `used`. Both are from one folder.
std::string relativePath(const std::string& user, const std::string& used);

} // namespace stateyard::project
