// Indented lines of code in the dialect.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace stateyard::codegen {

class Lines {
public:
    template <typename... Arguments>
    void add(fmt::format_string<Arguments...> form, Arguments&&... arguments) {
        lines_.push_back(fmt::format(form, std::forward<Arguments>(arguments)...));
    }
    void add(const Lines& more);
    void addIndented(const Lines& more);
    // Each line of a designer's note.
    void note(std::string_view text);

    void block(std::string_view head, const Lines& body, std::string_view end = "}");
    // Without braces where the body is one line.
    void when(std::string_view condition, const Lines& body);
    void branch(std::string_view condition, const Lines& then, const Lines& otherwise);
    // A block, and the blank line that ends a member.
    void member(std::string_view head, const Lines& body);
    void endMember() { lines_.emplace_back(); }

    bool empty() const { return lines_.empty(); }
    std::size_t size() const { return lines_.size(); }
    const std::string& front() const { return lines_.front(); }
    std::string text() const;
    bool operator==(const Lines&) const = default;

private:
    std::vector<std::string> lines_;
};

template <typename... Arguments>
Lines lineOf(fmt::format_string<Arguments...> form, Arguments&&... arguments) {
    Lines lines;
    lines.add(form, std::forward<Arguments>(arguments)...);
    return lines;
}

class Switch {
public:
    // The body must end in `break` or `return`. A label with the same body as the one before it shares that.
    void add(const std::string& label, Lines body);
    // Adds the `break`, and leaves out a case that does nothing.
    void addStatements(const std::string& label, Lines body);

    bool empty() const { return cases_.empty(); }
    // Just `otherwise`, if there is no case.
    Lines on(std::string_view subject, const Lines& otherwise = {}) const;

private:
    struct Case {
        std::vector<std::string> labels;
        Lines body;
    };

    std::vector<Case> cases_;
};

std::string joined(const std::vector<std::string>& parts, std::string_view between = ", ");

} // namespace stateyard::codegen
