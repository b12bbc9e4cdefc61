// Mermaid's stateDiagram-v2.
#include "core/exchange/common/generated_mark.h"
#include "core/exchange/diagrams/diagram_content.h"
#include "core/exchange/diagrams/diagram_graph.h"
#include "core/exchange/diagrams/diagrams.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

namespace stateyard::exchange::diagrams {
namespace {

bool isMermaidLetter(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

// Labels pass through Mermaid's lexer, then Markdown, then HTML. This leaves alone what means nothing to all three.
bool isPlainInMermaid(std::string_view line, std::size_t at) {
    const char before = at > 0 ? line[at - 1] : ' ';
    const char after = at + 1 < line.size() ? line[at + 1] : ' ';
    switch (line[at]) {
    // The lexer takes any line that holds "direction TB" for that command.
    case ' ': return at < 9 || lowerCased(line.substr(at - 9, 9)) != "direction";
    case '_': return isMermaidLetter(before) && isMermaidLetter(after);
    case '[': return after != '[';
    case '(': return before != ']';
    case '.':
    case ')': return line.find_first_not_of("0123456789") != at; // a numbered list
    case '+':
    case '-':
    case '=': return at > 0;
    default: return isMermaidLetter(line[at]) || std::string_view(",'!?/]").find(line[at]) != std::string_view::npos;
    }
}

std::string escapedForMermaid(std::string_view line) {
    std::string text;
    for (std::size_t at = 0; at < line.size(); ++at)
        text += isPlainInMermaid(line, at) ? std::string(1, line[at]) : fmt::format("#{};", int{line[at]});
    return text;
}

std::string mermaidText(const TextLines& lines) {
    return join(lines, "<br>", escapedForMermaid);
}

// In YAML's single quotes. Mermaid takes angle brackets for HTML even here, and has no escape for them in a title.
std::string mermaidTitle(std::string_view name) {
    std::string title = "'";
    for (const char byte : name) {
        if (byte == '<' || byte == '>')
            title += byte == '<' ? "＜" : "＞";
        else
            title.append(byte == '\'' ? 2 : 1, byte);
    }
    return title + "'";
}

// Mermaid's `maxTextSize`, which a diagram cannot raise for itself. The front matter does not count.
constexpr std::size_t mostMermaidCharacters = 50'000;

// As JavaScript counts: a character of four bytes is two.
std::size_t lengthInUtf16(std::string_view text) {
    std::size_t length = 0;
    while (!text.empty())
        length += takeUtf8(text).code > 0xFFFF ? 2 : 1;
    return length;
}

std::string withoutIndents(std::string_view text) {
    std::string flat;
    for (const char byte : text) {
        if (byte != ' ' || !flat.ends_with('\n'))
            flat += byte;
    }
    return flat;
}

class MermaidWriter {
public:
    explicit MermaidWriter(const Machine& machine) : machine_(machine), content_(machine) {}

    format::Exported write() {
        text_ = "stateDiagram-v2\n";
        if (content_.isFramed() || content_.hasCard())
            writeState(rootState, 1);
        if (!content_.isFramed())
            writeInside(rootState, 1);
        writeArrows(content_.arrowsAcross(), 1);
        text_ += afterwards_;
        std::vector<std::string> losses = content_.losses();
        if (hasChoices_)
            losses.emplace_back("the names of choices are left out: Mermaid draws a bare diamond");
        const std::string& name = content_[rootState].title;
        if (name.find_first_of("<>") != std::string::npos)
            losses.emplace_back("the title has ＜ and ＞ in place of < and >, which Mermaid would take for HTML");
        if (lengthInUtf16(text_) > mostMermaidCharacters)
            text_ = withoutIndents(text_);
        if (const std::size_t length = lengthInUtf16(text_); length > mostMermaidCharacters)
            losses.push_back(
                fmt::format("Mermaid will not draw this diagram: it has {} characters, and the limit is {}; "
                            "raise 'maxTextSize' where Mermaid is set up, or export DOT or SVG",
                            length, mostMermaidCharacters));
        return {fmt::format("---\n# {}\ntitle: {}\n---\n{}", generatedMark, mermaidTitle(name), text_),
                std::move(losses)};
    }

private:
    void line(int depth, const std::string& text) { text_ += fmt::format("{:{}}{}\n", "", 4 * depth, text); }

    void writeState(StateHandle handle, int depth) {
        const State& state = machine_[handle];
        const DiagramState& words = content_[handle];
        const std::string id = DiagramContent::idOf(handle);
        const std::string declaration = fmt::format("state \"{}\" as {}", escapedForMermaid(words.title), id);
        // Only a plain box can hold more than its name.
        TextLines beside = words.code + words.note;
        if (handle == rootState ? content_.isFramed() : content_.isBlock(handle)) {
            line(depth, declaration + " {");
            writeInside(handle, depth + 1);
            line(depth, "}");
        } else if (state.kind == StateKind::Choice) {
            line(depth, fmt::format("state {} <<choice>>", id));
            line(depth, fmt::format("%% {}{} is {}", nameComment, id, escapedForMermaid(words.title)));
            hasChoices_ = true;
        } else {
            line(depth, declaration);
            if (!words.code.empty())
                line(depth, id + " : " + mermaidText(words.code));
            beside = words.note;
        }
        if (state.kind == StateKind::Final)
            line(depth, id + " --> [*]");
        if (!beside.empty())
            afterwards_ += fmt::format("    note right of {} : {}\n", id, mermaidText(beside));
        if (state.colour)
            afterwards_ += fmt::format("    style {} fill:{},stroke:{},color:#1d2433\n", id, fillTextOf(*state.colour),
                                       colourText(*state.colour));
    }

    void writeInside(StateHandle parent, int depth) {
        // A state belongs to the last block that names it, so a deep start must come before its own block.
        for (const StateHandle start : content_[parent].starts) {
            if (machine_[start].parent != parent)
                line(depth, "[*] --> " + DiagramContent::idOf(start));
        }
        bool isFirst = true;
        for (const std::vector<StateHandle>& area : content_.areasOf(parent)) {
            if (!std::exchange(isFirst, false))
                line(depth, "--");
            for (const StateHandle child : area)
                writeState(child, depth);
        }
        for (const StateHandle start : content_[parent].starts) {
            if (machine_[start].parent == parent)
                line(depth, "[*] --> " + DiagramContent::idOf(start));
        }
        writeArrows(content_.arrowsInside(parent), depth);
    }

    void writeArrows(const std::vector<DiagramArrow>& arrows, int depth) {
        for (const DiagramArrow& arrow : arrows)
            line(depth, fmt::format("{} --> {}{}{}", DiagramContent::idOf(arrow.from), DiagramContent::idOf(arrow.to),
                                    arrow.label.empty() ? "" : " : ", mermaidText(arrow.label)));
    }

    const Machine& machine_;
    DiagramContent content_;
    std::string text_;
    std::string afterwards_; // notes and styles, which work only outside all blocks
    bool hasChoices_ = false;
};

} // namespace

format::Exported writeMermaid(const Machine& machine) {
    return MermaidWriter(machine).write();
}

} // namespace stateyard::exchange::diagrams
