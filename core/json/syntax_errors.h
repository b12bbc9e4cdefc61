// Explains common mistakes in text files, where a parser could only report a syntax error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stateyard::json {

// What git or a word processor has left at the start of the text.
std::optional<std::string> explainStrayMark(std::string_view text);

// Why this is not the file that was saved: git or a crash has left something else in its place.
std::optional<std::string> explainDamagedFile(std::string_view bytes);

// `at` is the last byte that nlohmann/json read. Where no common mistake fits, its own words serve.
std::string explainJsonError(std::string_view text, std::size_t at, std::string_view libraryMessage);

} // namespace stateyard::json
