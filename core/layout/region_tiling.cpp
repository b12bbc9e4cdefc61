#include "core/layout/region_tiling.h"

#include "core/model/text_metrics.h"

#include <map>

namespace stateyard::layout {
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
        const double spare = whole - gap - first - second;
        return first + static_cast<int>(spare * first / (first + second) / gridStep) * gridStep;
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

// The time taken grows with the cube of their number.
class Tilings {
public:
    Tilings(const Siblings& siblings, int gap) : count_(siblings.members.size()) {
        const auto hasLoop = [](const Siblings::Member& member) { return member.loopLabel.h > 0; };
        if (!siblings.areRegions || count_ > mostOffGrid || !siblings.links.empty() ||
            std::ranges::any_of(siblings.members, hasLoop))
            return;
        for (std::size_t end = 1; end <= count_; ++end) {
            const Siblings::Member& last = siblings.members[end - 1];
            std::vector<Tiling> alone{{last.size}};
            for (const Size other : last.otherSizes)
                alone.push_back({other});
            runs_[{end - 1, end}] = bestTilings(std::move(alone));
            for (std::size_t start = end - 1; start-- > 0;) {
                std::vector<Tiling> all;
                for (std::size_t cut = start + 1; cut < end; ++cut)
                    addJoined(runs_[{start, cut}], runs_[{cut, end}], gap, all);
                runs_[{start, end}] = bestTilings(std::move(all));
            }
        }
    }

    const std::vector<Tiling>& ofAll() { return runs_[{0, count_}]; }

private:
    std::size_t count_;
    // For the regions from one position up to another.
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Tiling>> runs_;
};

} // namespace

std::vector<Size> tiledSizesOf(const Siblings& siblings, int margin) {
    Tilings tilings(siblings, regionGap + margin);
    std::vector<Size> sizes(tilings.ofAll().size());
    std::ranges::transform(tilings.ofAll(), sizes.begin(), &Tiling::size);
    return sizes;
}

std::optional<SiblingLayout> tileInto(const Siblings& siblings, int margin, Size room) {
    Tilings tilings(siblings, regionGap + margin);
    const auto tightnessOf = [room](const Tiling& one) {
        return std::max(1.0 * one.size.w / room.w, 1.0 * one.size.h / room.h);
    };
    const auto best = std::ranges::min_element(tilings.ofAll(), {}, tightnessOf);
    if (best == tilings.ofAll().end() || tightnessOf(*best) > 1)
        return std::nullopt;
    SiblingLayout made{{}, room, margin};
    fillWithTiling(*best, Box::at({}, room), regionGap + margin, made.boxes);
    return made;
}

} // namespace stateyard::layout
