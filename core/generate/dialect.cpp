#include "core/generate/dialect.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <unordered_map>

namespace stateyard::codegen {
namespace {

bool isInWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

Token firstTokenOf(std::string_view text) {
    if (text.starts_with("//"))
        return {Token::Comment, text};
    if (text.starts_with('"'))
        return {Token::Literal, text.substr(0, text.find('"', 1) + 1)};
    if (isInWord(text.front()))
        return {Token::Word, text.substr(0, std::ranges::find_if_not(text, isInWord) - text.begin())};
    const bool isPair = text.starts_with("::") || text.starts_with("->") || text.starts_with("&&");
    return {Token::Mark, text.substr(0, isPair ? 2 : 1)};
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
    const bool isThere = text.starts_with(prefix);
    text.remove_prefix(isThere ? prefix.size() : 0);
    return isThere;
}

void declare(Member& member, std::string_view line) {
    static constexpr std::array<std::pair<std::string_view, MemberKind>, 7> kinds{{
        {"constant ", MemberKind::Constant},
        {"enum ", MemberKind::Enum},
        {"struct ", MemberKind::Struct},
        {"record ", MemberKind::Record},
        {"interface ", MemberKind::Interface},
        {"class ", MemberKind::Class},
        {"table ", MemberKind::Table},
    }};
    member.isPublic = takePrefix(line, "public ");
    member.isEssential = takePrefix(line, "essential ");
    member.isRare = takePrefix(line, "rare ");
    member.isHot = takePrefix(line, "hot ");
    // Brackets follow the name of an array, but in C# they can also be part of what a method gives.
    const bool hasParameters = line.find('(') < line.find_first_of("=;{");
    const std::size_t end = std::min(line.find_first_of(hasParameters ? "(" : "[=;{"), line.find(" : "));
    member.kind = line[end] == '(' ? MemberKind::Method : MemberKind::Field;
    std::string_view before;
    for (const Token& token : tokensOf(line.substr(0, end))) {
        if (token.kind == Token::Word && before != "<")
            member.name = token.text;
        before = token.text;
    }
    const auto* const kind = std::ranges::find_if(kinds, [&](const auto& one) { return takePrefix(line, one.first); });
    if (kind != kinds.end())
        member.kind = kind->second;
    member.lines.emplace_back(line);
}

// Counts lines as if every call were replaced with what it calls. Overloads count as one.
class InlinedSize {
public:
    static constexpr std::size_t most = 8000; // compile time grows faster than size

    explicit InlinedSize(const std::vector<Member>& members) {
        for (const Member& member : members) {
            if (member.kind == MemberKind::Method && !member.isRare)
                methods_.emplace(member.name, &member);
        }
    }

    std::size_t of(const Member& method) {
        std::size_t size = 0;
        for (const std::string& line : method.lines) {
            size += line.starts_with("    //") ? 0 : 1;
            for (const Token& token : tokensOf(line)) {
                if (token.kind == Token::Word && !token.isQualified && token.text != method.name && size <= most)
                    size += ofName(token.text);
            }
        }
        return std::min(size, most + 1);
    }

private:
    std::size_t ofName(std::string_view name) {
        const auto method = methods_.find(name);
        if (method == methods_.end())
            return 0;
        // Until it is known it counts as too large, which is right for a recursion.
        const auto [entry, isNew] = sizes_.try_emplace(name, most + 1);
        if (isNew)
            entry->second = of(*method->second);
        return entry->second;
    }

    std::map<std::string_view, const Member*> methods_;
    std::map<std::string_view, std::size_t> sizes_;
};

} // namespace

void limitInlining(std::vector<Member>& members) {
    InlinedSize sizes(members);
    for (Member& member : members)
        member.isHot = member.isHot && sizes.of(member) <= InlinedSize::most;
}

std::vector<Token> tokensOf(std::string_view line) {
    std::vector<Token> tokens;
    for (std::string_view before; !line.empty(); line.remove_prefix(before.size())) {
        Token& token = tokens.emplace_back(firstTokenOf(line));
        token.isQualified = before == "." || before == "->" || before == "::";
        before = token.text;
    }
    return tokens;
}

// Its only escape is \xHH.
std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\')
            literal += fmt::format("\\x{:02X}", static_cast<int>(c));
        else
            literal += c;
    }
    return literal + '"';
}

std::string textOfLiteral(std::string_view literal) {
    std::string text;
    for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
        int byte = static_cast<unsigned char>(literal[at]);
        if (byte == '\\') {
            std::from_chars(&literal[at + 2], &literal[at + 4], byte, 16);
            at += 3;
        }
        text += static_cast<char>(byte);
    }
    return text;
}

std::string floatLiteral(double number) {
    const std::string digits = fmt::format("{}", number);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string commentOf(std::string_view text) {
    std::string comment = "// ";
    while (!text.empty()) {
        const std::string_view before = text;
        if (isUnfitToShow(vm::takeCharacter(text)))
            comment += ' ';
        else
            comment += before.substr(0, before.size() - text.size());
    }
    comment.erase(comment.find_last_not_of(' ') + 1);
    // A backslash, or the trigraph for one, would take in the next line.
    return comment.ends_with('\\') || comment.ends_with("?\?/") ? comment + " ." : comment;
}

bool isUnfitToShow(char32_t character) {
    const auto isAmong = [character](char32_t first, char32_t last) { return first <= character && character <= last; };
    return character < 0x20 || isAmong(0x7F, 0x9F) || character == 0x61C || isAmong(0x200E, 0x200F) ||
           isAmong(0x2028, 0x202E) || isAmong(0x2066, 0x2069) || character == 0xFEFF ||
           character == vm::replacementCharacter;
}

std::string withFeatures(std::string_view source, const Words& features) {
    const auto holds = [&features](std::string_view condition) {
        const bool isNegated = takePrefix(condition, "!");
        return features.contains(condition) != isNegated;
    };
    std::string kept;
    std::vector<bool> conditions;
    while (!source.empty()) {
        std::string_view line = takeLine(source);
        const std::size_t condition = line.find(" #if ");
        if (takePrefix(line, "#if "))
            conditions.push_back(holds(line));
        else if (line == "#else")
            conditions.back().flip();
        else if (line == "#end")
            conditions.pop_back();
        else if (std::ranges::count(conditions, false) == 0 &&
                 (condition == std::string_view::npos || holds(line.substr(condition + 5))))
            kept.append(line.substr(0, condition)) += '\n';
    }
    return kept;
}

std::vector<Member> membersOf(std::string_view source) {
    std::vector<Member> members(1);
    while (!source.empty()) {
        const std::string_view line = takeLine(source);
        Member& member = members.back();
        if (line.empty())
            members.emplace_back();
        else if (!member.lines.empty())
            member.lines.emplace_back(line);
        else if (line.starts_with("//"))
            member.comment.emplace_back(line);
        else
            declare(member, line);
    }
    std::erase_if(members, [](const Member& member) { return member.lines.empty(); });
    return members;
}

std::vector<Member> membersInUse(std::vector<Member> members) {
    std::unordered_multimap<std::string_view, const Member*> unused;
    std::vector<const Member*> toRead;
    for (const Member& member : members) {
        if (member.isPublic || member.isEssential)
            toRead.push_back(&member);
        else
            unused.emplace(member.name, &member);
    }
    const auto use = [&](const Token& token) {
        if (token.kind != Token::Word || token.isQualified)
            return;
        const auto [first, last] = unused.equal_range(token.text);
        std::for_each(first, last, [&](const auto& entry) { toRead.push_back(entry.second); });
        unused.erase(first, last);
    };
    while (!toRead.empty()) {
        const Member& member = *toRead.back();
        toRead.pop_back();
        if (member.kind == MemberKind::Enum)
            continue;
        for (const std::string& line : member.lines)
            std::ranges::for_each(tokensOf(line), use);
    }
    for (const auto& [name, member] : unused)
        members[member - members.data()].lines.clear();
    std::erase_if(members, [](const Member& member) { return member.lines.empty(); });
    return members;
}

} // namespace stateyard::codegen
