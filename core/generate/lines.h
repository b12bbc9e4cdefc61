// Indented lines of code.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace stateyard::generate {

class Lines {
public:
    template <typename... Arguments>
    void add(fmt::format_string<Arguments...> form, Arguments&&... arguments) {
        lines_.push_back(fmt::format(form, std::forward<Arguments>(arguments)...));
    }
    void add(const Lines& more);
    void addIndented(const Lines& more);
    // Each line of a designer's note.
    void note(std::string_view text);

    void block(std::string_view head, const Lines& body, std::string_view end = "}");
    // On one line if it fits.
    void member(std::string_view head, const Lines& body);
    void replaceFirst(std::string line) { lines_.front() = std::move(line); }
    void blank() { lines_.emplace_back(); }

    bool empty() const { return lines_.empty(); }
    std::size_t size() const { return lines_.size(); }
    const std::string& front() const { return lines_.front(); }
    std::string text() const;

private:
    std::vector<std::string> lines_;
};

template <typename... Arguments>
Lines lineOf(fmt::format_string<Arguments...> form, Arguments&&... arguments) {
    Lines lines;
    lines.add(form, std::forward<Arguments>(arguments)...);
    return lines;
}

using Escape = std::string (*)(char32_t character, std::string_view bytes);

// The text with `escape` for each character that `needsIt` picks.
std::string escaped(std::string_view text, bool (*needsIt)(char32_t character), Escape escape);
// The text in quotes, with JSON's common escapes, and `escape` for any other character that cannot be shown.
std::string quoted(std::string_view text, Escape escape);

std::string joined(const std::vector<std::string>& parts, std::string_view between = ", ");

} // namespace stateyard::generate
