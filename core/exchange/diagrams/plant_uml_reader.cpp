// Reads PlantUML's state diagram.
#include "core/exchange/diagrams/diagram_readers.h"
#include "core/exchange/diagrams/line_scanner.h"
#include "core/support/containers.h"

namespace stateyard::exchange::diagrams {
namespace {

constexpr std::string_view styles = "styles and settings";

std::optional<std::string_view> takeQuoted(LineScanner& line) {
    const auto straight = line.takeBetween("\"", "\"");
    return straight ? straight : line.takeBetween("“", "”");
}

std::string_view takeCode(LineScanner& line) {
    const auto isOfCode = [](unsigned char byte) {
        return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte == '$';
    };
    return line.takeFirst(std::ranges::find_if_not(line.rest(), isOfCode) - line.rest().begin());
}

// One end of an arrow.
struct ArrowEnd {
    std::string_view name{};
    NodeKind kind = NodeKind::State; // Start stands for [*]
};

std::optional<ArrowEnd> takeEnd(LineScanner& line) {
    if (line.take("[*]"))
        return ArrowEnd{{}, NodeKind::Start};
    if (line.rest().starts_with("==")) {
        line.takeFirst(line.rest().find_first_not_of('='));
        const std::string_view name = takeCode(line);
        line.takeFirst(line.rest().find_first_not_of('='));
        return name.empty() ? std::nullopt : std::optional(ArrowEnd{name, NodeKind::ForkOrJoin});
    }
    const auto quoted = takeQuoted(line);
    const std::string_view name = quoted ? *quoted : takeCode(line);
    const NodeKind kind = line.take("[h]")    ? NodeKind::History
                          : line.take("[h*]") ? NodeKind::DeepHistory
                                              : NodeKind::State;
    return name.empty() && kind == NodeKind::State ? std::nullopt : std::optional(ArrowEnd{name, kind});
}

// Unless the brackets are the arrow's other end.
void takeStyle(LineScanner& line) {
    if (LineScanner ahead = line; !takeEnd(ahead))
        line.takeBetween("[", "]");
}

enum class Direction : std::uint8_t { None, Left, Right };

// Such as -->, -left[#red]-> or <--.
Direction takeArrow(LineScanner& line) {
    if (line.rest().starts_with("x-") || line.rest().starts_with("o<"))
        line.takeFirst(1);
    const bool pointsLeft = line.take("<");
    if (!line.rest().starts_with('-'))
        return Direction::None;
    line.takeFirst(line.rest().find_first_not_of('-'));
    takeStyle(line);
    if (LineScanner ahead = line;
        std::ranges::any_of(std::array{"left", "right", "up", "down", "le", "ri", "do", "l", "r", "u", "d"},
                            [&](const char* word) { return ahead.take(word); }) &&
        ahead.rest().find_first_of("-[>") == 0)
        line = ahead;
    takeStyle(line);
    line.takeFirst(line.rest().find_first_not_of('-'));
    if (!pointsLeft && !line.take(">"))
        return Direction::None;
    if (LineScanner ahead = line;
        ahead.takeWord(pointsLeft ? "x" : "o") && !ahead.atEnd() && !ahead.rest().starts_with(':'))
        line = ahead;
    return pointsLeft ? Direction::Left : Direction::Right;
}

class PlantUmlReader {
public:
    PlantUmlReader(Lines lines, DiagramGraph& graph) : graph_(graph), lines_(lines) {}

    void read() {
        while (nextLine()) {
            if (!line_.atEnd() && !readArrow() && !readDescription())
                readCommand();
        }
        if (commentBegan_ != 0)
            throw ImportFailure(commentBegan_, "this comment has no '/ at its end");
        graph_.requireAllClosed();
    }

private:
    // It joins a line that ends in a backslash to the next, and skips comments.
    bool nextLine() {
        if (lines_.empty())
            return false;
        graph_.line = lines_.front().number;
        text_.clear();
        for (bool goesOn = true; goesOn && !lines_.empty(); lines_ = lines_.subspan(1)) {
            text_ += withoutBlockComments(lines_.front().text);
            goesOn = text_.ends_with('\\') && !text_.ends_with("\\\\");
            text_.resize(text_.size() - (goesOn ? 1 : 0));
        }
        line_ = LineScanner(text_);
        if (line_.take("'"))
            graph_.readComment(plainTextOf(line_.takeRest()));
        return true;
    }

    // A block comment begins a line, or else ends it. Elsewhere /' is text.
    std::string withoutBlockComments(std::string_view line) {
        std::string_view rest = trimmed(line);
        const bool opens = commentBegan_ == 0 && rest.starts_with("/'");
        if (opens || commentBegan_ != 0) {
            graph_.leaveOut("comments");
            const std::size_t end = rest.find("'/", opens ? 2 : 0);
            commentBegan_ = end != std::string_view::npos ? 0 : opens ? graph_.line : commentBegan_;
            return commentBegan_ != 0 ? "" : std::string(rest.substr(end + 2));
        }
        if (const std::size_t start = rest.rfind("/'");
            start != std::string_view::npos && start + 4 <= rest.size() && rest.ends_with("'/")) {
            graph_.leaveOut("comments");
            rest = rest.substr(0, start);
        }
        return std::string(rest);
    }

    // The lines up to one that begins with `end`, whatever its blanks.
    std::string linesUntil(std::string_view end) {
        const std::uint32_t first = graph_.line;
        std::string text;
        for (; !lines_.empty(); lines_ = lines_.subspan(1)) {
            const std::string_view line = trimmed(lines_.front().text);
            if (replaceAll(lowerCased(line), " ", "").starts_with(replaceAll(std::string(end), " ", ""))) {
                lines_ = lines_.subspan(1);
                return plainTextOf(text);
            }
            text.append(line).append("\n");
        }
        throw ImportFailure(first, "this has no " + quote(end) + " at its end");
    }

    // `A.B` is the state B inside A, if there is a state A.
    NodeId nodeNamed(std::string_view name, bool isDeclaration = false) {
        const std::size_t dot = name.rfind('.');
        const std::string_view outer = dot == std::string_view::npos ? "" : name.substr(0, dot);
        const auto holder = graph_.find(name)    ? std::nullopt
                            : graph_.find(outer) ? graph_.find(outer)
                                                 : graph_.find(outer.substr(outer.rfind('.') + 1));
        if (!holder)
            return isDeclaration ? graph_.declared(name) : graph_.named(name);
        if (const auto inner = graph_.find(name.substr(dot + 1)); inner && graph_[*inner].scope.node == *holder)
            return *inner;
        const NodeId node = graph_.named(name);
        graph_[node].title = name.substr(dot + 1);
        graph_[node].scope = {*holder, 0};
        graph_[node].isDeclared = true;
        return node;
    }

    NodeId nodeOf(const ArrowEnd& end, bool isSource) {
        if (end.kind == NodeKind::Start)
            return graph_.marker(isSource ? NodeKind::Start : NodeKind::End, graph_.openScope());
        if (end.kind == NodeKind::History || end.kind == NodeKind::DeepHistory)
            return graph_.marker(end.kind, end.name.empty() ? graph_.openScope() : Scope{nodeNamed(end.name), 0});
        const bool isNew = !graph_.find(end.name);
        const NodeId node = nodeNamed(end.name);
        lastState_ = isNew ? node : lastState_;
        if (end.kind == NodeKind::ForkOrJoin)
            graph_[node].kind = end.kind;
        return node;
    }

    bool readArrow() {
        LineScanner line = line_;
        const auto first = takeEnd(line);
        const Direction direction = first ? takeArrow(line) : Direction::None;
        const bool pointsLeft = direction == Direction::Left;
        const auto second = direction != Direction::None ? takeEnd(line) : std::nullopt;
        line.takeBetween("<<", ">>");
        if (!second || (!line.atEnd() && !line.take(":")))
            return false;
        const NodeId left = nodeOf(*first, !pointsLeft);
        const NodeId right = nodeOf(*second, pointsLeft);
        // Such an arrow only steers the layout.
        if (lowerCased(text_.substr(0, text_.find(':'))).find("[hidden") != std::string::npos)
            graph_.leaveOut("hidden arrows");
        else
            graph_.edges.push_back(
                {pointsLeft ? right : left, pointsLeft ? left : right, {graph_.line, plainTextOf(line.rest())}});
        return true;
    }

    bool readDescription() {
        LineScanner line = line_;
        const auto quoted = takeQuoted(line);
        const std::string_view name = quoted ? *quoted : takeCode(line);
        if (name.empty() || !line.take(":"))
            return false;
        if (lowerCased(name) == "title" && !graph_.find(name))
            graph_[NodeId()].title = plainTextOf(line.rest());
        else
            addLines(graph_[nodeNamed(name)].description, graph_.line, plainTextOf(line.rest()));
        return true;
    }

    void readCommand() {
        const std::string squeezed = replaceAll(lowerCased(line_.rest()), " ", "");
        if (squeezed == "}" || squeezed == "endstate")
            graph_.closeBlock();
        else if (squeezed.size() > 1 && (squeezed.find_first_not_of('-') == std::string::npos ||
                                         squeezed.find_first_not_of('|') == std::string::npos))
            graph_.divideBlock();
        else if (line_.take("@startuml"))
            graph_[NodeId()].title = line_.atEnd() || line_.take("(")
                                         ? graph_[NodeId()].title
                                         : plainTextOf(takeQuoted(line_).value_or(line_.rest()));
        else if (line_.takeWord("state") || line_.takeWord("frame"))
            readState();
        else if (line_.takeWord("note") || line_.takeWord("floating note"))
            readNote();
        else if (!line_.take("@enduml") && !readHeading() && !readSetting())
            readUnknown();
    }

    bool readHeading() {
        LineScanner line = line_;
        for (const char* side : {"left", "right", "center"})
            line.takeWord(side);
        for (const std::string word : {"title", "legend", "caption", "header", "footer"}) {
            if (!line.takeWord(word))
                continue;
            const std::string text =
                line.atEnd() || word == "legend" ? linesUntil("end" + word) : plainTextOf(line.rest());
            if (word == "title")
                graph_[NodeId()].title = text;
            else
                addLines(graph_[NodeId()].notes, graph_.line, text);
            return true;
        }
        return false;
    }

    bool readSetting() {
        const auto isOneOf = [this](std::initializer_list<const char*> words) {
            return std::ranges::any_of(words, [this](const char* word) { return line_.takeWord(word); });
        };
        if (line_.take("<style>")) {
            if (text_.find("</style>") == std::string::npos)
                linesUntil("</style>");
        } else if (isOneOf({"skinparam", "skinparamlocked", "sprite"})) {
            for (auto depth = std::ranges::count(text_, '{') - std::ranges::count(text_, '}'); depth > 0 && nextLine();)
                depth += std::ranges::count(line_.rest(), '{') - std::ranges::count(line_.rest(), '}');
        } else if (!isOneOf({"scale", "hide", "show", "skin", "!theme", "!pragma", "left to right", "top to bottom",
                             "set", "url", "allowmixing", "mainframe"})) {
            return false;
        }
        if (!graph_.isOwnExport)
            graph_.leaveOut(styles);
        return true;
    }

    // The preprocessor is not run, and no other file is read.
    void readUnknown() {
        std::string text(trimmed(text_));
        LineScanner line(text);
        if (!line.takeWord("!unquoted"))
            line.take("!");
        for (const std::string block : {"procedure", "function", "definelong"}) {
            if (text.starts_with('!') && line.takeWord(block) && text.find("!return") == std::string::npos) {
                text += "\n" + linesUntil("!end" + block);
                break;
            }
        }
        graph_.keepUnread(text);
    }

    void readState() {
        auto title = takeQuoted(line_);
        std::string_view id = title ? *title : takeCode(line_);
        if (line_.takeWord("as")) {
            const auto later = takeQuoted(line_);
            title = later ? later : id;
            id = later ? id : takeCode(line_);
        }
        if (id.empty())
            return graph_.keepUnread(trimmed(text_));
        const NodeId node = lastState_ = nodeNamed(id, true);
        if (title)
            graph_[node].title = plainTextOf(*title);
        while (!line_.atEnd()) {
            if (line_.take(":"))
                addLines(graph_[node].description, graph_.line, plainTextOf(line_.takeRest()));
            else if (line_.take("{") || line_.takeWord("begin"))
                graph_.openBlock(node);
            else if (line_.take("}"))
                graph_.closeBlock();
            else
                readLook(graph_[node]);
        }
    }

    void readLook(DiagramNode& node) {
        if (const auto word = line_.takeBetween("<<", ">>")) {
            node.kind = kindOfStereotype(*word).value_or(node.kind);
            if (!kindOfStereotype(*word))
                graph_.leaveOut(styles);
            return;
        }
        const auto link = line_.takeBetween("[[", "]]");
        const std::string_view look =
            link ? *link : line_.takeFirst(std::max<std::size_t>(line_.rest().find_first_of(" \t{"), 1));
        // An export has the state's own colour on its border.
        const auto colour = look.starts_with('#') && look.size() > 6 && (!look.starts_with("##") || graph_.isOwnExport)
                                ? parseColour("#" + std::string(look.substr(look.size() - 6)))
                                : std::nullopt;
        if (colour)
            node.colour = colour;
        else if (!graph_.isOwnExport)
            graph_.leaveOut(styles);
    }

    void readNote() {
        NodeId node = graph_.openScope().node;
        if (const auto text = takeQuoted(line_))
            return addLines(graph_[node].notes, graph_.line, plainTextOf(*text));
        const bool isBeside = std::ranges::any_of(std::array{"left", "right", "top", "bottom"},
                                                  [this](const char* word) { return line_.take(word); });
        const bool isOnLink = line_.take("on link") || line_.take("of link");
        if (!isOnLink && line_.takeWord("of")) {
            const auto end = takeEnd(line_);
            node = end && end->kind != NodeKind::Start ? nodeOf(*end, false) : node;
        } else if (isBeside && !isOnLink) {
            node = lastState_;
        }
        line_.takeUntil(":{");
        const std::uint32_t first = graph_.line;
        const std::string text =
            line_.take(":") ? plainTextOf(line_.rest()) : linesUntil(line_.take("{") ? "}" : "end note");
        if (isOnLink && !graph_.edges.empty())
            addToNote(graph_.edges.back().note, text);
        else
            addLines(graph_[node].notes, first, text);
    }

    DiagramGraph& graph_;
    Lines lines_;
    std::string text_;
    LineScanner line_{""};
    std::uint32_t commentBegan_ = 0; // the line, while it is open
    NodeId lastState_{};
};

// Of a diagram that has such a line. Empty if it does not tell.
std::string kindBySigns(std::string_view line) {
    const std::string_view head = line.substr(0, line.find(':'));
    const auto has = [head](std::string_view sign) { return head.find(sign) != std::string_view::npos; };
    if (line.starts_with(':') && line.ends_with(';'))
        return "activity";
    if (std::ranges::any_of(std::array{"<|-", "-|>", "<|.", "*--", "o--", "--*"}, has))
        return "class";
    if (has("-") && (head.starts_with('(') || head.ends_with(')')))
        return "use case";
    return head.starts_with('[') && has("]") && has("-") ? "component" : "";
}

} // namespace

// PlantUML takes the first kind whose syntax fits, and arrows alone fit a sequence diagram.
std::optional<std::string> otherKindOfPlantUml(Lines lines) {
    static const std::map<std::string, std::string> kinds{
        {"participant", "sequence"}, {"autonumber", "sequence"}, {"activate", "sequence"}, {"class", "class"},
        {"interface", "class"},      {"abstract", "class"},      {"enum", "class"},        {"usecase", "use case"},
        {"component", "component"},  {"node", "deployment"},     {"object", "object"},     {"start", "activity"},
        {"(*)", "activity"},         {"robust", "timing"},       {"concise", "timing"}};
    if (LineScanner first(lines.front().text); first.take("@start") && !first.take("uml"))
        return "a PlantUML diagram of the kind " + quote(first.takeUntil(" \t("));
    std::string kind;
    bool isInNote = false;
    for (const TextLine& line : lines) {
        LineScanner words(line.text);
        const std::string_view head = words.rest().substr(0, words.rest().find(':'));
        const bool isText = isInNote || words.take("'");
        isInNote = isInNote
                       ? !replaceAll(lowerCased(head), " ", "").starts_with("endnote")
                       : head == words.rest() && head.starts_with("note ") && head.find('"') == std::string_view::npos;
        if (isText)
            continue;
        if (words.takeWord("state") || head.find("[*]") != std::string_view::npos)
            return std::nullopt;
        if (kind.empty())
            kind = valueAt(kinds, lowerCased(words.takeUntil(" \t"))).value_or(kindBySigns(trimmed(line.text)));
    }
    return "a PlantUML " + (kind.empty() ? "sequence" : kind) + " diagram";
}

void readPlantUml(Lines lines, DiagramGraph& graph) {
    PlantUmlReader(lines, graph).read();
}

} // namespace stateyard::exchange::diagrams
