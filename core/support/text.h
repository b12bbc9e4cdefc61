// Helpers for the text of messages: quoting, lists and suggestions.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stateyard::inline support {

using Names = std::vector<std::string_view>;

// In single quotes, and cut short if it is very long.
std::string quote(std::string_view text);

// The start of some code or markup, on one line.
std::string excerptOf(std::string_view text, std::size_t mostBytes = 60);

// "'a', 'b' or 'c'", cut short if there are many.
std::string listOfChoices(const Names& names);

// The candidate that `typed` is most likely a typo for, if any is close.
std::optional<std::string> closestTo(std::string_view typed, const Names& candidates);

// "; did you mean 'health'?" if a candidate is close to `typed`, else nothing.
std::string didYouMean(std::string_view typed, const Names& candidates);

// A suggestion if there is one, else "; it can be 'a' or 'b'".
std::string suggestOrList(std::string_view typed, const Names& candidates);

// "1 state", "2 states"
std::string counted(std::size_t count, std::string_view noun);
// "100,000"
std::string withCommas(double whole);

std::string_view trimmed(std::string_view text);
std::string lowerCased(std::string_view text);
std::string replaceAll(std::string text, std::string_view from, std::string_view to);

// What a word processor makes of a space, and of ' and ".
constexpr std::string_view noBreakSpace = "\xC2\xA0";
inline bool startsWithCurlyQuote(std::string_view text) {
    return text.starts_with("‘") || text.starts_with("’") || text.starts_with("“") || text.starts_with("”");
}

// The text of each item, with the separator between them.
template <typename Items, typename TextOf = std::identity>
std::string join(const Items& items, std::string_view separator, TextOf textOf = {}) {
    std::string text;
    bool isFirst = true;
    for (const auto& item : items)
        text.append(std::exchange(isFirst, false) ? "" : separator).append(std::invoke(textOf, item));
    return text;
}

template <typename Items>
Names namesOf(const Items& items) {
    Names names;
    for (const auto& item : items) {
        if constexpr (requires { item.name; })
            names.emplace_back(item.name);
        else
            names.emplace_back(item);
    }
    return names;
}

} // namespace stateyard::inline support
