// Reads Mermaid's stateDiagram.
#include "core/exchange/diagrams/diagram_readers.h"
#include "core/exchange/diagrams/line_scanner.h"
#include "core/support/containers.h"

namespace stateyard::exchange::diagrams {
namespace {

// The lines between the two lines of ---, and those after them.
std::pair<Lines, Lines> splitFrontMatter(Lines lines) {
    const auto isRule = [](const TextLine& line) { return trimmed(line.text) == "---"; };
    const auto first = std::ranges::find_if(lines, [](const TextLine& line) { return !trimmed(line.text).empty(); });
    const auto last =
        first != lines.end() && isRule(*first) ? std::find_if(first + 1, lines.end(), isRule) : lines.end();
    return last == lines.end() ? std::pair(Lines(), lines)
                               : std::pair(Lines(first + 1, last), Lines(last + 1, lines.end()));
}

// The one that names the kind of diagram. Settings between %%{ and }%% can take several lines.
Lines::iterator headerIn(Lines lines) {
    bool isInSettings = false;
    return std::ranges::find_if(lines, [&](const TextLine& line) {
        const std::string_view text = trimmed(line.text);
        const bool isSkipped = isInSettings || text.empty() || text.starts_with("%%");
        isInSettings = (isInSettings || text.starts_with("%%{")) && text.find("}%%") == std::string_view::npos;
        return !isSkipped;
    });
}

class MermaidReader {
public:
    MermaidReader(Lines lines, DiagramGraph& graph) : graph_(graph) {
        const auto [front, rest] = splitFrontMatter(lines);
        for (const TextLine& line : front) {
            graph_.line = line.number;
            readFrontMatter(line.text);
        }
        lines_ = {headerIn(rest), rest.end()};
        if (lines_.size() < rest.size() &&
            std::ranges::any_of(rest.first(rest.size() - lines_.size()),
                                [](const TextLine& line) { return !trimmed(line.text).empty(); }))
            graph_.leaveOut("comments");
    }

    void read() {
        nextLine();
        line_.takeUntil(" \t");
        do {
            while (!line_.atEnd())
                readStatement();
        } while (nextLine());
        graph_.requireAllClosed();
    }

private:
    bool nextLine() {
        if (lines_.empty())
            return false;
        graph_.line = lines_.front().number;
        line_ = LineScanner(lines_.front().text);
        lines_ = lines_.subspan(1);
        return true;
    }

    void readFrontMatter(std::string_view text) {
        LineScanner line(text);
        if (line.take("#")) {
            graph_.readComment(line.rest());
        } else if (text.starts_with("title:") && line.take("title:")) {
            const std::string_view title = line.rest();
            const bool isQuoted =
                title.size() > 1 && title.front() == title.back() && (title.front() == '\'' || title.front() == '"');
            graph_[NodeId()].title =
                isQuoted ? replaceAll(std::string(title.substr(1, title.size() - 2)), "''", "'") : title;
        } else if (!line.atEnd()) {
            graph_.leaveOut("styles and settings");
        }
    }

    bool hasOneArrow() const {
        const std::string_view head = line_.rest().substr(0, line_.rest().find_first_of(":{\""));
        return head.find("-->") != std::string_view::npos && head.find("-->") == head.rfind("-->");
    }

    // A keyword that is followed by an arrow or a colon is the id of a state.
    bool takeKeyword(std::string_view word) {
        LineScanner ahead = line_;
        if (!ahead.takeWord(word) || ahead.atEnd() || ahead.rest().starts_with("-->") || hasOneArrow() ||
            ahead.rest().starts_with(':'))
            return false;
        line_ = ahead;
        return true;
    }

    void readStatement() {
        if (line_.take("%%") || line_.take("#"))
            graph_.readComment(plainTextOf(line_.takeRest()));
        else if (line_.take("}"))
            graph_.closeBlock();
        else if (line_.take("{"))
            graph_.openBlock(lastDeclared_);
        else if (line_.takeWord("--"))
            graph_.divideBlock();
        else if (takeKeyword("state"))
            readState();
        else if (takeKeyword("note"))
            readNote();
        else if (!line_.take(";") && !readSetting())
            readNamedStatement();
    }

    bool readSetting() {
        if (takeKeyword("style")) {
            readStyle();
        } else if (line_.take("acctitle") || line_.take("accdescr")) {
            const bool isBlock = !line_.take(":") && line_.take("{");
            addLines(graph_[NodeId()].notes, graph_.line, isBlock ? textUntil("}") : takeText());
        } else if (std::ranges::any_of(std::array{"direction", "classdef", "class", "scale", "hide", "click"},
                                       [this](const char* word) { return takeKeyword(word); })) {
            graph_.leaveOut("styles and settings");
            line_.takeRest();
        } else {
            return false;
        }
        return true;
    }

    void readStyle() {
        const auto node = graph_.find(line_.takeUntil(" \t"));
        const std::string_view style = line_.takeRest();
        std::optional<Colour> colour;
        for (const std::string_view key : {"fill:", "stroke:"}) {
            if (const std::size_t at = style.find(key); at != std::string_view::npos && (!colour || graph_.isOwnExport))
                colour = parseColour(style.substr(at + key.size(), 7));
        }
        if (node && colour)
            graph_[*node].colour = colour;
        else
            graph_.leaveOut("styles and settings");
    }

    // The rest of this line and the following lines, up to one that begins or ends with `end`.
    std::string textUntil(std::string_view end) {
        const std::uint32_t first = graph_.line;
        std::string text;
        do {
            const std::string line = lowerCased(line_.rest());
            const std::size_t at = line.starts_with(end) ? 0
                                   : line.ends_with(end) ? line.size() - end.size()
                                                         : line.size();
            text.append(line_.takeFirst(at)).append("\n");
            if (line_.take(end))
                return plainTextOf(text);
        } while (nextLine());
        throw ImportFailure(first, "this text has no " + quote(end) + " at its end");
    }

    // Mermaid allows no - and no blank in an id, but people write them.
    std::string_view takeId(bool allowsBlanks = false) {
        const std::string_view rest = line_.rest();
        std::size_t end = 0;
        while (end < rest.size() &&
               std::string_view(allowsBlanks ? ":{};" : " \t:{};").find(rest[end]) == std::string_view::npos &&
               std::ranges::none_of(std::array{"--", "->", "%%", "<<", "[["},
                                    [&](const char* mark) { return rest.substr(end).starts_with(mark); }))
            ++end;
        const std::string_view id = trimmed(line_.takeFirst(end));
        if (line_.take(":::")) {
            line_.takeUntil(" \t:-{");
            graph_.leaveOut("styles and settings");
        }
        return id;
    }

    // Up to a comment, or to a semicolon that ends the line and no character's code.
    std::string takeText() {
        std::string text = plainTextOf(line_.takeFirst(line_.rest().find(" %%")));
        text.resize(text.ends_with(';') && !graph_.isOwnExport ? text.size() - 1 : text.size());
        return text;
    }

    void readState() {
        const auto title = line_.takeBetween("\"", "\"");
        const std::string_view id = !title || line_.takeWord("as") ? takeId() : *title;
        if (id.empty())
            return graph_.keepUnread("state " + std::string(line_.takeRest()));
        lastDeclared_ = graph_.declared(id);
        DiagramNode& node = graph_[lastDeclared_];
        if (title)
            node.title = plainTextOf(*title);
        for (const auto& [open, close] : {std::pair("<<", ">>"), {"[[", "]]"}}) {
            if (const auto word = line_.takeBetween(open, close))
                node.kind = kindOfStereotype(*word).value_or(node.kind);
        }
        if (line_.take(":"))
            addLines(node.description, graph_.line, takeText());
    }

    void readNote() {
        NodeId node = graph_.openScope().node;
        std::string text;
        if (const auto floating = line_.takeBetween("\"", "\"")) {
            text = plainTextOf(*floating);
            line_.takeRest();
        } else if ((line_.takeWord("left") || line_.takeWord("right")) && line_.takeWord("of")) {
            const std::string_view id = takeId();
            node = id == "[*]" || id.empty() ? node : mention(id);
            text = line_.take(":") ? takeText() : textUntil("end note");
        } else {
            return graph_.keepUnread("note " + std::string(line_.takeRest()));
        }
        addLines(graph_[node].notes, graph_.line, text);
    }

    // A state lies in the last block that names it. But an arrow does not take away the state that a block starts in.
    NodeId mention(std::string_view id, bool isByArrow = true) {
        const NodeId node = graph_.named(id);
        if (graph_.openScope().node != NodeId() && !(isByArrow && starts_.contains(node)))
            graph_.moveToOpenBlock(node);
        return node;
    }

    void readNamedStatement() {
        const std::string_view whole = line_.rest();
        const bool isOneArrow = hasOneArrow();
        const std::string_view first = takeId(isOneArrow);
        const bool isArrow = line_.take("-->") || line_.take("->");
        const std::string_view second = isArrow ? takeId(isOneArrow) : "";
        if (first.empty() || (isArrow ? second.empty() : first == "[*]" || line_.rest().starts_with("--"))) {
            line_.takeRest();
            return graph_.keepUnread(whole);
        }
        const NodeId from =
            first == "[*]" ? graph_.marker(NodeKind::Start, graph_.openScope()) : mention(first, isArrow);
        const std::string text = line_.take(":") ? takeText() : "";
        if (isArrow)
            graph_.edges.push_back(
                {from,
                 second == "[*]" ? graph_.marker(NodeKind::End, graph_.openScope()) : mention(second),
                 {graph_.line, text}});
        else
            addLines(graph_[lastDeclared_ = from].description, graph_.line, text);
        if (first == "[*]")
            starts_.insert(graph_.edges.back().to);
    }

    DiagramGraph& graph_;
    Lines lines_;
    LineScanner line_{""};
    NodeId lastDeclared_{};
    std::set<NodeId> starts_;
};

} // namespace

std::optional<std::string> otherKindOfMermaid(Lines lines) {
    static const std::map<std::string, std::string> kinds{{"graph", "flowchart"},
                                                          {"flowchart", "flowchart"},
                                                          {"sequencediagram", "sequence diagram"},
                                                          {"classdiagram", "class diagram"},
                                                          {"erdiagram", "entity relationship diagram"},
                                                          {"gantt", "Gantt chart"},
                                                          {"pie", "pie chart"},
                                                          {"journey", "user journey"},
                                                          {"gitgraph", "Git graph"},
                                                          {"mindmap", "mind map"},
                                                          {"timeline", "timeline"},
                                                          {"c4context", "C4 diagram"},
                                                          {"c4container", "C4 diagram"},
                                                          {"quadrantchart", "quadrant chart"},
                                                          {"requirementdiagram", "requirement diagram"},
                                                          {"xychart", "XY chart"},
                                                          {"sankey", "Sankey diagram"},
                                                          {"block", "block diagram"},
                                                          {"architecture", "architecture diagram"},
                                                          {"kanban", "Kanban board"}};
    const Lines rest = splitFrontMatter(lines).second;
    const auto header = headerIn(rest);
    if (header == rest.end())
        return "an empty diagram";
    const std::string_view word = LineScanner(header->text).takeUntil(" \t-:;");
    if (lowerCased(word) == "statediagram")
        return std::nullopt;
    const auto kind = valueAt(kinds, lowerCased(word));
    return kind ? "a Mermaid " + *kind : "text that begins with " + quote(excerptOf(word, 30));
}

void readMermaid(Lines lines, DiagramGraph& graph) {
    MermaidReader(lines, graph).read();
}

} // namespace stateyard::exchange::diagrams
