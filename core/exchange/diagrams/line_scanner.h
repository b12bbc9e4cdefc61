// Reads one line of a diagram's text from the left.
#pragma once

#include "core/support/text.h"

namespace stateyard::exchange::diagrams {

// Each `take` skips the blanks after what it takes. If it finds nothing, it takes nothing.
class LineScanner {
public:
    explicit LineScanner(std::string_view line) : rest_(trimmed(line)) {}

    std::string_view rest() const { return rest_; }
    bool atEnd() const { return rest_.empty(); }

    std::string_view takeFirst(std::size_t bytes) {
        const std::string_view taken = rest_.substr(0, bytes);
        rest_ = trimmed(rest_.substr(taken.size()));
        return taken;
    }
    std::string_view takeRest() { return takeFirst(rest_.size()); }
    std::string_view takeUntil(std::string_view anyOf) { return takeFirst(rest_.find_first_of(anyOf)); }

    // In any letter case. `text` is in small letters.
    bool take(std::string_view text) {
        return lowerCased(rest_.substr(0, text.size())) == text && !takeFirst(text.size()).empty();
    }
    // The same, where a blank or the end follows.
    bool takeWord(std::string_view word) {
        return (rest_.size() <= word.size() || rest_[word.size()] == ' ' || rest_[word.size()] == '\t') && take(word);
    }

    // What lies between the two.
    std::optional<std::string_view> takeBetween(std::string_view open, std::string_view close) {
        const std::size_t end = rest_.starts_with(open) ? rest_.find(close, open.size()) : std::string_view::npos;
        if (end == std::string_view::npos)
            return std::nullopt;
        return takeFirst(end + close.size()).substr(open.size(), end - open.size());
    }

private:
    std::string_view rest_;
};

} // namespace stateyard::exchange::diagrams
