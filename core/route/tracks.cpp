#include "core/route/tracks.h"

namespace stateyard::route {
namespace {

constexpr int shortestSegment = 10;
constexpr int solidMargin = 6;

// Narrows `room` to the side of `obstacle` that `at` is on.
void keepClearOf(Interval& room, Interval obstacle, int at) {
    if (obstacle.high <= at)
        room.low = std::max(room.low, std::min(at, obstacle.high + solidMargin));
    else if (obstacle.low >= at)
        room.high = std::min(room.high, std::max(at, obstacle.low - solidMargin));
}

// How far segment `first` to `first + 1` can slide with the path still meeting its ends and missing every solid.
Interval roomFor(const Polyline& path, std::size_t first, Axis across, const PathRequest& request) {
    const int at = along(path[first], across);
    const Box segment = Box::between(path[first], path[first + 1]);
    Interval room = extent(request.area, across).grownBy(-solidMargin);
    const auto attach = [&](bool isEnd, const PathEnd& end, std::size_t neighbour) {
        if (!isEnd) {
            const int bend = along(path[neighbour], across);
            keepClearOf(room, Interval{bend, bend}.grownBy(std::min(shortestSegment, std::abs(bend - at) - 1)), at);
        } else {
            room =
                room.shared(end.kind == PathEnd::Kind::Gate ? Interval{at, at} : extent(end.box, across).grownBy(-8));
        }
    };
    attach(first == 0, request.from, first - 1);
    attach(first + 2 == path.size(), request.to, first + 2);
    for (const Box& solid : request.solids) {
        if (extent(solid, 1 - across).shared(extent(segment, 1 - across)).length() > 0)
            keepClearOf(room, extent(solid, across), at);
    }
    return room;
}

// Where the segments beside this one lie, within `room`, in order.
std::vector<int> takenTracks(const Box& segment, Axis across, Interval room, ObstacleQuery& drawn) {
    const Box swept = across == 0 ? Box{room.low, segment.y, room.length(), segment.h}
                                  : Box{segment.x, room.low, segment.w, room.length()};
    std::vector<int> taken;
    for (const BoxIndex::Entry& entry : drawn.segmentsNear(swept)) {
        if (extent(entry.box, across).length() == 0)
            taken.push_back(extent(entry.box, across).low);
    }
    std::ranges::sort(taken);
    return taken;
}

std::optional<int> nearestFreeTrack(const std::vector<int>& taken, int at, Interval room, int spacing) {
    int above = at;
    for (const int track : taken)
        above = std::abs(track - above) < spacing ? track + spacing : above;
    int below = at;
    for (auto track = taken.size(); track-- > 0;)
        below = std::abs(taken[track] - below) < spacing ? taken[track] - spacing : below;
    if (room.contains(above) && (!room.contains(below) || above - at <= at - below))
        return above;
    return room.contains(below) ? std::optional(below) : std::nullopt;
}

} // namespace

void moveToFreeTracks(Polyline& path, const PathRequest& request, ObstacleQuery& drawn) {
    constexpr int roomy = 10;
    constexpr int tight = 4;
    for (std::size_t first = 0; first + 1 < path.size(); ++first) {
        const Box segment = Box::between(path[first], path[first + 1]);
        const Axis across = segment.h == 0 ? 1 : 0;
        const int at = along(path[first], across);
        if (std::ranges::any_of(request.vias, [&](Point via) { return segment.contains(via); }) ||
            takenTracks(segment, across, Interval{at, at}.grownBy(roomy - 1), drawn).empty())
            continue;
        const Interval whole = roomFor(path, first, across, request);
        std::optional<int> track;
        // Looking far is slow, and seldom needed.
        for (int reach = 80; !track && whole.length() > 0; reach *= 4) {
            const Interval room = whole.shared(Interval{at, at}.grownBy(reach));
            const std::vector<int> taken = takenTracks(segment, across, room.grownBy(roomy), drawn);
            track = nearestFreeTrack(taken, at, room, roomy);
            if (!track && room.length() == whole.length())
                track = nearestFreeTrack(taken, at, room, tight).value_or(at);
        }
        along(path[first], across) = along(path[first + 1], across) = track.value_or(at);
    }
}

} // namespace stateyard::route
