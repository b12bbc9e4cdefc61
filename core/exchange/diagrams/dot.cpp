// Graphviz DOT. A state with children is a cluster, which arrows reach by way of a node inside it.
#include "core/exchange/common/generated_mark.h"
#include "core/exchange/diagrams/diagram_content.h"
#include "core/exchange/diagrams/diagrams.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::diagrams {
namespace {

std::string escapedForDot(std::string_view line) {
    // Its lexer refuses a longer stretch without a backslash, and drops a backslash with a line break.
    constexpr std::size_t longestStretch = 2000;
    std::string text;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (at % longestStretch == longestStretch - 1)
            text += "\\\n";
        if (line[at] == '"' || line[at] == '\\')
            text += '\\';
        text += line[at];
        // It reads HTML's entities in any label.
        if (line[at] == '&' && at + 1 < line.size() && line[at + 1] != '&' && line[at + 1] != ' ')
            text += "amp;";
    }
    return text;
}

// The title is centred, and the lines under it start on the left.
std::string dotLabel(const TextLines& centred, const TextLines& onTheLeft = {}) {
    std::string text = join(centred, "\\n", escapedForDot);
    if (!onTheLeft.empty())
        text += (text.empty() ? "" : "\\n") + join(onTheLeft, "\\l", escapedForDot) + "\\l";
    return "label=\"" + text + '"';
}

class DotWriter {
public:
    explicit DotWriter(const Machine& machine) : machine_(machine), content_(machine) {
        for (const StateHandle state : machine.subtree())
            std::ranges::copy(content_.arrowsInside(state), std::back_inserter(arrows_));
        std::ranges::copy(content_.arrowsAcross(), std::back_inserter(arrows_));
        for (const DiagramArrow& arrow : arrows_) {
            for (const auto& [end, other] : {std::pair(arrow.from, arrow.to), {arrow.to, arrow.from}}) {
                if (holds(end, other))
                    reachedFromInside_.insert(end);
            }
        }
    }

    format::Exported write() {
        text_ = fmt::format("digraph {{\n  // {}\n", generatedMark);
        line(1, fmt::format("graph [{}, labelloc=t, compound=true, newrank=true, fontname=Helvetica, fontsize=16]",
                            dotLabel({content_[rootState].title})));
        line(1, R"(node [shape=box, style="rounded,filled", fillcolor=white, color="#566176", fontname=Helvetica, )"
                "fontsize=12]");
        line(1, R"(edge [color="#566176", fontname=Helvetica, fontsize=10, arrowsize=0.8])");
        if (content_.isFramed() || content_.hasCard())
            writeState(rootState, 1);
        if (!content_.isFramed())
            writeInside(rootState, 1);
        for (const DiagramArrow& arrow : arrows_) {
            const std::string stops =
                stopAtBorder("ltail", arrow.from, arrow.to) + stopAtBorder("lhead", arrow.to, arrow.from);
            // A label is placed before its arrow is cut at the border, and can be left far from it. An xlabel is not.
            line(1, fmt::format("{} -> {} [{}{}{}]", DiagramContent::idOf(arrow.from), DiagramContent::idOf(arrow.to),
                                stops.empty() ? "" : "minlen=2, x", dotLabel(arrow.label), stops));
        }
        return {text_ + "}\n", content_.losses()};
    }

private:
    void line(int depth, const std::string& text) { text_ += fmt::format("{:{}}{}\n", "", 2 * depth, text); }

    bool isCluster(StateHandle state) const {
        return state == rootState ? content_.isFramed() : content_.isBlock(state);
    }
    bool holds(StateHandle outer, StateHandle inner) const {
        return isCluster(outer) && (machine_.isAtOrInside(inner, outer));
    }
    std::string stopAtBorder(std::string_view key, StateHandle end, StateHandle other) const {
        return isCluster(end) && !holds(end, other) ? fmt::format(", {}=cluster_{}", key, DiagramContent::idOf(end))
                                                    : "";
    }

    std::string lookOf(StateHandle handle) const {
        const State& state = machine_[handle];
        const bool isRegion =
            handle != rootState && machine_[state.parent].kind == StateKind::Parallel && !state.isHistory();
        std::string look;
        if (isRegion || isCluster(handle))
            look = fmt::format(R"(, style="rounded,filled{}")", isRegion ? ",dashed" : "");
        if (state.colour)
            look +=
                fmt::format(R"(, fillcolor="{}", color="{}")", fillTextOf(*state.colour), colourText(*state.colour));
        else if (isCluster(handle))
            look += fmt::format(R"(, fillcolor="{}", color="#566176")",
                                machine_.depth(handle) % 2 == 1 ? "#e6edf9" : "#f3f7fd");
        if (isCluster(handle))
            return look + ", fontsize=12";
        if (handle == rootState)
            return look + ", shape=note, style=filled";
        if (state.kind == StateKind::Choice)
            return look + ", shape=diamond";
        if (state.isHistory())
            return look + ", shape=ellipse";
        return state.kind == StateKind::Final ? look + ", peripheries=2" : look;
    }

    void writeState(StateHandle handle, int depth) {
        const DiagramState& words = content_[handle];
        const std::string id = DiagramContent::idOf(handle);
        const bool isParallel = machine_[handle].kind == StateKind::Parallel;
        const std::string attributes =
            dotLabel({words.title + (isParallel ? " (parallel)" : "")}, words.note + words.code) + lookOf(handle);
        if (!isCluster(handle)) {
            line(depth, fmt::format("{} [{}]", id, attributes));
            return;
        }
        line(depth, fmt::format("subgraph cluster_{} {{", id));
        line(depth + 1, fmt::format("graph [{}]", attributes));
        // An arrow cannot stop at the border from the inside, so there the node shows, and says whom it stands for.
        if (reachedFromInside_.contains(handle))
            line(depth + 1,
                 fmt::format(R"({} [{}, shape=tab, style="", fontsize=10, height=0.3])", id, dotLabel({words.title})));
        else
            line(depth + 1, id + " [shape=point, style=invis]");
        writeInside(handle, depth + 1);
        line(depth, "}");
    }

    void writeInside(StateHandle parent, int depth) {
        for (const StateHandle child : machine_[parent].children)
            writeState(child, depth);
        const std::string dot = DiagramContent::idOf(parent) + "_start";
        if (!content_[parent].starts.empty())
            line(depth, dot + R"( [shape=point, width=0.12, fillcolor="#566176"])");
        for (const StateHandle start : content_[parent].starts) {
            line(depth, fmt::format("{} -> {}{}", dot, DiagramContent::idOf(start),
                                    isCluster(start) ? " [lhead=cluster_" + DiagramContent::idOf(start) + "]" : ""));
        }
    }

    const Machine& machine_;
    DiagramContent content_;
    std::vector<DiagramArrow> arrows_;
    std::set<StateHandle> reachedFromInside_;
    std::string text_;
};

} // namespace

format::Exported writeDot(const Machine& machine) {
    return DotWriter(machine).write();
}

} // namespace stateyard::exchange::diagrams
