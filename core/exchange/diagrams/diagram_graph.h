// A state diagram as its text has it, in no tool's syntax, before it is given a meaning.
#pragma once

#include "core/exchange/common/machine_builder.h"

namespace stateyard::exchange::diagrams {

// The machine itself is the first.
enum class NodeId : std::uint32_t {};

// A state, and one of the areas that lines divide it into.
struct Scope {
    NodeId node{};
    std::size_t area = 0;

    auto operator<=>(const Scope&) const = default;
};

enum class NodeKind : std::uint8_t {
    State,
    Start,
    End,
    Choice,
    Fork,
    Join,
    ForkOrJoin,
    Connector,
    History,
    DeepHistory
};

struct NumberedText {
    std::uint32_t line = 0;
    std::string text;
};

struct DiagramNode {
    std::string id;
    std::string title{}; // if it is not shown by its id
    NodeKind kind = NodeKind::State;
    Scope scope{};
    bool isDeclared = false; // else it was only named, and its scope can still change
    std::uint32_t line = 0;
    std::uint32_t declaredAt = 0;
    std::size_t areas = 1;
    std::vector<NumberedText> description{};
    std::vector<NumberedText> notes{};
    std::optional<Colour> colour{};
};

struct DiagramEdge {
    NodeId from{};
    NodeId to{};
    NumberedText label;
    std::string note{};
};

class DiagramGraph {
public:
    explicit DiagramGraph(std::string name) : nodes{{.id = {}, .title = std::move(name), .isDeclared = true}} {}

    DiagramNode& operator[](NodeId node) { return nodes[indexOf(node)]; }
    const DiagramNode& operator[](NodeId node) const { return nodes[indexOf(node)]; }
    std::optional<NodeId> find(std::string_view id) const;
    // The node with that id. If it is new, it is in the open block.
    NodeId named(std::string_view id);
    // The same, and it stays in the open block from then on.
    NodeId declared(std::string_view id);
    // Unless it is declared, or would lie inside itself.
    void moveToOpenBlock(NodeId node);
    // Each area has one start, one end, and one history of each kind.
    NodeId marker(NodeKind kind, Scope scope);

    Scope openScope() const { return open_.back(); }
    void openBlock(NodeId node);
    void closeBlock();
    void divideBlock();
    void requireAllClosed() const;

    // Reads a comment of Stateyard's own export, and reports any other.
    void readComment(std::string_view text);
    void leaveOut(std::string_view what) { leftOut.try_emplace(std::string(what), line); }
    // As a note of the machine.
    void keepUnread(std::string_view text) { unread.push_back({line, std::string(text)}); }

    std::uint32_t line = 0; // that is being read
    std::vector<DiagramNode> nodes;
    std::vector<DiagramEdge> edges;
    std::vector<NumberedText> unread;
    std::map<std::string, std::uint32_t> leftOut; // each kind of thing, with its first line
    bool isOwnExport = false;

private:
    std::map<std::string, NodeId, std::less<>> byId_;
    std::map<std::pair<Scope, NodeKind>, NodeId> markers_;
    std::vector<Scope> open_{Scope()};
    std::vector<std::uint32_t> openedAt_;
};

// By the word between << and >>. Nothing for one that only styles.
std::optional<NodeKind> kindOfStereotype(std::string_view word);
// The lines of a text, each with the number of the one line that held them.
void addLines(std::vector<NumberedText>& lines, std::uint32_t number, std::string_view text);

// In a comment, since a choice is drawn without its name: "The name of s3 is Hit?"
constexpr std::string_view nameComment = "The name of ";
// These tell a caption and a note from the label or the code beside them.
constexpr std::string_view captionStart = "“";
constexpr std::string_view captionEnd = "”";
constexpr std::string_view noteStart = "Note: ";
constexpr std::string_view parallelMark = " (parallel)";
constexpr std::string_view anyStateLine = "Arrows from here apply in any state.";

} // namespace stateyard::exchange::diagrams
