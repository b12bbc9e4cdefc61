// After an edit, routes again, in their fixed order, just the arrows that would come out differently on opening the
// file.
#include "core/route/changed_areas.h"
#include "core/route/diagram.h"
#include "core/route/hub_route.h"

namespace stateyard::route {
namespace {

// The user's choices first, then short paths, which have least freedom. Loops fit in anywhere.
std::uint64_t urgencyOf(const RouteInputs& needs) {
    const Box& a = needs.ends[0].box;
    const Box& b = needs.ends[1].box;
    const Box both = a.united(b);
    const int gapX = both.w - a.w - b.w;
    const int gapY = both.h - a.h - b.h;
    const auto length =
        static_cast<std::uint64_t>(std::max(gapX, 0) + std::max(gapY, 0) + (gapX >= 0 && gapY >= 0 ? 1000 : 0));
    constexpr std::uint64_t longest = 1U << 30U;
    return (needs.isPinned() ? 0 : 2 * longest) + (needs.source() == needs.target() ? longest : 0) +
           std::min(length, longest - 1);
}

// Marks as many of the numbers as can be found in rising order.
std::vector<bool> longestRisingRun(const std::vector<std::uint32_t>& numbers) {
    std::vector<std::uint32_t> lowestEnds; // of the runs of each length
    std::vector<std::size_t> lengths;      // of the longest run that ends at each number
    for (const std::uint32_t number : numbers) {
        const auto shorter =
            static_cast<std::size_t>(std::ranges::lower_bound(lowestEnds, number) - lowestEnds.begin());
        lowestEnds.resize(std::max(lowestEnds.size(), shorter + 1));
        lowestEnds[shorter] = number;
        lengths.push_back(shorter + 1);
    }
    std::vector<bool> marks(numbers.size());
    for (std::size_t at = numbers.size(), wanted = lowestEnds.size(); at-- > 0;) {
        marks[at] = lengths[at] == wanted;
        wanted -= marks[at] ? 1 : 0;
    }
    return marks;
}

bool reordersChildren(const edit::Change<State>& change) {
    if (!change.before || !change.after || change.before->children == change.after->children)
        return false;
    const auto sharedWith = [](std::vector<StateHandle> own, const std::vector<StateHandle>& others) {
        const std::set known(others.begin(), others.end());
        std::erase_if(own, [&](StateHandle child) { return !known.contains(child); });
        return own;
    };
    return sharedWith(change.before->children, change.after->children) !=
           sharedWith(change.after->children, change.before->children);
}

} // namespace

// Those whose needs may have changed.
Diagram::Transitions Diagram::affectedBy(const edit::Edit& edit, const FrameChanges& changes) const {
    Transitions concerned;
    std::set<StateHandle> sources;
    const auto addLeaving = [&](StateHandle state) {
        if (machine_.states.has(state) && sources.insert(state).second)
            concerned.insert(machine_[state].transitions.begin(), machine_[state].transitions.end());
    };
    const auto addBothWays = [&](StateHandle state) {
        addLeaving(state);
        concerned.insert(arriving_[state].begin(), arriving_[state].end());
    };
    std::set<StateHandle> targets;
    for (const auto& [handle, change] : edit.transitions) {
        concerned.insert(handle);
        // Their labels show their priority.
        if (machine_.transitions.has(handle))
            addLeaving(machine_[handle].source);
        for (const auto* version : {&change.before, &change.after})
            std::ranges::copy(resolvedStates(version->value_or(Transition{}).targets),
                              std::inserter(targets, targets.end()));
    }
    // It may have become a hub, or ceased to be one.
    for (const StateHandle target : targets) {
        if (arriving_[target].size() + edit.transitions.size() > mostArrowsOfOrdinaryState)
            addBothWays(target);
    }
    for (const auto& [state, change] : edit.states)
        addLeaving(state);
    for (const auto& [state, change] : changes) {
        // The arrows of states that are not on show end on the one that stands for them.
        const bool standsForOthers = change.after && change.after->isCollapsed;
        for (const StateHandle inner : standsForOthers ? machine_.subtree(state) : std::vector{state})
            addBothWays(inner);
    }
    // A weighted arrow's share can depend on a constant.
    if (edit.declarations)
        std::ranges::copy_if(machine_.allTransitions(), std::inserter(concerned, concerned.end()),
                             [this](TransitionHandle one) { return machine_[one].isWeighted(); });
    // Any label may name a state, and any arrow may come from outside `top`.
    if (edit.changesLookups() || (top() != rootState && changes.contains(top())))
        std::ranges::for_each(machine_.subtree(), addLeaving);
    return concerned;
}

Diagram::Transitions Diagram::withBundles(Transitions transitions) const {
    std::set<const std::vector<TransitionHandle>*> bundles;
    for (const TransitionHandle handle : transitions) {
        if (const Route* old = route(handle))
            bundles.insert(&bundleOf(old->needs));
        if (const auto needs = inputsOf(handle))
            bundles.insert(&bundleOf(*needs));
    }
    for (const std::vector<TransitionHandle>* bundle : bundles)
        transitions.insert(bundle->begin(), bundle->end());
    return transitions;
}

// Gives the transitions that have changed places with others in the document.
Diagram::Transitions Diagram::renumber(const edit::Edit& edit) {
    const auto keepsOrder = [](const auto& entry) {
        const auto& [before, after] = entry.second;
        return before && after && before->children == after->children && before->transitions == after->transitions;
    };
    if (!positions_.empty() && std::ranges::all_of(edit.states, keepsOrder))
        return {};
    positions_.resize(machine_.transitions.extent());
    std::vector<TransitionHandle> drawn;
    std::vector<std::uint32_t> oldPositions;
    std::uint32_t position = 0;
    for (const TransitionHandle handle : machine_.allTransitions()) {
        const std::uint32_t old = std::exchange(positions_[indexOf(handle)], ++position);
        if (route(handle) != nullptr) {
            drawn.push_back(handle);
            oldPositions.push_back(old);
        }
    }
    const std::vector<bool> stays = longestRisingRun(oldPositions);
    Transitions moved;
    for (std::size_t at = 0; at < drawn.size(); ++at) {
        if (!stays[at])
            moved.insert(drawn[at]);
    }
    return moved;
}

Diagram::DrawOrder Diagram::drawOrderOf(TransitionHandle handle, const RouteInputs& needs) const {
    return urgencyOf(needs) << 32U | positions_[indexOf(handle)];
}

// Routes the stale ones, and each that looked at a change, which may be the new route of one before it.
void Diagram::settle(const std::map<TransitionHandle, RouteInputs>& stale, ChangedAreas* changed, SavedRoutes& replaced,
                     const Progress& proceed) {
    std::vector<DrawOrder> turns(machine_.transitions.extent());
    std::vector<std::pair<DrawOrder, TransitionHandle>> queue;
    const auto enqueue = [&](TransitionHandle handle, const RouteInputs& needs) {
        turns[indexOf(handle)] = drawOrderOf(handle, needs);
        queue.emplace_back(turns[indexOf(handle)], handle);
    };
    for (const auto& [handle, needs] : stale)
        enqueue(handle, needs);
    for (std::uint32_t position = 0; position < routes_.size(); ++position) {
        if (routes_[position] && turns[position] == 0)
            enqueue(TransitionHandle{position}, routes_[position]->needs);
    }
    std::ranges::sort(queue);
    for (std::size_t done = 0; done < queue.size(); ++done) {
        if (proceed && !proceed(static_cast<double>(done) / static_cast<double>(queue.size())))
            return;
        const TransitionHandle handle = queue[done].second;
        const auto known = stale.find(handle);
        ObstacleQuery canvas(drawn_, [&](TransitionHandle other) { return turns[indexOf(other)] < queue[done].first; });
        if (known == stale.end() && (changed == nullptr || !changed->affect(*route(handle), canvas)))
            continue;
        const RouteInputs& needs = known != stale.end() ? known->second : route(handle)->needs;
        Route fresh = Router(machine_, frames_, canvas).route(needs, planOf(handle, needs));
        if (changed != nullptr)
            changed->addRoute(handle, route(handle), &fresh);
        put(handle, std::move(fresh), replaced);
    }
}

SavedRoutes Diagram::follow(const edit::Edit& edit) {
    noteTargets(edit);
    const FrameChanges changes = frames_.follow(edit);
    index(changes);
    ChangedAreas changed;
    for (const auto& [state, change] : changes)
        changed.addFrame(state, change);
    // The search takes obstacles in the order of the document.
    for (const auto& [state, change] : edit.states) {
        for (const StateHandle child :
             reordersChildren(change) ? machine_[state].children : std::vector<StateHandle>()) {
            if (const StateFrame* frame = frames_.find(child))
                changed.addFrame(child, {std::nullopt, *frame});
        }
    }

    const Transitions moved = renumber(edit);
    Transitions concerned = affectedBy(edit, changes);
    concerned.insert(moved.begin(), moved.end());
    SavedRoutes replaced;
    std::map<TransitionHandle, RouteInputs> stale;
    for (const TransitionHandle handle : withBundles(std::move(concerned))) {
        std::optional<RouteInputs> needs = inputsOf(handle);
        // One whose turn changes is seen by other arrows than before, even if it comes out the same.
        if (const Route* old = route(handle);
            old != nullptr && (!needs || moved.contains(handle) || urgencyOf(old->needs) != urgencyOf(*needs))) {
            changed.addRoute(handle, old, nullptr);
            put(handle, std::nullopt, replaced);
        }
        if (const Route* old = route(handle);
            needs && (old == nullptr || old->needs != *needs || old->plan != planOf(handle, *needs)))
            stale.emplace(handle, std::move(*needs));
    }
    if (!changed.empty() || !stale.empty())
        settle(stale, &changed, replaced, {});
    return replaced;
}

} // namespace stateyard::route
