#include "core/route/changed_areas.h"

#include <set>

namespace stateyard::route {
namespace {

// A state just outside the area of a search still puts lines into it, at the distance that paths keep.
constexpr int stateInfluence = 32;

// The strips that the sides of a box swept as it changed.
void addSweptSides(std::vector<Box>& areas, const Box& before, const Box& after) {
    const Box both = before.united(after);
    for (const auto& [from, to] : {std::pair(before.x, after.x), std::pair(before.right(), after.right())}) {
        if (from != to)
            areas.push_back(Box::between({from, both.y}, {to, both.bottom()}));
    }
    for (const auto& [from, to] : {std::pair(before.y, after.y), std::pair(before.bottom(), after.bottom())}) {
        if (from != to)
            areas.push_back(Box::between({both.x, from}, {both.right(), to}));
    }
}

// A parent that only grows must not count as a change to all that is inside it.
std::vector<Box> differencesBetween(const StateFrame& before, const StateFrame& after) {
    // The text in a state without children lies where no arrow or label goes.
    StateFrame retyped = before;
    retyped.heading = after.heading;
    if (retyped == after && !after.showsChildren)
        return {};
    if (before.parent != after.parent || !before.showsChildren || !after.showsChildren)
        return {before.reach(), after.reach()};
    std::vector<Box> areas;
    addSweptSides(areas, before.box, after.box);
    addSweptSides(areas, before.reach(), after.reach());
    for (const auto& [old, fresh] :
         {std::pair(before.heading, after.heading), std::pair(before.foldButton(), after.foldButton()),
          std::pair(before.initialMark(), after.initialMark())}) {
        if (old != fresh)
            areas.insert(areas.end(), {old, fresh});
    }
    return areas;
}

} // namespace

std::vector<BoxIndex::Entry> entriesOf(TransitionHandle handle, const Route& route) {
    if (route.plan.hub != Hub::None)
        return {};
    std::vector<BoxIndex::Entry> entries{{route.label, BoxIndex::Kind::Label, indexOf(handle)}};
    for (const Polyline& path : route.paths) {
        for (std::size_t end = 1; end < path.size(); ++end)
            entries.push_back({Box::between(path[end - 1], path[end]), BoxIndex::Kind::Segment, indexOf(handle)});
    }
    return entries;
}

void ChangedAreas::add(const BoxIndex::Entry& entry) {
    index_.add(entry);
    extend(bounds_, entry.box.grownBy(1));
}

// Each entry is owned by a level that it changes: the state's own, and its parent's.
void ChangedAreas::addFrame(StateHandle state, const edit::Change<StateFrame>& change) {
    if (!change.before && !change.after)
        return;
    const StateFrame& before = change.before ? *change.before : *change.after;
    const StateFrame& after = change.after ? *change.after : before;
    for (const Box& area :
         change.before&& change.after ? differencesBetween(before, after) : std::vector{before.reach()}) {
        for (const StateHandle level : std::set{state, before.parent, after.parent})
            add({area.grownBy(stateInfluence), BoxIndex::Kind::State, indexOf(level)});
    }
}

void ChangedAreas::addRoute(TransitionHandle handle, const Route* before, const Route* after) {
    const auto old = before != nullptr ? entriesOf(handle, *before) : std::vector<BoxIndex::Entry>();
    const auto fresh = after != nullptr ? entriesOf(handle, *after) : std::vector<BoxIndex::Entry>();
    for (const auto* entries : {&old, &fresh}) {
        for (const BoxIndex::Entry& entry : *entries) {
            if (std::ranges::count(old, entry) != std::ranges::count(fresh, entry))
                add(entry);
        }
    }
}

bool ChangedAreas::affect(const Route& route, const ObstacleQuery& canvas) const {
    return bounds_ && std::ranges::any_of(route.lookups, [&](const Lookup& lookup) {
               const auto counts = [&lookup](const BoxIndex::Entry& entry) {
                   if (lookup.of == Lookup::LookupKind::Level)
                       return entry.kind == BoxIndex::Kind::State && entry.state() == lookup.level;
                   return lookup.of != Lookup::LookupKind::Segments || entry.kind == BoxIndex::Kind::Segment;
               };
               return bounds_->overlaps(lookup.area) && std::ranges::any_of(index_.near(lookup.area), counts) &&
                      (lookup.of != Lookup::LookupKind::Crowd || !canvas.isCrowded(lookup.area));
           });
}

} // namespace stateyard::route
