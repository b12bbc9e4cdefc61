// From a machine file to the program that runs it.
#pragma once

#include "stateyard/instance.h"

#include <filesystem>

namespace stateyard {

struct Loaded {
    std::shared_ptr<const Program> program; // null if the machine cannot run
    std::vector<std::string> messages;      // errors, then warnings, each naming its place

    explicit operator bool() const { return program != nullptr; }
};

// `name` stands for the text in messages.
Loaded load(std::string_view json, std::string_view name = "machine");
Loaded loadFile(const std::filesystem::path& path);

// Gives the host a new version of its machine, while none of its instances is being stepped. Instances made from then
// on run that, and the others once they `catchUp`. One with errors, or with a function that the host lacks, is refused.
Loaded reload(Host& host, std::string_view json, std::string_view name = "machine");
Loaded reloadFile(Host& host, const std::filesystem::path& path);

} // namespace stateyard
