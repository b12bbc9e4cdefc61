// Names the slips that people make in text files, where a parser could only say that it is lost.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stateyard {

// What git or a word processor has left at the start of the text.
std::optional<std::string> explainStrayMark(std::string_view text);

// Why this is not the file that was saved: git or a crash has left something else in its place.
std::optional<std::string> explainDamagedFile(std::string_view bytes);

// `at` is the last byte that nlohmann/json read. Where no slip is known, its own words serve.
std::string explainJsonError(std::string_view text, std::size_t at, std::string_view libraryMessage);

} // namespace stateyard
