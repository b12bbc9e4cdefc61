#include "core/check/state_graph.h"

#include "core/check/goals.h"
#include "core/language/built_ins.h"
#include "core/language/parser.h"
#include "core/support/text.h"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

namespace stateyard::check {
namespace {

using Graph = boost::compressed_sparse_row_graph<>;
using Arc = std::pair<std::size_t, std::size_t>;

// Numbered so that an arc never leads to a higher one.
std::vector<std::size_t> componentsOf(const Graph& graph) {
    std::vector<std::size_t> component(boost::num_vertices(graph));
    boost::strong_components(
        graph, boost::make_iterator_property_map(component.begin(), boost::get(boost::vertex_index, graph)));
    return component;
}

// A state has two vertices, since aiming at a child makes its parent active without entering the parent's initial
// state.
std::size_t targeted(std::uint32_t state) {
    return 2 * std::size_t{state};
}

std::size_t active(std::uint32_t state) {
    return 2 * std::size_t{state} + 1;
}

bool finishes(const vm::Tables& tables, std::uint32_t state) {
    std::uint32_t outer = tables.states[state].parent;
    for (outer = outer != 0 ? tables.states[outer].parent : 0;
         outer != 0 && tables.states[outer].shape == vm::Shape::Parallel;)
        outer = tables.states[outer].parent;
    return tables.states[state].shape == vm::Shape::Final &&
           (tables.states[state].parent == 0 || (outer == 0 && tables.states[0].shape == vm::Shape::Parallel));
}

std::vector<Arc> arcsOf(const vm::Tables& tables) {
    std::vector<Arc> arcs;
    for (std::uint32_t id = 0; id < tables.states.size(); ++id) {
        const vm::State& state = tables.states[id];
        arcs.emplace_back(targeted(id), active(id));
        if (id != 0 && (state.shape != vm::Shape::Final || state.parent != 0))
            arcs.emplace_back(active(id), active(state.parent));
        for (const std::uint32_t initial : state.initial.of(tables.lists))
            arcs.emplace_back(targeted(id), targeted(initial));
        if (id != 0 && tables.states[state.parent].shape == vm::Shape::Parallel && !state.isHistory())
            arcs.emplace_back(active(state.parent), targeted(id));
    }
    for (const vm::Transition& transition : tables.transitions) {
        for (const std::uint32_t target : transition.targets.of(tables.lists))
            arcs.emplace_back(active(transition.source), targeted(target));
    }
    return arcs;
}

// The components that have leaves, and lead to no other leaves.
std::vector<std::vector<StateId>> sinksOf(const vm::Tables& tables, const Graph& graph, std::vector<Arc> arcs,
                                          const std::vector<boost::default_color_type>& colours) {
    const std::vector<std::size_t> component = componentsOf(graph);
    std::vector<std::vector<StateId>> leaves(component.size());
    for (std::uint32_t id = 1; id < tables.states.size(); ++id) {
        if (tables.states[id].isLeaf() && colours[active(id)] != boost::white_color)
            leaves[component[active(id)]].emplace_back(id);
    }
    std::vector<bool> leadsOn(component.size());
    std::ranges::sort(arcs, {}, [&](const Arc& arc) { return component[arc.first]; });
    for (const auto& [from, to] : arcs) {
        if (component[from] != component[to] && (leadsOn[component[to]] || !leaves[component[to]].empty()))
            leadsOn[component[from]] = true;
    }
    std::vector<std::vector<StateId>> sinks;
    for (std::size_t group = 0; group < leaves.size(); ++group) {
        if (!leadsOn[group] && !leaves[group].empty())
            sinks.push_back(std::move(leaves[group]));
    }
    std::ranges::sort(sinks);
    return sinks;
}

std::uint32_t leafEnteredBy(const vm::Tables& tables, std::uint32_t state) {
    while (tables.states[state].shape == vm::Shape::Compound)
        state = tables.states[state].initial.of(tables.lists).front();
    return state;
}

// Those without a trigger that the leaf tries, innermost first, up to one that is sure to be taken.
std::vector<std::uint32_t> eventlessOf(const vm::Tables& tables, std::uint32_t leaf) {
    std::vector<std::uint32_t> tried;
    for (std::uint32_t state = leaf;; state = tables.states[state].parent) {
        for (const std::uint32_t transition : tables.states[state].eventless.of(tables.lists)) {
            tried.push_back(transition);
            if (tables.transitions[transition].guard == vm::none && tables.transitions[transition].weight == vm::none)
                return tried;
        }
        if (state == 0)
            return tried;
    }
}

struct CycleFacts {
    EventlessCycle cycle;
    std::set<std::string_view> guardsWithin;
    bool isCycle = false;
    bool hasGuards = false;
    bool hasCode = false;
    bool hasWeights = false;

    bool isUnbreakable() const {
        const bool hangsOnOneGuard =
            guardsWithin.size() == 1 && guardsWithin.begin()->find('(') == std::string_view::npos;
        return isCycle && !hasWeights && (!hasGuards || (hangsOnOneGuard && !hasCode));
    }
};

bool hasCodeAround(const vm::Tables& tables, const vm::Transition& transition, std::uint32_t leaf) {
    for (std::uint32_t state = leaf; state != transition.domain && state != 0; state = tables.states[state].parent) {
        if (const vm::State& row = tables.states[state];
            row.entry != vm::none || row.initialAction != vm::none || row.exit != vm::none)
            return true;
    }
    // One that leads into its own source also leaves whatever else is active there, and enters the other regions.
    const std::uint32_t source = transition.source;
    for (std::uint32_t state = source + 1; source != leaf && state < tables.states[source].end; ++state) {
        if (const vm::State& row = tables.states[state];
            row.exit != vm::none || (row.entry != vm::none && row.lane != tables.states[leaf].lane))
            return true;
    }
    return transition.action != vm::none;
}

} // namespace

StateGraph::StateGraph(const vm::Tables& tables) {
    const std::vector<Arc> arcs = arcsOf(tables);
    const Graph graph(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), 2 * tables.states.size());
    std::vector<boost::default_color_type> colours(boost::num_vertices(graph));
    boost::breadth_first_search(
        graph, targeted(0),
        boost::color_map(boost::make_iterator_property_map(colours.begin(), boost::get(boost::vertex_index, graph))));
    const auto isReached = [&](std::uint32_t state) { return colours[active(state)] != boost::white_color; };
    for (std::uint32_t id = 1; id < tables.states.size(); ++id) {
        if (!isReached(id) && isReached(tables.states[id].parent))
            withNoWayIn_.emplace_back(id);
    }
    withNoWayOut_ = sinksOf(tables, graph, arcs, colours);
    std::erase_if(withNoWayOut_, [&](const std::vector<StateId>& group) {
        return std::ranges::any_of(group, [&](StateId leaf) { return finishes(tables, indexOf(leaf)); });
    });
    const bool isMainLoop =
        withNoWayOut_.size() == 1 &&
        (withNoWayOut_.front().size() > 1 || std::ranges::count_if(tables.states, &vm::State::isLeaf) == 1);
    if (isMainLoop && !canFinish(tables))
        withNoWayOut_.clear();
}

bool isPureGuard(std::string_view guard) {
    bool isPure = true;
    const auto visit = [&](const language::Expr& part) {
        const language::BuiltIn* builtIn = language::findBuiltIn(part.text);
        isPure =
            isPure && (part.kind != language::ExprKind::Call ||
                       (builtIn != nullptr && builtIn->effect == language::BuiltIn::Computes && builtIn->isReserved));
    };
    if (const auto parsed = language::parseExpression(guard))
        language::forEachExpr(*parsed, visit);
    return isPure;
}

std::vector<EventlessCycle> eventlessCycles(const Machine& machine, const vm::Tables& tables,
                                            const compile::SourceMap& sources) {
    std::vector<Arc> arcs;
    std::vector<std::uint32_t> taken; // by arc
    for (std::uint32_t leaf = 1; tables.hasEventless && leaf < tables.states.size(); ++leaf) {
        if (!tables.states[leaf].isLeaf() || finishes(tables, leaf))
            continue;
        for (const std::uint32_t transition : eventlessOf(tables, leaf)) {
            const auto targets = tables.transitions[transition].targets.of(tables.lists);
            arcs.emplace_back(leaf, targets.size() == 1 ? leafEnteredBy(tables, targets.front()) : 0);
            taken.push_back(transition);
        }
    }
    const std::vector<std::size_t> component =
        componentsOf(Graph(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), tables.states.size()));
    std::map<std::size_t, CycleFacts> groups;
    for (std::size_t arc = 0; arc < arcs.size(); ++arc) {
        const auto leaf = static_cast<std::uint32_t>(arcs[arc].first);
        const vm::Transition& transition = tables.transitions[taken[arc]];
        CycleFacts& facts = groups[component[leaf]];
        facts.hasGuards |= transition.guard != vm::none;
        facts.hasWeights |= transition.weight != vm::none;
        if (component[leaf] != component[arcs[arc].second])
            continue;
        const std::string_view guard = trimmed(machine[sources.transitions[taken[arc]]].guard);
        if (!std::exchange(facts.isCycle, true) || !guard.empty())
            facts.cycle.transition = TransitionId{taken[arc]};
        if (std::ranges::count(facts.cycle.states, StateId{leaf}) == 0)
            facts.cycle.states.emplace_back(leaf);
        if (!guard.empty())
            facts.guardsWithin.insert(guard);
        facts.hasCode = facts.hasCode || hasCodeAround(tables, transition, leaf);
    }
    std::vector<EventlessCycle> cycles;
    for (auto& [group, facts] : groups) {
        if (facts.isUnbreakable())
            cycles.push_back(std::move(facts.cycle));
    }
    return cycles;
}

} // namespace stateyard::check
