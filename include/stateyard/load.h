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

} // namespace stateyard
