#include "core/lower/lane_analysis.h"

#include "core/lower/early_guards.h"

#include <set>

namespace stateyard::lower {
namespace {

// With more, a list of searches would be long, and save little.
constexpr std::size_t mostSearches = 16;

struct Listening {
    std::uint32_t first;
    std::uint32_t end;
    bool isPure;

    auto operator<=>(const Listening&) const = default;
};

void widenBy(vm::Range& range, vm::Range more) {
    if (more.count > 0)
        range.widen(more);
}

// No listener begins or ends inside a stretch, so all its leaves are inside the same ones.
std::vector<LanesToSearch> stretchesOf(const std::set<Listening>& listeners) {
    std::map<std::uint32_t, std::pair<int, int>> changes; // in how many listen, and in how many of those are not pure
    for (const auto& [first, end, isPure] : listeners) {
        for (const auto& [lane, by] : {std::pair(first, 1), {end, -1}})
            changes[lane] = {changes[lane].first + by, changes[lane].second + (isPure ? 0 : by)};
    }
    std::vector<LanesToSearch> stretches;
    int listening = 0;
    int impure = 0;
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        impure += change->second.second;
        listening += change->second.first;
        if (listening == 0)
            continue;
        const vm::Range lanes{change->first, std::next(change)->first - change->first};
        const bool areAlike = impure == 0 && lanes.count > 2;
        if (LanesToSearch* last = stretches.empty() ? nullptr : &stretches.back();
            last != nullptr && !last->areAlike && !areAlike && last->lanes.first + last->lanes.count == lanes.first)
            last->lanes.widen(lanes);
        else
            stretches.push_back({lanes, areAlike});
    }
    if (stretches.size() > mostSearches) {
        stretches.front().lanes.widen(stretches.back().lanes);
        stretches = {{stretches.front().lanes}};
    }
    return stretches;
}

bool isSureToBeEnabled(const vm::Transition& row, const ir::Module& module) {
    const auto canBeZero = [](const Node& node) {
        return node.op == ir::Op::Constant
                   ? node.number <= 0
                   : node.op != ir::Op::Block && node.op != ir::Op::Return && node.op != ir::Op::Convert;
    };
    return row.guard == none && !anyNode(codeOf(module, row.weight), canBeZero);
}

class ReachFinder {
public:
    ReachFinder(const vm::Tables& tables, const ir::Module& module)
        : tables_(tables), module_(module), byVariable_(tables.variables.size()), byLane_(tables.states[0].lanes) {}

    std::optional<EventlessReach> find() {
        for (const vm::State& state : tables_.states)
            noteGuardsOf(state);
        if (callsGame_)
            return std::nullopt;
        std::vector<vm::Range> byState(tables_.states.size()); // for leaving or entering it or anything inside it
        for (std::size_t id = byState.size(); id-- > 0;) {
            const vm::State& state = tables_.states[id];
            byState[id].widen({state.lane, state.lanes});
            widenBy(byState[id], byLane_[state.lane]);
            const std::uint32_t byDefault =
                state.defaultTransition == none ? none : tables_.transitions[state.defaultTransition].action;
            for (const std::uint32_t code : {state.entry, state.exit, state.initialAction, byDefault})
                addReadersOfWrites(byState[id], code);
            widenBy(byState[state.parent], byState[id]);
        }
        for (const vm::Transition& row : tables_.transitions)
            addReadersOfWrites(reach_.byTransition.emplace_back(row.domain == none ? vm::Range() : byState[row.domain]),
                               row.action);
        return std::move(reach_);
    }

private:
    void noteGuardsOf(const vm::State& state) {
        const vm::Range lanes{state.lane, state.lanes};
        bool isImpure = false;
        bool isLeftAtOnce = false;
        for (const std::uint32_t transition : state.eventless.of(tables_.lists)) {
            const vm::Transition& row = tables_.transitions[transition];
            isLeftAtOnce = isLeftAtOnce || isSureToBeEnabled(row, module_);
            for (const std::uint32_t code : {row.guard, row.weight})
                forEachNode(codeOf(module_, code),
                            [&](const Node& node) { isImpure = !noteRead(node, lanes) || isImpure; });
        }
        // Such a state is looked at from when it is entered until it is left anyway.
        if (isImpure && !isLeftAtOnce)
            reach_.always.widen(lanes);
    }

    // False if the node depends on anything else.
    bool noteRead(const Node& node, vm::Range lanes) {
        callsGame_ = callsGame_ || node.op == ir::Op::HostCall || isService(node, Service::EndLog);
        if (node.readsVariable())
            byVariable_[node.symbol].widen(lanes);
        else if (node.reads(ir::Storage::Active))
            byLane_[static_cast<std::size_t>(node[0].number)].widen(lanes);
        return !mayReachTheGame(node) && !node.reads(ir::Storage::Call) && !node.reads(ir::Storage::Field);
    }

    void addReadersOfWrites(vm::Range& lanes, std::uint32_t code) const {
        forEachNode(codeOf(module_, code), [&](const Node& node) {
            if (node.writesVariable())
                widenBy(lanes, byVariable_[node.symbol]);
        });
    }

    const vm::Tables& tables_;
    const ir::Module& module_;
    std::vector<vm::Range> byVariable_; // the lanes whose guards read it
    std::vector<vm::Range> byLane_;     // the same, through In()
    EventlessReach reach_;
    bool callsGame_ = false;
};

} // namespace

std::vector<std::vector<LanesToSearch>> lanesByEvent(const vm::Tables& tables, const ir::Module& module) {
    // Listeners for the same events are taken together first, since many states may listen for `*`.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::set<Listening>> byEvents;
    for (const vm::EventTrigger& listener : tables.listeners) {
        const vm::Transition& row = tables.transitions[listener.transition];
        const vm::State& source = tables.states[row.source];
        if (!row.isWire)
            byEvents[{listener.events.first, listener.events.count}].insert(
                {source.lane, source.lane + source.lanes,
                 row.weight == none && !anyNode(codeOf(module, row.guard), mayReachTheGame)});
    }
    std::vector<std::set<Listening>> listeners(tables.events.size());
    for (auto& [events, all] : byEvents) {
        if (all.size() > 2 * mostSearches) {
            const std::uint32_t end = std::ranges::max(all, {}, &Listening::end).end;
            all = {{all.begin()->first, end, false}};
        }
        for (std::uint32_t event = 0; event < events.second; ++event)
            listeners[events.first + event].insert(all.begin(), all.end());
    }
    std::vector<std::vector<LanesToSearch>> searches(listeners.size());
    std::ranges::transform(listeners, searches.begin(), stretchesOf);
    return searches;
}

std::optional<EventlessReach> eventlessReachOf(const vm::Tables& tables, const ir::Module& module) {
    return tables.layout.settled == none ? std::nullopt : ReachFinder(tables, module).find();
}

} // namespace stateyard::lower
