// Checks and converts UTF-8 text, and gives the UTF-8 text of a path on every platform.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stateyard::inline support {

struct Utf8Character {
    char32_t code = 0;
    std::string_view bytes;
    bool isValid = false;
};

// Takes one character, or one invalid sequence, off the front of text that is not empty.
Utf8Character takeUtf8(std::string_view& text);
bool isUtf8(std::string_view text);

std::string utf8Of(const std::filesystem::path& path);
// With / between the folders, on Windows too.
std::string genericUtf8Of(const std::filesystem::path& path);
// On Windows, the text must be valid.
std::filesystem::path pathFromUtf8(std::string_view text);

} // namespace stateyard::inline support
