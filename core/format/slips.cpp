#include "core/format/slips.h"

#include "core/format/json.h"
#include "core/language/lexer.h"
#include "core/support/text.h"

namespace stateyard {
namespace {

constexpr std::string_view plainLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// The parser gives up on a word at the first letter that true, false and null lack.
std::optional<std::string> slipOutsideQuotes(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(text.substr(0, at).find_last_not_of(plainLetters) + 1);
    if (auto mark = strayMarkAt(rest))
        return mark;
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#'))
        return R"(JSON has no comments; use a "note" key)";
    if (rest.starts_with("```"))
        return "this is Markdown's fence round the code; remove it";
    if (rest.starts_with('\''))
        return "JSON has no single quotes; type \" instead";
    if (rest.starts_with(noBreakSpace))
        return "this is a no-break space, as web pages have; type a plain one";
    if (const std::string_view word = rest.substr(0, rest.find_first_not_of(plainLetters)); !word.empty())
        return quote(word) + " needs double quotes; JSON's only bare words are true, false and null";
    return std::nullopt;
}

std::optional<std::string> slipWithAComma(std::string_view text, std::size_t at, std::string_view cause) {
    const std::string_view before = trimmed(text.substr(0, at));
    if (text[at] == '}' || text[at] == ']')
        return before.ends_with(',') ? std::optional("JSON allows no comma before " + quote(text.substr(at, 1)))
                                     : std::nullopt;
    if (cause == "unexpected number literal; expected string literal")
        return "a key is expected here; a number with decimals is written like 1.5";
    const bool isValue = cause.starts_with("unexpected") && text[at] != ':' && text[at] != ',';
    if (isValue && (cause.ends_with("expected '}'") || cause.ends_with("expected ']'")))
        return "a comma is missing before this";
    return std::nullopt;
}

std::string causeIn(std::string_view message) {
    const std::size_t lead = message.find(" - ");
    std::string cause(message.substr(lead == std::string_view::npos ? message.find(' ') + 1 : lead + 3));
    if (const std::size_t echo = cause.find("; last read"); echo != std::string::npos)
        cause.erase(echo, cause.rfind("; expected") > echo ? cause.rfind("; expected") - echo : std::string::npos);
    return cause;
}

} // namespace

std::optional<std::string> strayMarkAt(std::string_view text) {
    if (text.starts_with("<<<<<") || text.starts_with("=======") || text.starts_with(">>>>>>>"))
        return "this is a merge conflict marker; resolve the conflict first";
    if (startsWithCurlyQuote(text))
        return "curly quotes do not make text; type \" instead";
    return std::nullopt;
}

std::string explainJsonError(std::string_view text, std::size_t at, std::string_view libraryMessage) {
    if (at >= text.size())
        return "the file ends too soon; it may have been cut short";
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') < 2)
        return "the file is UTF-16; save it as UTF-8";
    if (!isUtf8(text))
        return "the file is not UTF-8; save it as UTF-8";
    const std::string cause = causeIn(libraryMessage);
    const auto slip =
        cause.starts_with("invalid literal") ? slipOutsideQuotes(text, at) : slipWithAComma(text, at, cause);
    return slip.value_or("not valid JSON: " + cause);
}

} // namespace stateyard
