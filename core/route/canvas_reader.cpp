#include "core/route/canvas_reader.h"

namespace stateyard {

bool CanvasReader::sees(const BoxIndex::Entry& entry) const {
    return entry.kind == BoxIndex::Kind::State || !isVisible_ || isVisible_(entry.transition());
}

// A label tries many spots side by side. Joining neighbours keeps the record short.
void CanvasReader::note(const Box& area, Lookup::Of of) {
    const auto sizeOf = [](const Box& box) { return std::int64_t{box.w} * box.h; };
    const auto neighbour = std::ranges::find_if(lookups_, [&](const Lookup& known) {
        return known.of == of && sizeOf(known.area.united(area)) <= sizeOf(known.area) + sizeOf(area);
    });
    if (neighbour == lookups_.end())
        lookups_.push_back({area, of});
    else
        neighbour->area = neighbour->area.united(area);
}

CanvasReader::Entries CanvasReader::near(const Box& area) {
    note(area, Lookup::Of::Anything);
    Entries found = drawn_.near(area);
    std::erase_if(found, [this](const BoxIndex::Entry& entry) { return !sees(entry); });
    return found;
}

CanvasReader::Entries CanvasReader::segmentsNear(const Box& area) {
    note(area, Lookup::Of::Segments);
    Entries found = drawn_.near(area);
    std::erase_if(
        found, [this](const BoxIndex::Entry& entry) { return entry.kind != BoxIndex::Kind::Segment || !sees(entry); });
    return found;
}

CanvasReader::Entries CanvasReader::nearUnlessCrowded(const Box& area, std::size_t most) {
    Entries found;
    const bool isCrowded = drawn_.anyNear(area, [&](const BoxIndex::Entry& entry) {
        if (sees(entry))
            found.push_back(entry);
        return found.size() > most;
    });
    if (!isCrowded) {
        note(area, Lookup::Of::Anything);
        return found;
    }
    // The area stays crowded while these stay, so it is enough to note one point of each.
    const Point first = area.shared(found.back().box).centre();
    Box crowd = Box::at(first, {});
    for (const BoxIndex::Entry& entry : found)
        crowd = crowd.united(Box::at(area.shared(entry.box).nearestTo(first), {}));
    note(crowd, Lookup::Of::Anything);
    return {};
}

} // namespace stateyard
