#include "core/exchange/diagrams/diagram_states.h"

#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::diagrams {
namespace {

class StateAdder {
public:
    StateAdder(const DiagramGraph& graph, MachineBuilder& builder) : graph_(graph), builder_(builder) {
        states_.byNode.resize(graph.nodes.size());
        for (std::uint32_t node = 1; node < graph.nodes.size(); ++node) {
            if (graph.nodes[node].kind == NodeKind::Start)
                hasStart_.insert(graph.nodes[node].scope.node);
            else if (!graph.isOwnExport || graph.nodes[node].kind != NodeKind::End)
                members_[graph.nodes[node].scope].push_back(NodeId{node});
        }
        // An export can name a state before it declares it.
        for (auto& [scope, members] : members_)
            std::ranges::stable_sort(members, {},
                                     [&](NodeId node) { return graph.isOwnExport ? graph[node].declaredAt : 0; });
    }

    DiagramStates add() {
        states_.byNode[0] = rootState;
        fill(NodeId(), rootState);
        return std::move(states_);
    }

private:
    // The first line of its title is its name.
    std::pair<std::string, StateKind> nameAndKindOf(const DiagramNode& node) const {
        constexpr std::array<std::pair<std::string_view, StateKind>, 10> byKind{
            {{"State", StateKind::Plain},
             {"Start", StateKind::Plain},
             {"End", StateKind::Final},
             {"Choice", StateKind::Choice},
             {"Fork", StateKind::Plain},
             {"Join", StateKind::Plain},
             {"Bar", StateKind::Plain},
             {"Point", StateKind::Choice},
             {"History", StateKind::History},
             {"Deep history", StateKind::DeepHistory}}};
        const auto [usual, kind] = byKind[indexOf(node.kind)];
        const std::string name = !node.title.empty() ? node.title.substr(0, node.title.find('\n'))
                                 : node.id.empty()   ? std::string(usual)
                                                     : node.id;
        if (!graph_.isOwnExport)
            return {name, kind};
        for (const auto& [mark, history] :
             {std::pair<std::string_view, StateKind>("(H) ", StateKind::History), {"(H*) ", StateKind::DeepHistory}}) {
            if (name.starts_with(mark))
                return {name.substr(mark.size()), history};
        }
        return name.ends_with(parallelMark)
                   ? std::pair(name.substr(0, name.size() - parallelMark.size()), StateKind::Parallel)
                   : std::pair(name, kind);
    }

    void addNode(NodeId id, StateHandle parent) {
        const DiagramNode& node = graph_[id];
        // An export draws the machine itself as s0.
        const bool isMachine = graph_.isOwnExport && node.id == "s0";
        const auto [name, kind] = nameAndKindOf(node);
        const StateHandle state = isMachine ? rootState : builder_.addState(parent, name, node.line, kind);
        if (const std::size_t end = node.title.find('\n'); end != std::string::npos)
            addToNote(builder_[state].note, node.title.substr(end + 1));
        builder_[state].colour = node.colour;
        states_.byNode[indexOf(id)] = state;
        fill(id, state);
    }

    void fill(NodeId id, StateHandle state) {
        const DiagramNode& node = graph_[id];
        // Only a parallel state has no start in an export.
        if (node.areas > 1 ||
            (graph_.isOwnExport && id != NodeId() && members_.contains({id, 0}) && !hasStart_.contains(id)))
            builder_[state].kind = StateKind::Parallel;
        for (Scope scope{id, 0}; scope.area < node.areas; ++scope.area) {
            const auto found = members_.find(scope);
            const std::vector<NodeId> members = found == members_.end() ? std::vector<NodeId>() : found->second;
            const bool isItsOwnRegion =
                graph_.isOwnExport || (members.size() == 1 && graph_[members.front()].kind == NodeKind::State);
            const bool needsRegion = node.areas > 1 && !members.empty() && !isItsOwnRegion;
            const StateHandle holder = states_.byScope[scope] =
                needsRegion ? builder_.addState(state, fmt::format("Region {}", scope.area + 1), node.line) : state;
            for (const NodeId member : members)
                addNode(member, holder);
        }
    }

    const DiagramGraph& graph_;
    MachineBuilder& builder_;
    std::map<Scope, std::vector<NodeId>> members_;
    std::set<NodeId> hasStart_;
    DiagramStates states_;
};

} // namespace

DiagramStates addStates(const DiagramGraph& graph, MachineBuilder& builder) {
    return StateAdder(graph, builder).add();
}

} // namespace stateyard::exchange::diagrams
