#include "core/exchange/diagrams/diagram_graph.h"

#include "core/exchange/common/generated_mark.h"
#include "core/support/containers.h"
#include "core/support/text.h"

namespace stateyard::exchange::diagrams {

std::optional<NodeId> DiagramGraph::find(std::string_view id) const {
    return valueAt(byId_, id);
}

NodeId DiagramGraph::named(std::string_view id) {
    if (const auto known = find(id))
        return *known;
    if (nodes.size() > maxStates)
        throw ImportFailure(line, "too many states: a machine can have 50,000");
    nodes.push_back({.id = std::string(id), .scope = openScope(), .line = line});
    return byId_[std::string(id)] = static_cast<NodeId>(nodes.size() - 1);
}

NodeId DiagramGraph::declared(std::string_view id) {
    const NodeId node = named(id);
    (*this)[node].declaredAt = line;
    if (openScope().node != NodeId()) {
        moveToOpenBlock(node);
        (*this)[node].isDeclared = true;
    }
    return node;
}

void DiagramGraph::moveToOpenBlock(NodeId node) {
    NodeId outer = openScope().node;
    for (int depth = 0; outer != node && outer != NodeId(); ++depth) {
        if (depth == maxStateDepth)
            throw ImportFailure(line, "nested too deeply: a machine can have 100 levels of states");
        outer = (*this)[outer].scope.node;
    }
    if (outer != node && !(*this)[node].isDeclared)
        (*this)[node].scope = openScope();
}

NodeId DiagramGraph::marker(NodeKind kind, Scope scope) {
    const auto [entry, isNew] = markers_.try_emplace({scope, kind}, static_cast<NodeId>(nodes.size()));
    if (isNew)
        nodes.push_back({.id = {}, .kind = kind, .scope = scope, .isDeclared = true, .line = line});
    return entry->second;
}

void DiagramGraph::openBlock(NodeId node) {
    if (open_.size() > maxStateDepth)
        throw ImportFailure(line, "nested too deeply: a machine can have 100 levels of states");
    (*this)[node].isDeclared = true;
    open_.push_back({node, 0});
    openedAt_.push_back(line);
}

void DiagramGraph::closeBlock() {
    if (openedAt_.empty())
        throw ImportFailure(line, "this closes a state, but no state is open");
    open_.pop_back();
    openedAt_.pop_back();
}

void DiagramGraph::divideBlock() {
    open_.back().area = (*this)[openScope().node].areas++;
}

void DiagramGraph::requireAllClosed() const {
    if (!openedAt_.empty())
        throw ImportFailure(openedAt_.back(), "the state " + quote((*this)[openScope().node].id) + " has no closing }");
}

void DiagramGraph::readComment(std::string_view text) {
    constexpr std::string_view is = " is ";
    text = trimmed(text);
    if (text == generatedMark) {
        isOwnExport = true;
    } else if (const std::size_t end = text.find(is);
               isOwnExport && text.starts_with(nameComment) && end != std::string_view::npos) {
        if (const auto node = find(text.substr(nameComment.size(), end - nameComment.size())))
            (*this)[*node].title = text.substr(end + is.size());
    } else {
        leaveOut("comments");
    }
}

std::optional<NodeKind> kindOfStereotype(std::string_view word) {
    using enum NodeKind;
    static const std::map<std::string, NodeKind> all{{"start", Start},
                                                     {"end", End},
                                                     {"choice", Choice},
                                                     {"junction", Choice},
                                                     {"fork", Fork},
                                                     {"join", Join},
                                                     {"history", History},
                                                     {"history*", DeepHistory},
                                                     {"entrypoint", Connector},
                                                     {"exitpoint", Connector},
                                                     {"inputpin", Connector},
                                                     {"outputpin", Connector},
                                                     {"expansioninput", Connector},
                                                     {"expansionoutput", Connector}};
    return valueAt(all, lowerCased(trimmed(word)));
}

void addLines(std::vector<NumberedText>& lines, std::uint32_t number, std::string_view text) {
    for (const TextLine& line : linesIn(text)) {
        if (!trimmed(line.text).empty())
            lines.push_back({number, std::string(trimmed(line.text))});
    }
}

} // namespace stateyard::exchange::diagrams
