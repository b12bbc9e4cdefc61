// PlantUML's state diagram, in the syntax that versions since 2020 share.
#include "core/exchange/common/generated_mark.h"
#include "core/exchange/diagrams/diagram_content.h"
#include "core/exchange/diagrams/diagram_graph.h"
#include "core/exchange/diagrams/diagrams.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

namespace stateyard::exchange::diagrams {
namespace {

// Its markup is made of doubled signs, and of single ones at the start of a line.
bool isPlainInPlantUml(std::string_view line, std::size_t at) {
    const char byte = line[at];
    if (static_cast<unsigned char>(byte) >= 0x80 || std::isalnum(static_cast<unsigned char>(byte)) != 0)
        return true;
    if (std::string_view(" (),?").find(byte) != std::string_view::npos)
        return true;
    const char before = at > 0 ? line[at - 1] : '\0';
    const char after = at + 1 < line.size() ? line[at + 1] : '\0';
    // A block comment is between /' and '/.
    if (byte == after || (byte == '\'' && (before == '/' || after == '/')))
        return false;
    const std::string_view harmless = at == 0 ? "[/" : "[]/'.:;+-*=_!|";
    return harmless.find(byte) != std::string_view::npos;
}

std::string escapedForPlantUml(std::string_view line) {
    // It takes each of these for a straight quote.
    constexpr std::u32string_view quotes = U"“”«»";
    std::string text;
    for (std::string_view rest = line; !rest.empty();) {
        const std::size_t at = line.size() - rest.size();
        const Utf8Character character = takeUtf8(rest);
        if (isPlainInPlantUml(line, at) && quotes.find(character.code) == quotes.npos)
            text += character.bytes;
        else
            text += fmt::format("<U+{:04X}>", static_cast<unsigned>(character.code));
    }
    return text;
}

std::string plantUmlText(const TextLines& lines) {
    return join(lines, "\\n", escapedForPlantUml);
}

class PlantUmlWriter {
public:
    explicit PlantUmlWriter(const Machine& machine) : machine_(machine), content_(machine) {
        for (const DiagramArrow& arrow : content_.arrowsAcross())
            noteCrossing(arrow.from, arrow.to);
        for (const StateHandle state : machine.subtree()) {
            for (const StateHandle start : content_[state].starts) {
                if (machine[start].parent != state)
                    noteCrossing(machine.childToward(state, start), start);
            }
        }
    }

    format::Exported write() {
        text_ = fmt::format("@startuml\n' {}\ntitle {}\nhide empty description\n", generatedMark,
                            escapedForPlantUml(content_[rootState].title));
        if (content_.isFramed() || content_.hasCard())
            writeState(rootState, 0);
        if (!content_.isFramed())
            writeInside(rootState, 0);
        writeArrows(content_.arrowsAcross(), 0);
        text_ += "@enduml\n";
        std::vector<std::string> losses = content_.losses();
        if (hasChoices_)
            losses.emplace_back("the names of choices are left out: PlantUML draws a bare diamond");
        if (!crossed_.empty())
            losses.emplace_back("PlantUML lets no arrow leave or enter a region, so where one does, the regions are "
                                "dashed states in a state marked (parallel)");
        return {std::move(text_), std::move(losses)};
    }

private:
    void line(int depth, const std::string& text) { text_ += fmt::format("{:{}}{}\n", "", 2 * depth, text); }

    // Such an arrow is written outside all blocks, from where no state in a region can be named.
    void noteCrossing(StateHandle from, StateHandle to) {
        for (StateHandle end : {from, to}) {
            while (end != rootState) {
                end = machine_[end].parent;
                if (machine_[end].kind == StateKind::Parallel)
                    crossed_.insert(end);
            }
        }
    }

    std::string lookOf(StateHandle handle) const {
        const State& state = machine_[handle];
        const bool isDashed = handle != rootState && crossed_.contains(state.parent) && !state.isHistory();
        std::string look = state.colour ? " " + fillTextOf(*state.colour) : "";
        if (state.colour || isDashed)
            look += fmt::format(" ##{}{}", isDashed ? "[dashed]" : "",
                                state.colour ? colourText(*state.colour).substr(1) : "");
        return look;
    }

    void writeState(StateHandle handle, int depth) {
        const State& state = machine_[handle];
        const DiagramState& words = content_[handle];
        const std::string id = DiagramContent::idOf(handle);
        const std::string declaration = fmt::format("state \"{}{}\" as {}{}", escapedForPlantUml(words.title),
                                                    crossed_.contains(handle) ? parallelMark : "", id, lookOf(handle));
        const bool isDiamond = state.kind == StateKind::Choice && !content_.isBlock(handle);
        if (handle == rootState ? content_.isFramed() : content_.isBlock(handle)) {
            line(depth, declaration + " {");
            writeInside(handle, depth + 1);
            line(depth, "}");
        } else {
            line(depth, isDiamond ? fmt::format("state {} <<choice>>", id) : declaration);
        }
        if (isDiamond)
            line(depth, fmt::format("' {}{} is {}", nameComment, id, escapedForPlantUml(words.title)));
        hasChoices_ = hasChoices_ || isDiamond;
        if (!isDiamond && !words.code.empty())
            line(depth, id + " : " + plantUmlText(words.code));
        if (const TextLines beside = isDiamond ? words.code + words.note : words.note; !beside.empty())
            line(depth, fmt::format("note right of {} : {}", id, plantUmlText(beside)));
        if (state.kind == StateKind::Final)
            line(depth, id + " --> [*]");
    }

    void writeInside(StateHandle parent, int depth) {
        bool isFirst = true;
        for (const std::vector<StateHandle>& area : content_.areasOf(parent)) {
            if (!std::exchange(isFirst, false) && !crossed_.contains(parent))
                line(depth, "--");
            for (const StateHandle child : area)
                writeState(child, depth);
        }
        for (const StateHandle start : content_[parent].starts)
            line(depth, "[*] --> " + DiagramContent::idOf(start));
        writeArrows(content_.arrowsInside(parent), depth);
    }

    void writeArrows(const std::vector<DiagramArrow>& arrows, int depth) {
        for (const DiagramArrow& arrow : arrows)
            line(depth, fmt::format("{} --> {}{}{}", DiagramContent::idOf(arrow.from), DiagramContent::idOf(arrow.to),
                                    arrow.label.empty() ? "" : " : ", plantUmlText(arrow.label)));
    }

    const Machine& machine_;
    DiagramContent content_;
    std::set<StateHandle> crossed_; // parallel states that cannot be divided by lines
    std::string text_;
    bool hasChoices_ = false;
};

} // namespace

format::Exported writePlantUml(const Machine& machine) {
    return PlantUmlWriter(machine).write();
}

} // namespace stateyard::exchange::diagrams
