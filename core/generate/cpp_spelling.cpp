// The dialect as a C++17 header.
#include "core/generate/spelling.h"

#include <utility>

namespace stateyard::codegen {
namespace {

constexpr std::string_view cppPrimitives = R"cpp_primitives(
#if text
// A string in place. One that is too long keeps its size, so that the machine can refuse it.
public struct KeptText {
    KeptText& operator=(std::string_view text) {
        size = text.size();
        if (size > 0 && size <= sizeof bytes)
            std::memmove(bytes, text.data(), size);
        return *this;
    }
    operator std::string_view() const { return {bytes, size <= sizeof bytes ? size : 0}; }
    std::size_t size;
    char bytes[stringCapacity];
}
#end

public explicit Self(Host& host) : host_(&host) {}

// Without a host, faults go to standard error. #if !functions
public Self() = default; #if !functions

// For a copy that belongs to another object.
public void attach(Host& host) { host_ = &host; }

public Restored restore(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    return restore(std::vector<std::byte>(first, first + size));
}

// It holds one byte more than a line may, to tell whether the cut would split a character.
struct LogBuffer {
    LogBuffer() {} // leaves the bytes alone
    void clear() { size = 0; }
    STATEYARD_RARE void addText(std::string_view text) { size += text.copy(bytes + size, sizeof bytes - size); }
    STATEYARD_RARE void addNumber(double number) {
        const double magnitude = std::fabs(number);
        const bool isPlain = magnitude == 0 || (magnitude >= 1e-6 && magnitude < 1e21);
        char digits[48];
        const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
        const char* end = std::to_chars(digits, digits + sizeof digits, magnitude == 0 ? 0.0 : number, format).ptr;
        addText({digits, static_cast<std::size_t>(end - digits)});
    }
    std::string_view line() const {
        std::size_t end = size < sizeof bytes ? size : size - 1;
        while (end > 0 && end < size && (bytes[end] & 0xC0) == 0x80)
            --end;
        return {bytes, end};
    }
    std::string copy() const { return std::string(line()); }
    std::size_t size;
    char bytes[1025];
}

// A copy of a machine is in no call.
class CallPointer {
public:
    CallPointer() = default;
    CallPointer(const CallPointer&) noexcept {}
    CallPointer& operator=(const CallPointer&) noexcept { return *this; }
    Call* operator->() const { return call; }
    operator Call*() const { return call; }
    Call* call = nullptr;
}

// Lasts as long as a call, even if the host throws.
essential class Visit {
public:
    Visit(CallPointer& pointer, Call& call) : pointer_(pointer) { pointer_.call = &call; }
    Visit(const Visit&) = delete;
    ~Visit() { pointer_.call = nullptr; }
private:
    CallPointer& pointer_;
}

CallPointer call_;

essential Call roomyCall_{}; // too large for the stack #if roomyCall

static KeptText textOf(std::string_view text) { return KeptText{} = text; }

static bool fits(const KeptText& text) { return text.size <= sizeof text.bytes; }

static bool fits(std::string_view text) { return text.size() <= stringCapacity; }

static bool isSame(std::string_view left, std::string_view right) { return left == right; }

static bool isFamilyOf(std::string_view family, std::string_view name) {
    return name.substr(0, family.size()) == family && (name.size() == family.size() || name[family.size()] == '.');
}

static int lengthOf(std::string_view text) { return static_cast<int>(text.size()); }

template <typename AnyRow, int count> static constexpr int lengthOf(const AnyRow (&)[count]) { return count; }

template <int count> static int positionIn(const std::string_view (&names)[count], int first, std::string_view name) {
    for (int position = first; position < count; ++position) {
        if (names[position] == name)
            return position;
    }
    return -1;
}

template <typename AnyItem, int count> static void copyAll(const AnyItem (&from)[count], AnyItem (&to)[count]) {
    std::memcpy(to, from, sizeof to);
}

template <typename... AnyParts> static std::string concat(const AnyParts&... parts) {
    std::string whole;
    (whole.append(parts), ...);
    return whole;
}

template <typename AnyValue> static void ignore(const AnyValue&) {}

static void printError(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

static double floorOf(double number) { return std::floor(number); }

static double magnitudeOf(double number) { return std::fabs(number); }

static double rootOf(double number) { return std::sqrt(number); }

static double floatRemainderOf(double left, double right) { return std::fmod(left, right); }

static std::uint64_t bitsOf(double number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits;
}

static double numberOf(std::uint64_t bits) {
    double number = 0;
    std::memcpy(&number, &bits, sizeof bits);
    return number;
}

static int byteCountOf(std::string_view text) { return static_cast<int>(text.size()); }

static void appendByte(std::vector<std::byte>& bytes, std::uint8_t one) { bytes.push_back(std::byte{one}); }

static void appendText(std::vector<std::byte>& bytes, std::string_view text) {
    for (const char one : text)
        bytes.push_back(static_cast<std::byte>(one));
}

static void appendChange(std::vector<std::string>& changes, const std::string& change) { changes.push_back(change); }

static std::vector<std::byte> bytesOf(const std::vector<std::byte>& bytes) { return bytes; }

static std::int64_t sizeOf(const std::vector<std::byte>& bytes) { return static_cast<std::int64_t>(bytes.size()); }

static std::uint8_t byteAt(const std::vector<std::byte>& bytes, std::int64_t at) {
    return static_cast<std::uint8_t>(bytes[static_cast<std::size_t>(at)]);
}

static std::string_view textAt(const std::vector<std::byte>& bytes, std::int64_t at, std::int64_t count) {
    return {reinterpret_cast<const char*>(bytes.data()) + at, static_cast<std::size_t>(count)};
}
)cpp_primitives";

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

namespace machines {

)cpp_opening";

constexpr std::string_view cppClosing = R"cpp_closing(};

} // namespace machines

#undef STATEYARD_RARE
#undef STATEYARD_HOT
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
)cpp_closing";

std::string cppLiteral(std::string_view literal) {
    const std::string text = textOfLiteral(literal);
    const std::string quoted = quotedWith(text, [](char32_t, std::string_view bytes) {
        std::string octal;
        for (const char byte : bytes)
            octal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        return octal;
    });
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
        return fmt::format("{}{}class {} {{\n{}{}{}", unit_.heading.text(), cppOpening, unit_.name, body, takeSection(),
                           cppClosing);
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
                lines.emplace_back("    Visit visit(call_, roomyCall_);");
            else
                lines.insert(lines.end(), {"    Call call;", "    Visit visit(call_, call);"});
        }
        if (member.kind == MemberKind::Interface)
            lines.insert(lines.begin() + 1, "    virtual ~Host() = default;");
        if (member.kind == MemberKind::Class && member.isPublic)
            lines.insert(lines.begin() + 1, "    friend class " + unit_.name + ';');
        return lines;
    }

    const Unit& unit_;
    Lines section_;
    bool lastWasShort_ = false;
};

} // namespace

const Spelling cppSpelling{cppPrimitives, [](const Unit& unit) { return CppWriter(unit).write(); }};

} // namespace stateyard::codegen
