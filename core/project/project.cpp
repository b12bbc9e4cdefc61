#include "core/project/project.h"

#include "core/simulate/scenario_suite.h"
#include "core/support/utf8.h"

namespace stateyard::project {

namespace fs = std::filesystem;

std::vector<std::string> machinesIn(const fs::path& folder) {
    // A folder that was chosen by mistake, such as the whole disk, must not hold up the editor.
    constexpr int mostEntries = 200'000;
    std::vector<std::string> paths;
    std::error_code error;
    int seen = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator() && ++seen < mostEntries; entry.increment(error)) {
        const std::string name = utf8Of(entry->path().filename());
        if (name.starts_with('.'))
            entry.disable_recursion_pending();
        else if (simulate::isMachineName(name) && isUtf8(utf8Of(entry->path())))
            paths.push_back(format::pathOfUsed("", utf8Of(entry->path().lexically_relative(folder))));
    }
    std::ranges::sort(paths);
    return paths;
}

std::vector<Member> readMembers(const std::vector<std::string>& paths, const format::FileReader& reader) {
    std::vector<Member> members;
    for (const std::string& path : paths) {
        auto contents = reader(path);
        Member& member = members.emplace_back(Member{path, contents ? json::ReadError() : contents.error()});
        if (contents)
            member.machine = contents->machine ? std::move(*contents->machine) : format::readMachine(contents->text);
        if (!member.machine)
            continue;
        format::readUsedFiles(*member.machine, path, reader);
        for (const auto& [written, file] : member.machine->usedFiles) {
            if (!file->path.empty() && std::ranges::count(member.uses, file->path) == 0)
                member.uses.push_back(file->path);
        }
    }
    for (Member& member : members) {
        for (const Member& other : members) {
            if (std::ranges::count(other.uses, member.path) > 0)
                member.usedBy.push_back(other.path);
        }
    }
    return members;
}

std::string relativePath(const std::string& user, const std::string& used) {
    const fs::path folder = pathFromUtf8(user).parent_path();
    return format::pathOfUsed("", folder.empty() ? used : utf8Of(pathFromUtf8(used).lexically_relative(folder)));
}

} // namespace stateyard::project
