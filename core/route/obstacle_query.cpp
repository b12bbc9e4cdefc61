#include "core/route/obstacle_query.h"

namespace stateyard::route {

bool ObstacleQuery::sees(const BoxIndex::Entry& entry) const {
    return entry.kind == BoxIndex::Kind::State || !isVisible_ || isVisible_(entry.transition());
}

// A label tries many spots side by side. Joining neighbours keeps the record short.
void ObstacleQuery::note(const Box& area, Lookup::LookupKind of) {
    const auto sizeOf = [](const Box& box) { return std::int64_t{box.w} * box.h; };
    const auto neighbour = std::ranges::find_if(lookups_, [&](const Lookup& known) {
        return known.of == of && sizeOf(known.area.united(area)) <= sizeOf(known.area) + sizeOf(area);
    });
    if (neighbour == lookups_.end())
        lookups_.push_back({area, of});
    else
        neighbour->area = neighbour->area.united(area);
}

ObstacleQuery::Entries ObstacleQuery::near(const Box& area) {
    note(area, Lookup::LookupKind::Anything);
    Entries found = drawn_.near(area);
    std::erase_if(found, [this](const BoxIndex::Entry& entry) { return !sees(entry); });
    return found;
}

ObstacleQuery::Entries ObstacleQuery::segmentsNear(const Box& area) {
    note(area, Lookup::LookupKind::Segments);
    Entries found = drawn_.near(area);
    std::erase_if(
        found, [this](const BoxIndex::Entry& entry) { return entry.kind != BoxIndex::Kind::Segment || !sees(entry); });
    return found;
}

bool ObstacleQuery::isCrowded(const Box& area) const {
    constexpr std::size_t mostNeighbours = 160;
    std::size_t count = 0;
    return drawn_.anyNear(area, [&](const BoxIndex::Entry& entry) { return sees(entry) && ++count > mostNeighbours; });
}

// An area stays crowded while any part of it does, so it is enough to note a small part that is.
ObstacleQuery::Entries ObstacleQuery::nearUnlessCrowded(const Box& area) {
    if (!isCrowded(area))
        return near(area);
    constexpr int smallestSide = 1600;
    Box crowd;
    int side = smallestSide;
    do {
        crowd = area.shared(Box::around(area.centre(), {side, side}));
        side *= 2;
    } while (crowd != area && !isCrowded(crowd));
    lookups_.push_back({crowd, Lookup::LookupKind::Crowd});
    return {};
}

} // namespace stateyard::route
