#include "core/layout/layout.h"

#include "core/edit/push_aside.h"
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/layout/frame_groups.h"
#include "core/layout/region_tiling.h"
#include "core/layout/sibling_layout.h"
#include "core/layout/wired_layout.h"
#include "core/route/hub_route.h"

#include <set>

namespace stateyard::layout {
namespace {

using edit::Draft;
using States = std::vector<StateHandle>;

constexpr int groupGap = 80;
constexpr int notedWidth = 220;
// Opening a larger machine whose states have no places must not keep the user waiting.
constexpr std::size_t mostToPlaceThoroughly = 40;

// A transition as one parent sees it. An end is a child, the parent itself, or absent if it lies outside.
struct LevelEdge {
    std::optional<StateHandle> from;
    std::optional<StateHandle> to;
    Size label;
    // The states where it really starts and ends, if it has both ends here.
    StateHandle source{};
    StateHandle target{};
};

std::map<StateHandle, std::vector<LevelEdge>> edgesByParent(const Machine& machine, const Metrics& metrics) {
    std::map<StateHandle, std::vector<LevelEdge>> edges;
    for (const TransitionHandle transition : machine.allTransitions()) {
        const StateHandle source = machine[transition].source;
        for (const StateHandle target : resolvedStates(machine[transition].targets)) {
            const Size label = metrics.label(transition);
            const StateHandle common =
                source == target ? machine[source].parent : machine.commonAncestor(source, target);
            const auto climb = [&](StateHandle end) {
                for (; end != common && machine[end].parent != common; end = machine[end].parent)
                    edges[machine[end].parent].push_back({end, std::nullopt, label});
                return end;
            };
            const LevelEdge edge{climb(source), climb(target), label, source, target};
            edges[common].push_back(edge);
        }
    }
    return edges;
}

void markForwardLinks(Siblings& siblings) {
    std::vector<std::vector<Link*>> leaving(siblings.members.size());
    for (Link& link : siblings.links) {
        leaving[link.from].push_back(&link);
        if (link.count > 1)
            leaving[link.to].push_back(&link);
    }
    std::vector<bool> reached(siblings.members.size());
    reached[siblings.start] = true;
    std::vector<int> queue{siblings.start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (Link* link : leaving[queue[next]]) {
            const int other = link->from + link->to - queue[next];
            if (reached[other])
                continue;
            *link = {queue[next], other, link->count, link->widestLabel, true};
            reached[other] = true;
            queue.push_back(other);
        }
    }
}

class Layout {
public:
    Layout(Draft& draft, const Metrics& metrics, Effort effort, Progress proceed)
        : draft_(draft), machine_(draft.machine()), metrics_(metrics), effort_(effort), proceed_(std::move(proceed)),
          passages_(edgesByParent(machine_, metrics)), total_(machine_.subtree().size()) {}

    // Arranges everything inside the state, and sizes it to fit. Its corner stays.
    void fill(StateHandle handle) {
        const State& state = machine_[handle];
        for (const StateHandle child : state.children)
            fill(child);
        cancelled_ = cancelled_ || (proceed_ && !proceed_(static_cast<double>(++done_) / static_cast<double>(total_)));
        if (cancelled_)
            return;
        Size size = state.children.empty() ? leafSize(handle) : Size{};
        if (!state.children.empty()) {
            Siblings siblings = siblingsOf(handle, state.children);
            const SiblingLayout inside = arranged(siblings);
            const Size margin = marginOf(handle, inside);
            size.w = std::max(inside.size.w + 2 * margin.w, edit::snappedUp(metrics_.heading(handle, 0).w));
            const int heading = edit::snappedUp(metrics_.heading(handle, size.w).h);
            const int top =
                heading + std::max(margin.h - gridStep, state.kind == StateKind::Parallel ? 0 : parentPadding);
            size.h = top + inside.size.h + margin.h;
            put(state.children, inside,
                handle == rootState ? Point{} : Point{edit::snapped((size.w - inside.size.w) / 2), top});
            if (siblings.areRegions && siblings.wires.empty() && effort_ == Effort::Thorough &&
                !state.hidesChildren() && state.note.empty())
                regions_[handle] = {
                    std::move(siblings), inside.margin, {margin.w, top}, {2 * margin.w, top + margin.h}};
        }
        if (handle != rootState)
            draft_.state(handle).view = Box::at(state.view.value_or(Box{}).corner(), size);
    }

    void refill(StateHandle parent, const States& members) {
        const std::optional<Box> before = boundsOf(members);
        for (const StateHandle member : members)
            fill(member);
        if (!cancelled_)
            gather(parent, members, before);
    }

    void placeMissing(StateHandle parent) {
        States unplaced;
        for (const StateHandle child : machine_[parent].children) {
            if (machine_[child].view) {
                placeMissing(child);
                continue;
            }
            unplaced.push_back(child);
            if (boundsOf(machine_.subtree(child))) {
                // It is drawn around the states inside it that do have places.
                draft_.state(child).view = Box::at({}, leafSize(child));
                placeMissing(child);
                edit::reshape(draft_, child,
                              machine_[child].view->united(*edit::roomForChildren(machine_, metrics_, child)));
            } else {
                fill(child);
            }
        }
        if (!unplaced.empty())
            gather(parent, unplaced, std::nullopt);
    }

private:
    // A parallel state's regions as they were before any was stretched, to tile them again for another shape.
    struct Regions {
        Siblings siblings;
        int arrowMargin = 0;
        Point corner;
        Size frame; // what the state needs besides them
    };

    SiblingLayout arranged(const Siblings& siblings) const {
        return siblings.wires.empty() ? arrange(siblings, effort_) : arrangeByWires(siblings);
    }

    void addWires(StateHandle parent, const std::map<std::optional<StateHandle>, int>& positions,
                  Siblings& siblings) const {
        const auto find = [&](StateHandle object) {
            return machine_.isInside(object, parent) ? positions.find(machine_.childToward(parent, object))
                                                     : positions.end();
        };
        for (const auto& [from, to] : wires_) {
            if (find(from) != positions.end() && find(to) != positions.end() && find(from) != find(to))
                siblings.wires.emplace_back(find(from)->second, find(to)->second);
        }
    }

    std::vector<Size> otherSizesOf(StateHandle state) const {
        const auto found = regions_.find(state);
        if (found == regions_.end())
            return {};
        const Regions& own = found->second;
        std::vector<Size> sizes = tiledSizesOf(own.siblings, own.arrowMargin);
        for (Size& size : sizes)
            size = {std::max(size.w + own.frame.w, edit::snappedUp(metrics_.heading(state, 0).w)),
                    size.h + own.frame.h};
        return sizes;
    }

    void fillWithRegions(StateHandle state, const Regions& own) {
        const Box box = *machine_[state].view;
        if (const auto tiled = tileInto(own.siblings, own.arrowMargin, {box.w - own.frame.w, box.h - own.frame.h}))
            put(machine_[state].children, *tiled, own.corner);
    }

    // Arranges some of a parent's children where they were, or below the others if those are among them.
    void gather(StateHandle parent, const States& members, std::optional<Box> before) {
        States others = machine_[parent].children;
        std::erase_if(others, [set = std::set(members.begin(), members.end())](StateHandle child) {
            return set.contains(child);
        });
        const SiblingLayout made = arranged(siblingsOf(parent, members));
        const auto isAmongThem = [&](StateHandle other) {
            return edit::drawnBox(machine_, metrics_, other).overlaps(*before);
        };
        if (before && std::ranges::none_of(others, isAmongThem)) {
            put(members, made, before->corner());
            edit::pushAside(draft_, metrics_, machine_[members.front()].parent, others, *before,
                            Box::at(before->corner(), made.size));
            return;
        }
        const int heading = parent == rootState ? 0 : metrics_.heading(parent, machine_[parent].view->w).h;
        const auto rest = boundsOf(others);
        put(members, made,
            rest ? Point{rest->x, rest->bottom() + groupGap}
                 : Point{parentPadding, edit::snappedUp(heading) + parentPadding});
    }

    std::optional<Box> boundsOf(const States& states) const {
        std::optional<Box> all;
        for (const StateHandle state : states) {
            if (machine_[state].view)
                extend(all, edit::drawnBox(machine_, metrics_, state));
        }
        return all;
    }

    Size leafSize(StateHandle handle) const {
        const State& state = machine_[handle];
        const bool isSmall = state.isHistory() || state.kind == StateKind::Choice;
        const int width = std::max(
            {isSmall ? 100 : 120, state.note.empty() ? 0 : notedWidth, edit::snappedUp(metrics_.heading(handle, 0).w)});
        return {width, std::max(isSmall ? 40 : defaultStateSize.h, edit::snappedUp(metrics_.heading(handle, width).h))};
    }

    // An arrow between the parent and a child has its label in the margin.
    Size marginOf(StateHandle parent, const SiblingLayout& inside) {
        const int usual = (machine_[parent].kind == StateKind::Parallel ? 2 * gridStep : parentPadding) + inside.margin;
        Size margin{usual, usual};
        for (const LevelEdge& edge : passages_[parent]) {
            if (edge.from == parent || edge.to == parent)
                margin = largerOf(
                    margin, {edit::snappedUp(std::min(edge.label.w, 120) + 40), edit::snappedUp(edge.label.h + 40)});
        }
        return margin;
    }

    std::optional<Box> boxWithin(StateHandle member, StateHandle end) const {
        if (end == member || machine_[member].hidesChildren())
            return std::nullopt;
        return edit::canvasBox(machine_, end).movedBy(Point{} - edit::originOf(machine_, member));
    }

    // An only child of the machine has the machine's shape.
    bool isOutermost(StateHandle state) const {
        return state == rootState ||
               (machine_[machine_[state].parent].children.size() == 1 && isOutermost(machine_[state].parent));
    }

    Siblings siblingsOf(StateHandle parent, const States& states) {
        Siblings siblings;
        siblings.areOutermost = isOutermost(parent);
        siblings.areRegions = machine_[parent].kind == StateKind::Parallel;
        std::map<std::optional<StateHandle>, int> positions;
        for (const StateHandle state : states) {
            positions[state] = static_cast<int>(siblings.members.size());
            const State& own = machine_[state];
            siblings.members.push_back({edit::drawnBox(machine_, metrics_, state).size(),
                                        own.children.empty() || (siblings.areRegions && !own.hidesChildren())});
            if (siblings.areRegions)
                siblings.members.back().otherSizes = otherSizesOf(state);
        }
        for (const StateHandle start : machine_.startsOf(parent)) {
            if (machine_.isInside(start, parent) && positions.contains(machine_.childToward(parent, start)))
                siblings.start = positions[machine_.childToward(parent, start)];
        }
        std::map<std::pair<int, int>, Link> links;
        std::map<std::pair<int, int>, std::size_t> counts;
        for (const LevelEdge& edge : passages_[parent]) {
            const auto from = positions.find(edge.from);
            const auto to = positions.find(edge.to);
            if (from != positions.end() && to != positions.end() &&
                ++counts[{from->second, to->second}] > route::mostArrowsOfOrdinaryState) {
                int& room = siblings.members[to->second].roomBelow;
                room = std::max(
                    room, route::heightOfHubLabels(static_cast<int>(counts[{from->second, to->second}]), edge.label));
            }
            if (from == to && from != positions.end()) {
                Size& label = siblings.members[from->second].loopLabel;
                label = largerOf(label, edge.label);
            } else if (from != positions.end() && to != positions.end()) {
                Link& link = links.try_emplace(std::minmax(from->second, to->second), Link{from->second, to->second})
                                 .first->second;
                link = {link.from, link.to, link.count + 1, largerOf(link.widestLabel, edge.label)};
                siblings.arrows.push_back({{from->second, boxWithin(*edge.from, edge.source)},
                                           {to->second, boxWithin(*edge.to, edge.target)}});
            } else if (from != to) {
                ++siblings.arrowsFromOutside;
                siblings.widestOutsideLabel = largerOf(siblings.widestOutsideLabel, edge.label);
            }
        }
        for (const auto& entry : links)
            siblings.links.push_back(entry.second);
        if (siblings.areRegions)
            addWires(parent, positions, siblings);
        markForwardLinks(siblings);
        return siblings;
    }

    void put(const States& states, const SiblingLayout& arrangement, Point corner) {
        for (std::size_t position = 0; position < states.size(); ++position) {
            State& state = draft_.state(states[position]);
            const Box box = arrangement.boxes[position].movedBy(corner);
            const bool isResized = box.size() != state.view->size();
            state.view = state.hidesChildren() ? Box::at(box.corner(), state.view->size()) : box;
            if (const auto own = regions_.find(states[position]);
                own != regions_.end() && isResized && machine_[state.parent].kind == StateKind::Parallel)
                fillWithRegions(own->first, own->second);
        }
    }

    Draft& draft_;
    const Machine& machine_;
    const Metrics& metrics_;
    Effort effort_;
    Progress proceed_;
    std::map<StateHandle, std::vector<LevelEdge>> passages_;
    std::vector<std::pair<StateHandle, StateHandle>> wires_ = wiredObjects(machine_);
    std::map<StateHandle, Regions> regions_;
    std::size_t total_;
    std::size_t done_ = 0;
    bool cancelled_ = false;
};

void dropPins(Draft& draft, std::span<const StateHandle> tops) {
    const Machine& machine = draft.machine();
    std::set<StateHandle> moved;
    for (const StateHandle top : tops)
        std::ranges::copy(machine.subtree(top), std::inserter(moved, moved.end()));
    const auto isMoved = [&](StateHandle state) { return moved.contains(state); };
    for (const TransitionHandle handle : machine.allTransitions()) {
        const Transition& transition = machine[handle];
        if (transition.isPinned() &&
            (isMoved(transition.source) || std::ranges::any_of(resolvedStates(transition.targets), isMoved)))
            edit::unpin(draft.transition(handle));
    }
}

edit::Edit layOutStates(Machine& machine, const Metrics& metrics, std::span<const StateHandle> states,
                        const Progress& proceed) {
    edit::Edit edit = edit::makeEdit(machine, [&](Draft& draft) {
        dropPins(draft, states);
        Layout layout(draft, metrics, Effort::Thorough, proceed);
        if (std::ranges::find(states, rootState) != states.end()) {
            layout.fill(rootState);
            return;
        }
        std::map<StateHandle, States> byParent;
        for (const StateHandle state : edit::outermost(machine, states))
            byParent[machine[state].parent].push_back(state);
        for (const auto& [parent, members] : byParent)
            layout.refill(parent, members);
    });
    edit.append(edit::makeEdit(machine, [&](Draft& draft) { edit::growToFit(draft, metrics, edit); }));
    return edit;
}

} // namespace

edit::Edit layOut(Machine& machine, const Metrics& metrics, std::span<const StateHandle> states,
                  const Progress& proceed) {
    if (!hasAnnotations(machine))
        return layOutStates(machine, metrics, states, proceed);
    FrameGroups groups(machine, metrics);
    layOutStates(groups.grouped(), groups, states, proceed);
    return edit::makeEdit(machine, [&](Draft& draft) { groups.copyPlacesBack(draft); });
}

void placeMissingStates(Machine& machine, const Metrics& metrics) {
    const States all = machine.subtree();
    if (std::all_of(all.begin() + 1, all.end(), [&](StateHandle state) { return machine[state].view.has_value(); }))
        return;
    const Effort effort = all.size() <= mostToPlaceThoroughly ? Effort::Thorough : Effort::Quick;
    const edit::Edit edit =
        edit::makeEdit(machine, [&](Draft& draft) { Layout(draft, metrics, effort, {}).placeMissing(rootState); });
    edit::makeEdit(machine, [&](Draft& draft) { edit::growToFit(draft, metrics, edit); });
}

} // namespace stateyard::layout
