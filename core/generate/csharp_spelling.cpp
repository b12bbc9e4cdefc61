// The dialect as a C# file that Unity accepts.
#include "core/generate/identifiers.h"
#include "core/generate/library.h"
#include "core/generate/spelling.h"

#include <algorithm>
#include <utility>

namespace stateyard::codegen {
namespace {

constexpr std::string_view cSharpOpening = R"cs_opening(
// A guard may say what is always so, and a machine may leave a field at its default.
#pragma warning disable 162, 429, 649, 1718

namespace Machines {

)cs_opening";

std::string cSharpLiteral(std::string_view literal) {
    return quotedWith(textOfLiteral(literal), [](char32_t character, std::string_view) {
        return character == '?' ? "?" : fmt::format("\\u{:04X}", static_cast<std::uint32_t>(character));
    });
}

// One line, token by token.
class CSharpLine {
public:
    explicit CSharpLine(std::string_view line) : tokens_(tokensOf(line)) {}

    std::string spell() {
        for (; at_ < tokens_.size(); ++at_) {
            const Token& token = tokens_[at_];
            if (token.kind == Token::Literal)
                spelt_ += cSharpLiteral(token.text);
            else if (token.kind == Token::Word)
                addWord(token);
            else
                addMark(token.text);
        }
        return spelt_;
    }

private:
    std::string_view ahead(std::size_t count) const {
        return at_ + count < tokens_.size() ? tokens_[at_ + count].text : "";
    }

    void addWord(const Token& token) {
        static const Respellings words{{"String", "string"},
                                       {"KeptText", "string"},
                                       {"LogLine", "System.Text.StringBuilder"},
                                       {"Bytes", "byte[]"},
                                       {"SaveBuffer", "System.Collections.Generic.List<byte>"},
                                       {"Changes", "System.Collections.Generic.List<string>"},
                                       {"Host", "IHost"},
                                       {"nullptr", "null"},
                                       {"wrapping", "unchecked"}};
        const auto word = token.isQualified ? words.end() : words.find(token.text);
        isNewAhead_ = isNewAhead_ || token.text == "new";
        if (token.text == "const") {
            ++at_;
        } else if (token.text == "cast") {
            spelt_ += fmt::format("({})", ahead(2));
            at_ += 3;
        } else if (word != words.end()) {
            spelt_ += word->second;
        } else {
            spelt_ += ahead(1) == "(" ? capitalised(std::string(token.text)) : token.text;
        }
        // Operators have a space before them, so these mark a reference or a pointer.
        if (ahead(1) == "&" || ahead(1) == "*")
            ++at_;
    }

    void addMark(std::string_view mark) {
        if (mark == "::" || mark == "->") {
            spelt_ += '.';
        } else if (mark == "{" && std::exchange(isNewAhead_, false)) {
            spelt_ += '(';
            ++openValues_;
        } else if (mark == "}" && openValues_ > 0) {
            spelt_ += ')';
            --openValues_;
        } else {
            spelt_ += mark;
        }
    }

    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::string spelt_;
    bool isNewAhead_ = false;
    int openValues_ = 0;
};

// "State lanes[laneCount];" is made when its owner is.
std::string cSharpField(const std::string& line) {
    const std::size_t open = line.find('[');
    if (open == std::string::npos || open > line.find_first_of("=;") || open < line.find(' '))
        return line;
    const std::size_t space = line.find(' ');
    const std::string type = line.substr(0, space);
    const std::string name = line.substr(space + 1, open - space - 1);
    const std::string size = line.substr(open, line.find(']') + 1 - open);
    if (size == "[]")
        return fmt::format("static readonly {}[] {} = {{", type, name);
    return fmt::format("readonly {0}[] {1} = new {0}{2}{3}", type, name, size, line.substr(line.find(';')));
}

std::string cSharpConstructor(const Member& record, const std::vector<std::string>& lines) {
    std::vector<std::string> parameters;
    std::string assignments;
    for (std::size_t position = 1; position + 1 < lines.size(); ++position) {
        const std::string field = lines[position].substr(4, lines[position].find(';') - 4);
        parameters.push_back(field);
        assignments += fmt::format(" this.{0} = {0};", field.substr(field.rfind(' ') + 1));
    }
    return fmt::format("    public {}({}) {{{} }}", record.name, joined(parameters), assignments);
}

void spellCSharpType(const Member& member, std::vector<std::string>& lines) {
    const std::string constructor = member.kind == MemberKind::Record ? cSharpConstructor(member, lines) : "";
    for (std::size_t position = 1; position + 1 < lines.size(); ++position) {
        const std::string code = lines[position].substr(4);
        if (code.starts_with("//"))
            continue;
        if (member.kind != MemberKind::Interface)
            lines[position] = (member.kind == MemberKind::Class ? "    internal " : "    public ") + cSharpField(code);
        else if (code.ends_with('}'))
            lines[position] = "    " + code.substr(0, code.find(" {")) + ';';
    }
    if (!constructor.empty())
        lines.insert(lines.end() - 1, constructor);
}

void spellCSharpMethod(std::vector<std::string>& lines) {
    const auto opening = std::ranges::find(lines, callOpening);
    if (opening == lines.end())
        return;
    *opening = "    using (CallVisit.OpenFor(this)) {";
    std::for_each(opening + 1, lines.end(), [](std::string& line) { line.insert(0, "    "); });
    lines.emplace_back("}");
}

std::string withClassName(std::string_view line, std::string_view name) {
    std::string spelt;
    for (const Token& token : tokensOf(line))
        spelt += token.text == "Self" ? name : token.text;
    return spelt;
}

std::string cSharpKeywordsOf(const Member& member) {
    std::string access = member.isPublic ? "public " : "";
    // A public class can hold only what is at least internal.
    const std::string typeAccess = member.isPublic ? "public " : "internal ";
    switch (member.kind) {
    case MemberKind::Constant: return access + "const ";
    case MemberKind::Enum: return typeAccess + "enum ";
    case MemberKind::Struct:
    case MemberKind::Record: return typeAccess + "struct ";
    case MemberKind::Interface: return access + "interface ";
    case MemberKind::Class: return access + "sealed class ";
    default: return access;
    }
}

std::vector<std::string> cSharpLinesOf(const Member& member, std::string_view className) {
    std::vector<std::string> lines;
    for (const std::string& line : member.lines) {
        if (member.isNative)
            lines.push_back(withClassName(line, className));
        else
            lines.push_back(member.kind == MemberKind::Enum ? line : CSharpLine(line).spell());
    }
    if (member.kind == MemberKind::Method)
        spellCSharpMethod(lines);
    else if (member.kind >= MemberKind::Table)
        lines.front() = cSharpField(lines.front());
    else if (member.kind >= MemberKind::Struct && !member.isNative)
        spellCSharpType(member, lines);
    if (member.kind == MemberKind::Table)
        lines.back() += ';';
    lines.front().insert(0, cSharpKeywordsOf(member));
    return lines;
}

std::string writeCSharp(const Unit& unit) {
    Lines members;
    bool lastWasShort = false;
    for (const Member& member : unit.members)
        addMember(members, member, cSharpLinesOf(member, unit.name), lastWasShort);
    Lines whole;
    whole.block("public sealed class " + unit.name, members);
    return fmt::format("// <auto-generated/>\n{}{}{}\n}}\n", unit.heading.text(), cSharpOpening, whole.text());
}

} // namespace

const Spelling cSharpSpelling{cSharpPrimitives, false, writeCSharp};

} // namespace stateyard::codegen
