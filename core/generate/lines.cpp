#include "core/generate/lines.h"

#include "core/support/text.h"
#include "runtime/vm/unicode.h"

namespace stateyard::generate {
namespace {

constexpr std::string_view oneIndent = "    ";

// Controls, what C# takes for the end of a line, and marks of direction, of which compilers warn.
bool isUnfitToShow(char32_t character) {
    const auto isAmong = [character](char32_t first, char32_t last) { return first <= character && character <= last; };
    return character < 0x20 || isAmong(0x7F, 0x9F) || character == 0x61C || isAmong(0x200E, 0x200F) ||
           isAmong(0x2028, 0x202E) || isAmong(0x2066, 0x2069) || character == 0xFEFF ||
           character == vm::replacementCharacter;
}

// One line, which no compiler reads as anything but a comment.
std::string commentOf(std::string_view text) {
    std::string comment =
        "// " + escaped(text, isUnfitToShow, [](char32_t, std::string_view) { return std::string(" "); });
    comment.erase(comment.find_last_not_of(' ') + 1);
    // A backslash, or the trigraph for one, would take in the next line.
    return comment.ends_with('\\') || comment.ends_with("?\?/") ? comment + " ." : comment;
}

} // namespace

void Lines::add(const Lines& more) {
    lines_.insert(lines_.end(), more.lines_.begin(), more.lines_.end());
}

void Lines::addIndented(const Lines& more) {
    for (const std::string& line : more.lines_)
        lines_.push_back(line.empty() ? line : std::string(oneIndent) + line);
}

void Lines::note(std::string_view text) {
    for (text = trimmed(text); !text.empty();) {
        const std::string_view line = text.substr(0, text.find('\n'));
        add("{}", commentOf(line));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
}

void Lines::block(std::string_view head, const Lines& body, std::string_view end) {
    add("{} {{", head);
    addIndented(body);
    add("{}", end);
}

void Lines::member(std::string_view head, const Lines& body) {
    constexpr std::size_t widestLine = 110;
    if (body.empty())
        add("{} {{}}", head);
    else if (body.size() == 1 && !body.front().starts_with("//") && head.size() + body.front().size() <= widestLine)
        add("{} {{ {} }}", head, body.front());
    else
        block(head, body);
}

std::string Lines::text() const {
    return lines_.empty() ? "" : joined(lines_, "\n") + '\n';
}

std::string escaped(std::string_view text, bool (*needsIt)(char32_t character), Escape escape) {
    std::string result;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = vm::takeCharacter(text);
        const std::string_view bytes = before.substr(0, before.size() - text.size());
        result += needsIt(character) ? escape(character, bytes) : bytes;
    }
    return result;
}

std::string quoted(std::string_view text, Escape escape) {
    constexpr std::string_view common = "\"\\\n\t\r";
    std::string literal;
    for (const char one : text) {
        if (const std::size_t found = common.find(one); found != std::string_view::npos)
            literal.append(1, '\\').append(1, "\"\\ntr"[found]);
        else // no trigraphs
            literal += one == '?' && literal.ends_with('?') ? escape('?', "?") : std::string(1, one);
    }
    return '"' + escaped(literal, isUnfitToShow, escape) + '"';
}

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
    std::string whole;
    for (const std::string& part : parts)
        whole.append(&part == parts.data() ? "" : between) += part;
    return whole;
}

} // namespace stateyard::generate
