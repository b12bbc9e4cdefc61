#include "core/generate/identifiers.h"

#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace stateyard::generate {
namespace {

// C# allows 512 characters, and the name of a member can be made of five of these.
constexpr std::size_t longestName = 64;

constexpr std::string_view keywords =
    "abstract alignas alignof and as asm auto await base bitand bitor bool break byte case catch char checked "
    "class compl concept const consteval constexpr constinit continue decimal decltype default delegate delete do "
    "double else enum event explicit export extern false finally fixed float for foreach friend goto if implicit in "
    "inline int interface internal is lock long mutable namespace new noexcept not null nullptr object operator or out "
    "override params private protected public readonly ref register requires return sbyte sealed short signed sizeof "
    "stackalloc static std string struct switch template this throw true try typedef typeid typename typeof uint ulong "
    "unchecked union unsafe unsigned ushort using virtual void volatile while xor";

// Those of the C library, POSIX, Windows, Qt and Unreal that a name could come out as. None is all in capitals,
// and a macro that only renames is harmless.
constexpr std::string_view macros =
    "alloca assert cdecl check daylight emit ensure environ errno far forever hyper i386 isascii iscsym iscsymf linux "
    "major max min "
    "minor near offsetof optarg pascal setjmp sigmask signals signgam slots small stderr stdin stdout sun timezone "
    "toascii unix verify be16toh be32toh be64toh clrbit howmany htobe16 htobe32 htobe64 htole16 htole32 htole64 isclr "
    "isset "
    "issubnormal le16toh le32toh le64toh powerof2 roundup setbit sigsetjmp strdupa strndupa timeradd timerclear "
    "timercmp "
    "timerisset timersub sndAlias ctlFirst ctlLast pshHelp M_E B0 I "
    "AbnormalTermination BitTest FastFence LoadFence MemoryBarrier MemoryFence StoreFence YieldProcessor";

// Windows has whole families that stand for code, or that give two names one meaning.
constexpr std::string_view macroFamilies =
    "AnsiLower AnsiNext AnsiPrev AnsiToOem AnsiUpper CreateDialog CreateWindowA CreateWindowW DialogBoxA DialogBoxW "
    "DialogBoxIndirect ExceptionCo ExceptionExecute ExceptionNested GetException Interlocked OemToAnsi OutputDebugStr "
    "PostAppMessage RpcEnd RpcFinally RpcTry Rtl SCardList VarI4From VarIntFrom VarUintFrom";

// Windows numbers the controls of its dialogs with these: chx1, rad2.
constexpr std::array<std::string_view, 13> numberedMacros{"chx", "cmb", "ctl", "edt", "frm", "grp", "ico",
                                                          "lst", "psh", "rad", "rct", "scr", "stc"};

bool isUpperCase(char c) {
    return c >= 'A' && c <= 'Z';
}

bool isLowerCase(char c) {
    return c >= 'a' && c <= 'z';
}

bool isDecimalDigit(char c) {
    return c >= '0' && c <= '9';
}

// Letters that every compiler takes in a name, and that normalising leaves alone: Latin, Greek, Cyrillic, Hebrew,
// Arabic, kana, Han and Hangul.
bool isLetter(char32_t c) {
    static constexpr std::array<std::pair<char32_t, char32_t>, 16> ranges{{{'0', '9'},
                                                                           {'A', 'Z'},
                                                                           {'a', 'z'},
                                                                           {0xC0, 0xD6},
                                                                           {0xD8, 0xF6},
                                                                           {0xF8, 0x17E},
                                                                           {0x38E, 0x3A1},
                                                                           {0x3A3, 0x3CE},
                                                                           {0x400, 0x481},
                                                                           {0x5D0, 0x5EA},
                                                                           {0x621, 0x63A},
                                                                           {0x641, 0x64A},
                                                                           {0x3041, 0x3094},
                                                                           {0x30A1, 0x30FA},
                                                                           {0x4E00, 0x9FA5},
                                                                           {0xAC00, 0xD7A3}}};
    return std::ranges::any_of(ranges, [c](const auto& range) { return range.first <= c && c <= range.second; });
}

// Runs of capitals are for macros: "NULL" gives Null, and "PRId8" PrId8.
std::string unshouted(const std::string& word) {
    std::string calm = lowerCased(word);
    if (std::ranges::none_of(word, isLowerCase))
        return capitalised(calm);
    for (std::size_t at = 1; at < word.size(); ++at) {
        if (!isUpperCase(word[at - 1]) || isLowerCase(word[at + 1]))
            calm[at] = word[at];
    }
    return capitalised(calm);
}

std::string codeOf(char32_t character) {
    return fmt::format("U{:x}", static_cast<std::uint32_t>(character));
}

} // namespace

Words wordsOf(std::string_view text) {
    const auto isInWord = [](char c) { return isLowerCase(c) || isUpperCase(c) || isDecimalDigit(c) || c == '_'; };
    Words words;
    for (auto first = text.begin(); (first = std::find_if(first, text.end(), isInWord)) != text.end();) {
        const auto end = std::find_if_not(first, text.end(), isInWord);
        words.emplace(std::exchange(first, end), end);
    }
    return words;
}

std::string pascalCase(std::string_view text) {
    std::string name;
    std::string word;
    std::string punctuation;
    while (!text.empty() && name.size() + word.size() < longestName) {
        const std::string_view before = text;
        const char32_t character = vm::takeCharacter(text);
        if (isLetter(character)) {
            word += before.substr(0, before.size() - text.size());
            continue;
        }
        name += unshouted(std::exchange(word, {}));
        (character < 0x80 ? punctuation : name) += codeOf(character);
    }
    name += unshouted(word);
    if (name.empty())
        return punctuation.empty() ? "Empty" : unshouted(punctuation.substr(0, longestName));
    return isDecimalDigit(name.front()) ? '_' + name : unshouted(name);
}

std::string camelCase(std::string_view text) {
    return uncapitalised(pascalCase(text));
}

std::string snakeCase(std::string_view word) {
    std::string name;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const bool beginsWord = at > 0 && isUpperCase(word[at]) && word[at - 1] != '_' &&
                                (!isUpperCase(word[at - 1]) || (at + 1 < word.size() && isLowerCase(word[at + 1])));
        name.append(beginsWord ? "_" : "").push_back(word[at]);
    }
    return lowerCased(name);
}

std::string uncapitalised(std::string word) {
    if (!word.empty() && isUpperCase(word.front()))
        word.front() = static_cast<char>(word.front() - 'A' + 'a');
    return word;
}

std::string capitalised(std::string word) {
    if (!word.empty() && isLowerCase(word.front()))
        word.front() = static_cast<char>(word.front() - 'a' + 'A');
    return word;
}

bool isReservedWord(std::string_view word) {
    static const Words reserved = wordsOf(fmt::format("{} {}", keywords, macros));
    static const Words families = wordsOf(macroFamilies);
    const auto isFamily = [word](const std::string& family) { return word.starts_with(family); };
    // No member of a family has an underscore, so adding a number frees the name.
    if (word.find('_') == std::string_view::npos && std::ranges::any_of(families, isFamily))
        return true;
    const bool isNumbered = word.size() > 3 && std::ranges::all_of(word.substr(3), isDecimalDigit);
    return reserved.contains(word) || (isNumbered && std::ranges::count(numberedMacros, word.substr(0, 3)) > 0);
}

std::string Scope::claim(const std::string& wanted) {
    std::string name = wanted;
    while (!isFree(name))
        name = fmt::format("{}_{}", wanted, ++clashes_[wanted] + 1);
    taken_.insert(name);
    return name;
}

} // namespace stateyard::generate
