#include "runtime/vm/unicode.h"

#include "runtime/vm/unicode_tables.h"

#include <span>

namespace stateyard::vm {
namespace {

unsigned markOrderOf(char32_t character) {
    return std::prev(std::ranges::upper_bound(markOrders, character, {}, &MarkOrder::first))->order;
}

// Gives a text's characters in Unicode's form NFD.
class DecomposedText {
public:
    explicit DecomposedText(std::string_view text) : rest_(text) {}

    bool atEnd() const { return taken_ == size_ && rest_.empty(); }

    char32_t next() {
        if (taken_ == size_)
            readLetterWithMarks();
        return characters_[taken_++];
    }

private:
    static constexpr std::size_t longestDecomposition = 4;

    void readLetterWithMarks() {
        taken_ = size_ = 0;
        add(takeCharacter(rest_));
        while (!rest_.empty() && size_ + longestDecomposition <= characters_.size()) {
            std::string_view after = rest_;
            const char32_t mark = takeCharacter(after);
            if (markOrderOf(mark) == 0)
                return;
            rest_ = after;
            add(mark);
        }
    }

    void add(char32_t character) {
        const std::span all(decompositions);
        const auto row = std::ranges::lower_bound(all, character, {}, &Decomposition::whole);
        if (row != all.end() && row->whole == character) {
            add(row->first);
            if (row->second != 0)
                add(row->second);
        } else if (character >= 0xAC00 && character <= 0xD7A3) {
            addHangul(character - 0xAC00);
        } else {
            insertInOrder(character);
        }
    }

    // Syllables are numbered by their first consonant, their vowel and their last consonant, if any.
    void addHangul(char32_t syllable) {
        constexpr char32_t vowels = 21;
        constexpr char32_t endings = 28;
        insertInOrder(0x1100 + syllable / endings / vowels);
        insertInOrder(0x1161 + syllable / endings % vowels);
        if (syllable % endings != 0)
            insertInOrder(0x11A7 + syllable % endings);
    }

    void insertInOrder(char32_t character) {
        const unsigned order = markOrderOf(character);
        std::size_t position = size_++;
        for (; order != 0 && position > 0 && markOrderOf(characters_[position - 1]) > order; --position)
            characters_[position] = characters_[position - 1];
        characters_[position] = character;
    }

    std::string_view rest_;
    std::array<char32_t, 32> characters_{};
    std::size_t size_ = 0;
    std::size_t taken_ = 0;
};

} // namespace

char32_t takeCharacter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80)
        return lead;
    const unsigned more = lead >= 0xF0 ? 3 : (lead >= 0xE0 ? 2 : 1);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < more)
        return replacementCharacter;
    char32_t character = lead & (0x3FU >> more);
    for (const char byte : text.substr(0, more)) {
        if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80)
            return replacementCharacter;
        character = character << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    text.remove_prefix(more);
    return character;
}

std::weak_ordering compareNames(std::string_view one, std::string_view other) {
    if (isAscii(one) && isAscii(other))
        return one <=> other;
    DecomposedText left(one);
    DecomposedText right(other);
    while (!left.atEnd() && !right.atEnd()) {
        if (const auto order = left.next() <=> right.next(); std::is_neq(order))
            return order;
    }
    return right.atEnd() <=> left.atEnd();
}

} // namespace stateyard::vm
