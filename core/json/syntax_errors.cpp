#include "core/json/syntax_errors.h"

#include "core/json/json.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

namespace stateyard::json {
namespace {

constexpr std::string_view wordLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
constexpr const char* howToWriteNumbers = "JSON writes numbers like 1, -1, 0.5 and 1.5e3";

bool beginsNumber(std::string_view text) {
    return text.find_first_of("0123456789+.") == 0;
}

std::string explainBareWord(std::string_view before, std::string_view word) {
    const std::string lower = lowerCased(word);
    if (lower == "true" || lower == "false" || lower == "null")
        return "write " + lower + " in lower case";
    if (before.ends_with('"'))
        return R"(a quote inside text is written \", or in code as ')";
    return quote(word) + " needs double quotes; JSON's only bare words are true, false and null";
}

// The parser gives up on a word at the first letter that true, false and null lack.
std::optional<std::string> explainStrayText(std::string_view text, std::size_t at) {
    const std::size_t start = text.substr(0, at).find_last_not_of(wordLetters) + 1;
    const std::string_view rest = text.substr(start);
    if (auto mark = explainStrayMark(rest))
        return mark;
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#'))
        return R"(JSON has no comments; use a "note" key)";
    if (rest.starts_with("```"))
        return "this line is a Markdown code fence, not JSON; remove it";
    if (rest.starts_with('\''))
        return "JSON has no single quotes; type \" instead";
    if (rest.starts_with(noBreakSpace))
        return "this is a no-break space, perhaps copied from a web page; type a normal space";
    if (rest.starts_with("\u200B") || rest.starts_with("\uFEFF"))
        return "there is an invisible character here; type the line again";
    if (text[at] == ';' || text[at] == '=')
        return "JSON has ':' after a key and ',' between items, not " + quote(text.substr(at, 1));
    if (beginsNumber(rest))
        return howToWriteNumbers;
    const std::string_view word = rest.substr(0, rest.find_first_not_of(wordLetters));
    return word.empty() ? std::nullopt : std::optional(explainBareWord(text.substr(0, start), word));
}

std::optional<std::string> explainCommaError(std::string_view text, std::size_t at, std::string_view cause) {
    const std::string_view before = trimmed(text.substr(0, at));
    if (text[at] == '}' || text[at] == ']')
        return before.ends_with(',') ? std::optional("JSON allows no comma before " + quote(text.substr(at, 1)))
                                     : std::nullopt;
    if (cause == "unexpected number literal; expected string literal")
        return "a key is expected here; a number with decimals is written like 1.5";
    if (cause.starts_with("unexpected number") &&
        before.substr(before.find_last_not_of("0123456789") + 1).starts_with('0'))
        return howToWriteNumbers;
    const bool isValue = cause.starts_with("unexpected") && text[at] != ':' && text[at] != ',';
    if (isValue && (cause.ends_with("expected '}'") || cause.ends_with("expected ']'")))
        return "a comma is missing before this";
    return std::nullopt;
}

bool looksLikeUtf16(std::string_view text) {
    const bool hasZeroInEachPair = text.size() >= 4 && (text[0] == '\0') != (text[1] == '\0') &&
                                   (text[0] == '\0') == (text[2] == '\0') && (text[1] == '\0') == (text[3] == '\0');
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || hasZeroInEachPair;
}

// Without the key that every machine has, or a brace to begin with, advice on JSON would be of no use.
bool isAnotherFormat(std::string_view text) {
    text.remove_prefix(text.starts_with("\uFEFF") ? 3 : 0);
    return !trimmed(text).starts_with('{') && text.find("\"states\"") == std::string_view::npos &&
           text.find("\"stateyard\"") == std::string_view::npos;
}

std::string causeIn(std::string_view message) {
    const std::size_t lead = message.find(" - ");
    std::string cause(message.substr(lead == std::string_view::npos ? message.find(' ') + 1 : lead + 3));
    if (const std::size_t echo = cause.find("; last read"); echo != std::string::npos)
        cause.erase(echo, cause.rfind("; expected") > echo ? cause.rfind("; expected") - echo : std::string::npos);
    return cause;
}

} // namespace

std::optional<std::string> explainStrayMark(std::string_view text) {
    if (text.starts_with("<<<<<") || text.starts_with("=======") || text.starts_with(">>>>>>>"))
        return "this is a merge conflict marker; open the file in the editor to settle the conflict";
    if (startsWithCurlyQuote(text))
        return "curly quotes cannot enclose text; type \" instead";
    return std::nullopt;
}

std::optional<std::string> explainDamagedFile(std::string_view bytes) {
    if (bytes.starts_with("version https://") && bytes.substr(0, 200).find("\noid ") != std::string_view::npos)
        return "this is a Git LFS pointer, not the file itself; run 'git lfs pull' to fetch it";
    if (!bytes.empty() && bytes.find_first_not_of('\0') == std::string_view::npos)
        return "the file holds only zero bytes, as after a crash or a power cut; get it back from a backup or from "
               "version control";
    return std::nullopt;
}

std::string explainJsonError(std::string_view text, std::size_t at, std::string_view libraryMessage) {
    if (const auto why = explainDamagedFile(text))
        return *why;
    if (at >= text.size())
        return "the file ends too soon; it may have been cut short";
    if (looksLikeUtf16(text))
        return "the file is UTF-16; save it as UTF-8";
    if (isAnotherFormat(text))
        return "this is not a machine file, which is JSON and begins with '{'; Stateyard's editor and command line "
               "also open SCXML, XState JSON, Mermaid, PlantUML, Unity's Animator controllers and Godot's scenes";
    if (text[at] == '\0')
        return "the file holds a zero byte; it may be damaged";
    if (!isUtf8(text))
        return "the file is not UTF-8; save it as UTF-8";
    const std::string cause = causeIn(libraryMessage);
    if (cause.starts_with("invalid string: control") && (text[at] == '\n' || text[at] == '\r'))
        return R"(this text has no closing "; a new line inside it is written \n)";
    const auto explanation =
        cause.starts_with("invalid literal") ? explainStrayText(text, at) : explainCommaError(text, at, cause);
    return explanation.value_or("not valid JSON: " + cause);
}

} // namespace stateyard::json
