// The markup that Mermaid and PlantUML allow in a label.
#include "core/exchange/diagrams/diagram_readers.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <boost/locale/utf.hpp>
#include <charconv>

namespace stateyard::exchange::diagrams {
namespace {

std::optional<std::string> characterOf(std::string_view digits, int base) {
    std::uint32_t code = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
    if (error != std::errc() || end != digits.data() + digits.size() || code == 0 ||
        !boost::locale::utf::is_valid_codepoint(code))
        return std::nullopt;
    std::string text;
    boost::locale::utf::utf_traits<char>::encode(code, std::back_inserter(text));
    return text;
}

// What lies between < and >.
std::optional<std::string> textOfTag(std::string_view tag) {
    static const std::set<std::string> styles{"b",     "i",    "u",     "s",    "em",   "strong", "code",
                                              "small", "size", "color", "font", "back", "center"};
    if (tag.starts_with("U+"))
        return characterOf(tag.substr(2), 16);
    tag.remove_prefix(tag.starts_with('/') ? 1 : 0);
    // In code, n<size && m>0 is no tag.
    const std::string name = lowerCased(trimmed(tag.substr(0, tag.starts_with("font ") ? 4 : tag.find_first_of(":/"))));
    if (name == "br")
        return "\n";
    return styles.contains(name) ? std::optional("") : std::nullopt;
}

// What lies between & and ;. Mermaid has # in place of both & and &#.
std::optional<std::string> textOfEntity(std::string_view name) {
    static const std::map<std::string_view, std::string> named{{"quot", "\""}, {"amp", "&"},  {"lt", "<"},
                                                               {"gt", ">"},    {"apos", "'"}, {"nbsp", " "},
                                                               {"colon", ":"}, {"semi", ";"}};
    return named.contains(name) ? valueAt(named, name) : characterOf(name.substr(name.starts_with('#') ? 1 : 0), 10);
}

} // namespace

std::string plainTextOf(std::string_view markup) {
    constexpr std::size_t longestCode = 40;
    std::string text;
    while (!markup.empty()) {
        const char first = markup.front();
        std::size_t length = 1;
        std::optional<std::string> meant;
        if (first == '\\' && markup.size() > 1 && std::string_view("nlr\\").find(markup[1]) != std::string_view::npos) {
            meant = markup[1] == '\\' ? "\\" : "\n";
            length = 2;
        } else if (first == '<' || first == '&' || first == '#') {
            if (const std::size_t end = markup.substr(0, longestCode).find(first == '<' ? '>' : ';');
                end != std::string_view::npos) {
                meant = first == '<' ? textOfTag(markup.substr(1, end - 1)) : textOfEntity(markup.substr(1, end - 1));
                length = meant ? end + 1 : 1;
            }
        }
        text += meant.value_or(std::string(1, first));
        markup.remove_prefix(length);
    }
    return std::string(trimmed(text));
}

} // namespace stateyard::exchange::diagrams
