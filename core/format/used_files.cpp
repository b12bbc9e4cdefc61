#include "core/format/used_files.h"

#include "core/support/text.h"
#include "core/support/utf8.h"

#ifdef _WIN32
#include <io.h>
#endif

namespace stateyard::format {
namespace {

std::optional<std::string> whyNotOpen(const std::string& written) {
    if (trimmed(written).empty())
        return R"("use" must name a machine file, such as "combat.machine.json")";
    if (written.starts_with('/') || written.starts_with('\\') || written.starts_with("~/") ||
        written.find(':') != std::string::npos)
        return quote(written) + " is not a relative path; write the way to it from this file's folder, such as "
                                "'../parts/door.machine.json'";
    if (!lowerCased(written).ends_with(".machine.json") || written.find('\0') != std::string::npos)
        return quote(written) + " is not a machine file; only a file whose name ends in .machine.json can be used";
    return std::nullopt;
}

// Windows also finds a file by a name with other capitals.
std::filesystem::path storedNameOf(const std::filesystem::path& file) {
#ifdef _WIN32
    _wfinddata_t found{};
    if (const std::intptr_t search = _wfindfirst(file.c_str(), &found); search != -1) {
        _findclose(search);
        return found.name;
    }
#endif
    return file.filename();
}

class UsedFileLoader {
public:
    explicit UsedFileLoader(const FileReader& reader) : reader_(reader) {}

    void fill(Machine& machine, const std::string& path) {
        open_.push_back(path);
        machine.usedFiles.clear();
        for (const StateHandle state : machine.subtree()) {
            if (const auto& use = machine[state].use; use && !machine.usedFiles.contains(use->file))
                machine.usedFiles[use->file] = load(use->file);
        }
        open_.pop_back();
    }

private:
    std::shared_ptr<const UsedFile> load(const std::string& written) {
        if (const auto refusal = whyNotOpen(written))
            return std::make_shared<UsedFile>(UsedFile{.path = {}, .error = *refusal});
        const std::string path = pathOfUsed(open_.back(), written);
        if (const auto first = std::ranges::find(open_, path); first != open_.end())
            return std::make_shared<UsedFile>(UsedFile{.path = path,
                                                       .error = "a machine cannot use itself, but " +
                                                                join(std::span(first, open_.end()), " uses ") +
                                                                " uses " + path});
        if (std::ssize(open_) > maxStateDepth)
            return std::make_shared<UsedFile>(
                UsedFile{.path = path, .error = "nested too deeply: a machine can have 100 levels of uses"});
        auto& known = loaded_[path];
        if (!known)
            known = std::make_shared<UsedFile>(read(path));
        return known;
    }

    UsedFile read(const std::string& path) {
        auto contents =
            bytesRead_ <= maxFileBytes ? reader_(path) : json::ReadError{0, "the used files come to more than 64 MB"};
        if (!contents)
            return {.path = path, .error = quote(path) + " cannot be used: " + contents.error().message};
        bytesRead_ += contents->text.size();
        auto machine = contents->machine ? std::move(*contents->machine) : readMachine(contents->text);
        if (!machine)
            return {path, std::move(contents->text), nullptr, machine.error().message,
                    std::max(machine.error().line, 1U)};
        fill(*machine, path);
        return {path, std::move(contents->text), std::make_shared<const Machine>(std::move(*machine))};
    }

    const FileReader& reader_;
    std::vector<std::string> open_; // the chain of uses that leads to the file in hand
    std::map<std::string, std::shared_ptr<const UsedFile>> loaded_;
    std::size_t bytesRead_ = 0;
};

} // namespace

std::string pathOfUsed(std::string_view user, std::string_view used) {
    const std::filesystem::path whole =
        pathFromUtf8(user).parent_path() / pathFromUtf8(replaceAll(std::string(used), "\\", "/"));
    return genericUtf8Of(whole.lexically_normal());
}

std::optional<json::ReadError> checkCapitals(std::filesystem::path folder, const std::string& path) {
    const std::filesystem::path way = pathFromUtf8(path).lexically_normal();
    for (const std::filesystem::path& name : way.has_root_path() ? std::filesystem::path() : way) {
        folder /= name;
        if (const std::filesystem::path stored = name == ".." ? name : storedNameOf(folder); stored != name)
            return json::ReadError{0, "on disk the name is " + quote(utf8Of(stored)) + ", not " + quote(utf8Of(name)) +
                                          "; write it in the same way, or other systems will not find it"};
    }
    return std::nullopt;
}

FileReader readerOfFolder(const std::filesystem::path& folder) {
    return [folder](const std::string& path) -> Expected<FileContents, json::ReadError> {
        const std::filesystem::path file = folder / pathFromUtf8(path);
        if (auto error = checkCapitals(folder, path))
            return std::move(*error);
        // A pipe or a device might never end.
        if (std::error_code ignored; std::filesystem::is_other(file, ignored))
            return json::ReadError{0, "it is not an ordinary file"};
        auto text = readTextFile(file);
        if (!text)
            return text.error();
        return FileContents{std::move(*text)};
    };
}

void readUsedFiles(Machine& machine, std::string_view fileName, const FileReader& reader) {
    UsedFileLoader(reader).fill(machine, std::string(fileName));
}

} // namespace stateyard::format
