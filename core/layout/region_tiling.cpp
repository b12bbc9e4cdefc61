#include "core/layout/region_tiling.h"

#include "core/layout/frames.h"

#include <map>

namespace stateyard {
namespace {

constexpr std::size_t mostTilingsKept = 16;

// One region, or two tilings side by side or one above the other.
struct Tiling {
    Size size;
    const Tiling* first = nullptr;
    const Tiling* second = nullptr;
    bool isStacked = false;
};

// Drops each that is neither narrower nor flatter than another, and then those that differ least from their neighbour.
std::vector<Tiling> bestTilings(std::vector<Tiling> all) {
    std::ranges::stable_sort(all, {}, [](const Tiling& one) { return std::pair(one.size.w, one.size.h); });
    std::vector<Tiling> kept;
    for (const Tiling& one : all) {
        if (kept.empty() || one.size.h < kept.back().size.h)
            kept.push_back(one);
    }
    while (kept.size() > mostTilingsKept) {
        const auto gainOf = [&kept](std::size_t at) { return kept[at - 1].size.h - kept[at].size.h; };
        std::size_t least = 1;
        for (std::size_t at = 2; at < kept.size(); ++at)
            least = gainOf(at) < gainOf(least) ? at : least;
        kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(least));
    }
    return kept;
}

void addJoined(const std::vector<Tiling>& firsts, const std::vector<Tiling>& seconds, int gap,
               std::vector<Tiling>& all) {
    for (const Tiling& a : firsts) {
        for (const Tiling& b : seconds) {
            const Size larger = largerOf(a.size, b.size);
            all.push_back({{a.size.w + gap + b.size.w, larger.h}, &a, &b, false});
            all.push_back({{larger.w, a.size.h + gap + b.size.h}, &a, &b, true});
        }
    }
}

// Room to spare is shared in proportion.
void fillWithTiling(const Tiling& tiling, const Box& room, int gap, std::vector<Box>& boxes) {
    if (tiling.first == nullptr) {
        boxes.push_back(room);
        return;
    }
    const auto shareOf = [gap](int whole, int first, int second) {
        return first + snapped(static_cast<int>(1.0 * (whole - gap - first - second) * first / (first + second)));
    };
    Box first = room;
    if (tiling.isStacked)
        first.h = shareOf(room.h, tiling.first->size.h, tiling.second->size.h);
    else
        first.w = shareOf(room.w, tiling.first->size.w, tiling.second->size.w);
    const Point next = tiling.isStacked ? Point{room.x, first.bottom() + gap} : Point{first.right() + gap, room.y};
    fillWithTiling(*tiling.first, first, gap, boxes);
    fillWithTiling(*tiling.second, Box::between(next, {room.right(), room.bottom()}), gap, boxes);
}

} // namespace

std::vector<Arrangement> tilingsOf(const std::vector<Size>& regions, int gap) {
    // For the regions from one position up to another.
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Tiling>> runs;
    for (std::size_t end = 1; end <= regions.size(); ++end) {
        runs[{end - 1, end}] = {{{snappedUp(regions[end - 1].w), snappedUp(regions[end - 1].h)}}};
        for (std::size_t start = end - 1; start-- > 0;) {
            std::vector<Tiling> all;
            for (std::size_t cut = start + 1; cut < end; ++cut)
                addJoined(runs[{start, cut}], runs[{cut, end}], gap, all);
            runs[{start, end}] = bestTilings(std::move(all));
        }
    }
    std::vector<Arrangement> made;
    for (const Tiling& whole : runs[{0, regions.size()}]) {
        made.push_back({{}, whole.size});
        fillWithTiling(whole, Box::at({}, whole.size), gap, made.back().boxes);
    }
    return made;
}

} // namespace stateyard
