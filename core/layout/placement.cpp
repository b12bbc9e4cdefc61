#include "core/layout/placement.h"

#include "core/layout/frames.h"

#include <cmath>
#include <map>
#include <utility>

namespace stateyard {
namespace {

constexpr int rowGap = 70;
constexpr int leastColumnGap = 80;

// The transitions among the children of one parent, each lifted from wherever inside them it starts and ends.
struct SiblingLinks {
    std::map<StateHandle, std::vector<StateHandle>> next;
    int widestLabel = 0;
};

std::map<StateHandle, SiblingLinks> linksByParent(const Machine& machine, const Metrics& metrics) {
    std::map<StateHandle, SiblingLinks> links;
    for (const TransitionHandle transition : machine.allTransitions()) {
        for (StateHandle to : resolvedStates(machine[transition].targets)) {
            StateHandle from = machine[transition].source;
            while (from != rootState && !machine.isInside(to, machine[from].parent))
                from = machine[from].parent;
            while (machine[to].parent != machine[from].parent)
                to = machine[to].parent;
            SiblingLinks& among = links[machine[to].parent];
            among.next[from].push_back(to);
            among.widestLabel = std::max(among.widestLabel, metrics.label(transition).w);
        }
    }
    return links;
}

using Column = std::vector<StateHandle>;

// Breadth first from the initial state. A column that would be too tall goes on in the next.
std::vector<Column> columnsOf(const Machine& machine, StateHandle parent, Column unplaced, SiblingLinks& links) {
    const auto tallest =
        static_cast<std::size_t>(std::max(3.0, std::ceil(std::sqrt(static_cast<double>(unplaced.size())))));
    std::map<StateHandle, bool> waiting;
    for (const StateHandle state : unplaced)
        waiting[state] = true;
    const std::vector<StateHandle> starts = machine.startsOf(parent);
    unplaced.insert(unplaced.begin(), starts.begin(), starts.end());

    std::vector<Column> columns;
    for (const StateHandle seed : unplaced) {
        Column layer = std::exchange(waiting[seed], false) ? Column{seed} : Column{};
        while (!layer.empty()) {
            Column following;
            for (std::size_t position = 0; position < layer.size(); ++position) {
                if (position % tallest == 0)
                    columns.emplace_back();
                columns.back().push_back(layer[position]);
                std::ranges::copy_if(links.next[layer[position]], std::back_inserter(following),
                                     [&](StateHandle state) { return std::exchange(waiting[state], false); });
            }
            layer = std::move(following);
        }
    }
    return columns;
}

class Placer {
public:
    Placer(Machine& machine, const Metrics& metrics)
        : machine_(machine), metrics_(metrics), links_(linksByParent(machine, metrics)) {}

    // Gives the size that the state needs, having placed everything inside it.
    Size place(StateHandle handle) {
        const State& state = machine_[handle];
        Column unplaced;
        int top = 0;
        for (const StateHandle child : state.children) {
            sizes_[child] = place(child);
            if (const auto& view = machine_[child].view)
                top = std::max(top, snappedUp(view->bottom()) + rowGap);
            else
                unplaced.push_back(child);
        }
        const Size own = state.view ? state.view->size() : usualStateSize;
        if (state.view && unplaced.empty())
            return own;
        const int width = std::max(own.w, snappedUp(metrics_.heading(handle, own.w).w));
        const int heading = handle == rootState ? 0 : snappedUp(metrics_.heading(handle, width).h);
        arrange(columnsOf(machine_, handle, unplaced, links_[handle]),
                {2 * parentPadding, std::max(top, heading + 2 * parentPadding)},
                std::max(leastColumnGap, snappedUp(links_[handle].widestLabel + 50)));

        Size size{width, std::max(own.h, heading)};
        for (const StateHandle child : state.children) {
            const Box& box = *machine_[child].view;
            size = {std::max(size.w, box.right() + 2 * parentPadding),
                    std::max(size.h, box.bottom() + 2 * parentPadding)};
        }
        if (auto& view = machine_.states[handle].view)
            view = Box{view->x, view->y, size.w, size.h};
        return size;
    }

private:
    // A long run of columns wraps into bands, so that the result is no strip.
    void arrange(const std::vector<Column>& columns, Point corner, int columnGap) {
        double area = 0;
        for (const Column& column : columns) {
            for (const StateHandle state : column)
                area += static_cast<double>(sizes_[state].w + columnGap) * (sizes_[state].h + rowGap);
        }
        const int widest = std::max(900, static_cast<int>(1.6 * std::sqrt(area)));
        Point at = corner;
        int nextBand = corner.y;
        for (const Column& column : columns) {
            if (at.x - corner.x > widest)
                at = {corner.x, nextBand};
            int width = 0;
            int y = at.y;
            for (const StateHandle state : column) {
                const Size size = sizes_[state];
                machine_.states[state].view = Box{at.x, y, size.w, size.h};
                width = std::max(width, size.w);
                y += size.h + rowGap;
            }
            nextBand = std::max(nextBand, y + parentPadding);
            at.x += width + columnGap;
        }
    }

    Machine& machine_;
    const Metrics& metrics_;
    std::map<StateHandle, SiblingLinks> links_;
    std::map<StateHandle, Size> sizes_;
};

} // namespace

void placeMissingStates(Machine& machine, const Metrics& metrics) {
    Placer(machine, metrics).place(rootState);
}

} // namespace stateyard
