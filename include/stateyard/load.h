// From a machine file to the program that runs it.
#pragma once

#include "stateyard/instance.h"

#include <filesystem>

namespace stateyard {

struct Loaded {
    std::shared_ptr<const Program> program; // null if the machine cannot run
    std::vector<std::string> messages;      // errors, then warnings, each naming its place
    // Those that it uses, at any depth, each from the folder of its own file. A game that watches for edits watches
    // these too.
    std::vector<std::string> usedFiles{};

    explicit operator bool() const { return program != nullptr; }
};

// Gives the text of a machine file that another uses, or nothing if there is none. It is for files that are in a pack.
// The path has '/' between its parts, and begins with the folder in `name`.
using Resolver = std::function<std::optional<std::string>(const std::string& path)>;

// `name` stands for the text in messages. Without a resolver the machine can use no other.
Loaded load(std::string_view json, std::string_view name = "machine", const Resolver& resolver = {});
Loaded loadFile(const std::filesystem::path& path);

// Gives the host a new version of its machine, while none of its instances is being stepped. Instances made from then
// on run that, and the others once they `catchUp`. One with errors, or with a function that the host lacks, is refused.
Loaded reload(Host& host, std::string_view json, std::string_view name = "machine", const Resolver& resolver = {});
Loaded reloadFile(Host& host, const std::filesystem::path& path);

} // namespace stateyard
