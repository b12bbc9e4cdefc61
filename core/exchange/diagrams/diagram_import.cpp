// Finds the state diagram in a file or in pasted text.
#include "core/exchange/diagrams/diagram_readers.h"
#include "core/exchange/diagrams/diagrams.h"
#include "core/exchange/diagrams/line_scanner.h"

#include <fmt/core.h>

namespace stateyard::exchange::diagrams {
namespace {

struct Block {
    Lines lines;
    bool isPlantUml = false;

    std::optional<std::string> otherKind() const {
        return isPlantUml ? otherKindOfPlantUml(lines) : otherKindOfMermaid(lines);
    }
};

// Markdown's code blocks, and those of Azure DevOps, which have colons.
std::vector<Block> blocksIn(Lines lines) {
    std::vector<Block> blocks;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        LineScanner words(line->text);
        const bool isPlantUml = words.rest().starts_with("@start");
        // In a block that names no language, or in HTML.
        if (words.rest().starts_with("stateDiagram")) {
            const auto end = std::find_if(line, lines.end(), [](const TextLine& one) {
                return trimmed(one.text).starts_with("```") || trimmed(one.text).starts_with("</");
            });
            blocks.push_back({{line, end}});
            line = end - 1;
            continue;
        }
        const std::string fence(words.takeFirst(words.rest().find_first_not_of("`~:")));
        words.take("{");
        const bool isMermaid = words.take("mermaid");
        if (!isPlantUml && (fence.size() < 3 || !(isMermaid || words.take("plantuml") || words.take("puml"))))
            continue;
        const auto end = std::find_if(line + 1, lines.end(), [&](const TextLine& one) {
            return trimmed(one.text).starts_with(isPlantUml ? "@end" : fence);
        });
        if (const Lines inside(isPlantUml ? line : line + 1, end); !inside.empty())
            blocks.push_back({inside, !isMermaid});
        line = end == lines.end() ? end - 1 : end;
    }
    return blocks;
}

// People also copy a diagram without its first line.
bool isInsideOfDiagram(Lines lines) {
    const auto first = std::ranges::find_if(lines, [](const TextLine& line) { return !trimmed(line.text).empty(); });
    const auto isStart = [](const TextLine& line) {
        LineScanner words(line.text);
        return words.take("[*]") && words.take("-");
    };
    return first != lines.end() &&
           (first->text.find("->") != std::string_view::npos || LineScanner(first->text).takeWord("state")) &&
           std::ranges::any_of(lines, isStart);
}

format::Imported importDiagramText(std::string_view markup, const std::string& name) {
    const std::string text = replaceAll(std::string(markup), noBreakSpace, " ");
    std::vector<TextLine> lines = linesIn(text);
    for (TextLine& line : text.find("> ```") != std::string::npos ? std::span(lines) : std::span<TextLine>())
        line.text.remove_prefix(line.text.starts_with('>') ? 1 : 0);
    std::vector<Block> blocks = otherKindOfMermaid(lines) ? blocksIn(lines) : std::vector<Block>();
    if (blocks.empty())
        blocks.push_back({lines, isInsideOfDiagram(lines)});
    const auto first = std::ranges::find_if(blocks, [](const Block& block) { return !block.otherKind(); });
    if (first == blocks.end())
        throw ImportFailure(lines.empty() ? 0 : blocks.front().lines.front().number,
                            fmt::format("this is {}, but only a state diagram of Mermaid or PlantUML can be imported",
                                        *blocks.front().otherKind()));
    DiagramGraph graph(name);
    graph.line = first->lines.front().number;
    (first->isPlantUml ? readPlantUml : readMermaid)(first->lines, graph);
    MachineBuilder builder(replaceAll(graph[NodeId()].title, "\n", " "));
    if (graph.nodes.size() == 1 && !graph.unread.empty())
        throw ImportFailure(graph.unread.front().line, "no state was found, and the line " +
                                                           quote(excerptOf(graph.unread.front().text)) +
                                                           " was not understood");
    if (graph.nodes.size() == 1)
        throw ImportFailure(first->lines.front().number, "this state diagram has no states");
    buildMachine(std::move(graph), builder);
    for (const Block& block : blocks) {
        if (const auto kind = block.otherKind(); &block != &*first)
            builder.remark(block.lines.front().number, kind ? *kind + " is left out"
                                                            : "only the first state diagram was imported; to add this "
                                                              "one, copy its text and paste it onto the canvas");
    }
    return builder.finish();
}

} // namespace

Expected<format::Imported, json::ReadError> importDiagram(std::string_view bytes, const std::string& name) {
    return importText(bytes, [&](std::string_view text) { return importDiagramText(text, name); });
}

} // namespace stateyard::exchange::diagrams
