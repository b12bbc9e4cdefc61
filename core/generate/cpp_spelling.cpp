// The dialect as a C++17 header.
#include "core/generate/library.h"
#include "core/generate/spelling.h"
#include "core/generate/x11_macros.h"

#include <utility>

namespace stateyard::codegen {
namespace {

constexpr std::string_view cppOpening = R"cpp_opening(#pragma once

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "Fast floating point would give this Stateyard machine other results than the editor. Compile the files that \
include it with -fno-fast-math, or with /fp:precise (in Unreal, set the module's FPSemantics to Precise)."
#elif defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "x87 floating point would give this Stateyard machine other results than the editor. Use -msse2 -mfpmath=sse."
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define STATEYARD_HIDE(number) __asm__("" : "+x"(number))
#elif defined(__GNUC__) && defined(__aarch64__)
#define STATEYARD_HIDE(number) __asm__("" : "+w"(number))
#else
#define STATEYARD_HIDE(number) volatile double stored = number; number = stored
#endif

#if defined(__GNUC__)
#define STATEYARD_RARE __attribute__((cold, noinline))
#define STATEYARD_HOT __attribute__((flatten))
// A guard may say what is always so.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wtautological-compare"
#else
#define STATEYARD_RARE
#define STATEYARD_HOT
#endif

// Some of clang's options for fast floating point set no macro.
#if defined(__clang__)
#pragma GCC diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on, push)
#endif

)cpp_opening";

constexpr std::string_view cppClosing = R"cpp_closing(
#if defined(__clang__)
#pragma float_control(pop)
#endif
#undef STATEYARD_HIDE
#undef STATEYARD_RARE
#undef STATEYARD_HOT
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
)cpp_closing";

// Without /utf-8, MSVC reads any other byte in the system's code page.
std::string inAscii(std::string_view text, std::string (*escape)(char32_t character, std::string_view bytes)) {
    std::string ascii;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = vm::takeCharacter(text);
        const std::string_view bytes = before.substr(0, before.size() - text.size());
        ascii += character < 0x80 ? std::string(bytes) : escape(character, bytes);
    }
    return ascii;
}

std::string universalName(char32_t character, std::string_view) {
    const auto code = static_cast<std::uint32_t>(character);
    return code <= 0xFFFF ? fmt::format("\\u{:04X}", code) : fmt::format("\\U{:08X}", code);
}

std::string cppLiteral(std::string_view literal) {
    const std::string text = textOfLiteral(literal);
    const auto inOctal = [](char32_t, std::string_view bytes) {
        std::string octal;
        for (const char byte : bytes)
            octal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        return octal;
    };
    const std::string quoted = inAscii(quotedWith(text, inOctal), inOctal);
    return text.find('\0') == std::string::npos ? quoted : fmt::format("std::string_view({}, {})", quoted, text.size());
}

std::string cppLine(std::string_view line) {
    static const Respellings words{{"byte", "std::uint8_t"},
                                   {"ushort", "std::uint16_t"},
                                   {"uint", "std::uint32_t"},
                                   {"long", "std::int64_t"},
                                   {"ulong", "std::uint64_t"},
                                   {"string", "std::string_view"},
                                   {"LogLine", "std::string_view"},
                                   {"String", "std::string"},
                                   {"Bytes", "std::vector<std::byte>"},
                                   {"SaveBuffer", "std::vector<std::byte>"},
                                   {"Changes", "std::vector<std::string>"},
                                   {"cast", "static_cast"},
                                   {"wrapping", ""},
                                   {"new", ""}};
    std::string spelt;
    std::string_view before;
    for (const Token& token : tokensOf(line)) {
        const auto word = token.isQualified ? words.end() : words.find(token.text);
        if (token.kind == Token::Literal)
            spelt += cppLiteral(token.text);
        else if (before != "new")
            spelt += word == words.end() ? token.text : word->second;
        before = token.text;
    }
    return spelt;
}

// A parameter that this machine has no use for loses its name.
std::string withoutUnusedParameters(const Member& method) {
    std::map<std::string_view, int> uses;
    for (const std::string& line : method.lines) {
        for (const Token& token : tokensOf(line))
            uses[token.text] += token.isQualified ? 0 : 1;
    }
    const std::vector<Token> tokens = tokensOf(method.lines.front());
    std::string head;
    bool isInBody = false;
    for (std::size_t position = 0; position < tokens.size(); ++position) {
        const Token& token = tokens[position];
        isInBody = isInBody || token.text == "{";
        const bool isParameter = !isInBody && token.kind == Token::Word &&
                                 (tokens[position + 1].text == "," || tokens[position + 1].text == ")");
        if (isParameter && uses[token.text] == 1)
            head.pop_back();
        else
            head += token.text;
    }
    return head;
}

std::string cppHostFunction(std::string_view line, std::string_view className) {
    const std::string_view code = line.substr(line.find_first_not_of(' '));
    if (code.starts_with("//") || code == "}")
        return std::string(line);
    // One of the machine's functions could hide what the default calls.
    if (const std::size_t body = code.find("{ "); body != std::string_view::npos)
        return fmt::format("    virtual {}{{ {}::{}", code.substr(0, body), className, code.substr(body + 2));
    return fmt::format("    virtual {} = 0;", code.substr(0, code.size() - 1));
}

class CppWriter {
public:
    explicit CppWriter(const Unit& unit) : unit_(unit) {}

    std::string write() {
        std::string body;
        for (const Member& member : unit_.members) {
            if (member.isPublic && member.kind != MemberKind::Class)
                add(member);
        }
        body += "public:\n    class Snapshot;\n\n" + takeSection() + "\nprivate:\n";
        // A snapshot is the game's, but is made of private types.
        for (const Member& member : unit_.members) {
            if (!member.isPublic)
                add(member);
        }
        body += takeSection() + "\npublic:\n";
        for (const Member& member : unit_.members) {
            if (member.isPublic && member.kind == MemberKind::Class)
                add(member);
        }
        const std::string code =
            fmt::format("namespace machines {{\n\nclass {} {{\n{}{}}};\n\n}} // namespace machines\n", unit_.name, body,
                        takeSection());
        return inAscii(unit_.heading.text() + std::string(cppOpening) + withoutX11Macros(code) +
                           std::string(cppClosing),
                       universalName);
    }

private:
    std::string takeSection() {
        Lines indented;
        indented.addIndented(std::exchange(section_, {}));
        return indented.text();
    }

    void add(const Member& member) {
        std::vector<std::string> lines = member.isNative ? member.lines : spell(member);
        if (member.isNative) {
            const std::size_t self = lines.front().find("Self(");
            if (self != std::string::npos)
                lines.front().replace(self, 4, unit_.name);
        }
        lines.front().insert(0, keywordOf(member));
        if (member.kind != MemberKind::Method && lines.back().ends_with('}'))
            lines.back() += ';';
        addMember(section_, member, lines, lastWasShort_);
    }

    static std::string_view keywordOf(const Member& member) {
        switch (member.kind) {
        case MemberKind::Constant:
        case MemberKind::Table: return "static constexpr ";
        case MemberKind::Enum: return "enum class ";
        case MemberKind::Class: return member.isPublic || member.isNative ? "class " : "struct ";
        case MemberKind::Method: return member.isRare ? "STATEYARD_RARE " : (member.isHot ? "STATEYARD_HOT " : "");
        case MemberKind::Field: return "";
        default: return "struct ";
        }
    }

    std::vector<std::string> spell(const Member& member) const {
        std::vector<std::string> lines;
        for (const std::string& line : member.lines) {
            if (lines.empty())
                lines.push_back(cppLine(member.kind == MemberKind::Method ? withoutUnusedParameters(member) : line));
            else if (member.kind == MemberKind::Enum)
                lines.push_back(line);
            else if (line != callOpening)
                lines.push_back(
                    cppLine(member.kind == MemberKind::Interface ? cppHostFunction(line, unit_.name) : line));
            else if (unit_.features.contains("roomyCall"))
                lines.emplace_back("    CallVisit visit(call_, roomyCall_);");
            else
                lines.insert(lines.end(), {"    CallFrame call;", "    CallVisit visit(call_, call);"});
        }
        if (member.kind == MemberKind::Interface)
            lines.insert(lines.begin() + 1, "    virtual ~Host() = default;");
        if (member.name == "Restored")
            lines.insert(lines.end() - 1, "    explicit operator bool() const { return error.empty(); }");
        if (member.kind == MemberKind::Class && member.isPublic)
            lines.insert(lines.begin() + 1, "    friend class " + unit_.name + ';');
        return lines;
    }

    const Unit& unit_;
    Lines section_;
    bool lastWasShort_ = false;
};

} // namespace

const Spelling cppSpelling{cppPrimitives, true, [](const Unit& unit) { return CppWriter(unit).write(); }};

} // namespace stateyard::codegen
