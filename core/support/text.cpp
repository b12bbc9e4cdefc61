#include "core/support/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

namespace stateyard::inline support {
namespace {

constexpr std::size_t longestQuote = 120;

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t typingDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> twoBack(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        twoBack.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoBack[j - 2] + 1);
        }
    }
    return row[b.size()];
}

std::string cutShort(std::string_view text, std::size_t cut) {
    if (text.size() <= cut)
        return std::string(text);
    while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U)
        --cut;
    return std::string(text.substr(0, cut)) + "...";
}

} // namespace

std::string quote(std::string_view text) {
    return "'" + cutShort(text, longestQuote) + "'";
}

std::string excerptOf(std::string_view text, std::size_t mostBytes) {
    std::string line;
    for (const char c : trimmed(text).substr(0, 16 * mostBytes)) {
        if (static_cast<unsigned char>(c) > ' ')
            line += c;
        else if (!line.ends_with(' '))
            line += ' ';
    }
    return cutShort(line, mostBytes);
}

std::string listOfChoices(const Names& names) {
    constexpr std::size_t most = 16;
    std::string list;
    for (std::size_t position = 0; position < std::min(names.size(), most); ++position) {
        if (position > 0)
            list += position + 1 == names.size() ? " or " : ", ";
        list += quote(names[position]);
    }
    return names.size() > most ? list + ", ..." : list;
}

std::optional<std::string> closestTo(std::string_view typed, const Names& candidates) {
    if (typed.size() > longestQuote)
        return {};
    const std::string wanted = lowerCased(typed);
    // A third of the letters may be wrong; in a word of one or two, only their case.
    std::size_t bound = typed.size() / 3 + 1;
    std::optional<std::string> closest;
    for (const std::string_view candidate : candidates) {
        if (candidate == typed ||
            std::max(candidate.size(), typed.size()) - std::min(candidate.size(), typed.size()) >= bound)
            continue;
        if (const std::size_t distance = typingDistance(wanted, lowerCased(candidate)); distance < bound) {
            bound = distance;
            closest = candidate;
        }
    }
    return closest;
}

std::string didYouMean(std::string_view typed, const Names& candidates) {
    const auto closest = closestTo(typed, candidates);
    return closest ? "; did you mean " + quote(*closest) + "?" : "";
}

std::string suggestOrList(std::string_view typed, const Names& candidates) {
    std::string suggestion = didYouMean(typed, candidates);
    return suggestion.empty() && !candidates.empty() ? "; it can be " + listOfChoices(candidates) : suggestion;
}

std::string withCommas(double whole) {
    std::string digits = fmt::format("{:.0f}", whole);
    for (std::size_t end = digits.size(); end > 3;)
        digits.insert(end -= 3, 1, ',');
    return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string lowerCased(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

} // namespace stateyard::inline support
