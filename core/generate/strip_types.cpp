#include "core/generate/strip_types.h"

#include "core/generate/identifiers.h"
#include "core/support/text.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace stateyard::generate {
namespace {

std::vector<std::string_view> linesIn(std::string_view code) {
    std::vector<std::string_view> lines;
    for (; !code.empty(); code.remove_prefix(lines.back().size()))
        lines.push_back(code.substr(0, std::min(code.find('\n'), code.size() - 1) + 1));
    return lines;
}

bool isCommentLine(std::string_view line) {
    return trimmed(line).starts_with("//") || trimmed(line).starts_with("/*");
}

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [text](std::string_view start) { return text.starts_with(start); });
}

std::string withoutModifiers(std::string_view line) {
    std::string kept(line.find_first_not_of(' '), ' ');
    line.remove_prefix(kept.size());
    while (startsWithAny(line, {"private ", "protected ", "static ", "readonly ", "abstract "})) {
        kept += line.starts_with("static ") ? "static " : "";
        line.remove_prefix(line.find(' ') + 1);
    }
    return kept.append(line);
}

// Drops the lines that only declare types, with their comments, and the modifiers of members.
std::string withoutTypeLines(std::string_view code) {
    std::string kept;
    std::string comments;
    std::string_view skipsUntil;
    for (const std::string_view line : linesIn(code)) {
        if (skipsUntil.empty() && startsWithAny(line, {"interface ", "export interface "}))
            skipsUntil = "}";
        else if (skipsUntil.empty() && startsWithAny(line, {"type ", "export type ", "    abstract "}))
            skipsUntil = ";";
        if (!skipsUntil.empty()) {
            comments.clear();
            if (skipsUntil == "}" ? line == "}\n" : line.ends_with(";\n"))
                skipsUntil = {};
        } else if (isCommentLine(line)) {
            comments += line.starts_with("/// ") ? "" : line;
        } else if (line != "\n" || !comments.empty() || !kept.ends_with("\n\n")) {
            kept += std::exchange(comments, {}) + withoutModifiers(line);
        }
    }
    return kept;
}

bool isInName(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

class AnnotationStripper {
public:
    explicit AnnotationStripper(std::string_view code) : rest_(code) {}

    std::string run() {
        while (!rest_.empty()) {
            const bool followsName = !plain_.empty() && isInName(plain_.back());
            const bool isAttached = followsName || plain_.ends_with(')') || (plain_.ends_with('}') && rest_[0] == ':');
            if (followsName && rest_[0] == '<')
                skipBrackets('<', '>');
            else if (!(isAttached && (skipTypeAfter("?: ") || skipTypeAfter(": "))) && !skipTypeAfter(" as "))
                plain_ += take(lengthOfNext());
        }
        return plain_;
    }

private:
    std::string_view take(std::size_t count) { return std::exchange(rest_, rest_.substr(count)).substr(0, count); }

    bool skip(std::string_view text) { return rest_.starts_with(text) && !take(text.size()).empty(); }

    // A comment, a string, or one character.
    std::size_t lengthOfNext() const {
        if (rest_.starts_with("//") || rest_.starts_with("/*"))
            return rest_.find('\n');
        std::size_t length = 1;
        if (rest_[0] != '"' && rest_[0] != '`')
            return length;
        while (rest_[length] != rest_[0])
            length += rest_[length] == '\\' ? 2 : 1;
        return length + 1;
    }

    static std::string_view nameAt(std::string_view text) {
        return text.substr(0, std::ranges::find_if_not(text, isInName) - text.begin());
    }

    static bool beginsType(std::string_view text) {
        static const Words keywords = wordsOf("bigint boolean number string unknown void");
        const std::string_view name = nameAt(text);
        if (name.empty() || name[0] < 'A' || name[0] > 'Z')
            return text.starts_with('(') || keywords.contains(name);
        return text[name.size()] != '.' && text[name.size()] != '(';
    }

    bool skipTypeAfter(std::string_view mark) {
        if (!rest_.starts_with(mark) || !beginsType(rest_.substr(mark.size())))
            return false;
        skip(mark);
        do {
            rest_.starts_with('(') ? skipBrackets('(', ')') : void(take(nameAt(rest_).size()));
            while (rest_.starts_with('<') || rest_.starts_with('['))
                rest_.starts_with('<') ? skipBrackets('<', '>') : skipBrackets('[', ']');
        } while (skip(" | ") || skip(" => "));
        return true;
    }

    void skipBrackets(char opening, char closing) {
        int depth = 0;
        do {
            depth += rest_[0] == opening ? 1 : (rest_[0] == closing ? -1 : 0);
            take(lengthOfNext());
        } while (depth > 0);
    }

    std::string_view rest_;
    std::string plain_;
};

} // namespace

std::string stripTypes(std::string_view code) {
    return AnnotationStripper(withoutTypeLines(code)).run();
}

std::string declarationsOf(std::string_view code) {
    std::string kept;
    bool isInClass = false;
    for (const std::string_view line : linesIn(code)) {
        if (startsWithAny(line, {"class ", "export default class "})) {
            isInClass = true;
            kept.append(line.starts_with("class ") ? "declare " : "").append(line);
        } else if (!isInClass || line == "}\n" || line == "\n") {
            isInClass = isInClass && line == "\n";
            kept += line != "\n" || !kept.ends_with("\n\n") ? line : "";
        } else if (!startsWithAny(line, {"     ", "    }", "    protected "})) {
            kept += isCommentLine(line) ? std::string(line) : std::string(line.substr(0, line.size() - 3)) + ";\n";
        }
    }
    return kept;
}

} // namespace stateyard::generate
