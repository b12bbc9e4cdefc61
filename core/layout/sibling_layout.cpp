#include "core/layout/sibling_layout.h"

#include "core/edit/state_geometry.h"
#include "core/layout/compaction.h"
#include "core/layout/region_tiling.h"
#include "core/model/polyline.h"

#include <array>
#include <cmath>
#include <limits>

namespace stateyard::layout {
namespace {

constexpr double wantedAspect = 1.5;
constexpr int trackWidth = 18;
constexpr int widestStretch = 240;

int& along(Size& size, Axis axis) {
    return axis == 0 ? size.w : size.h;
}

int along(const Size& size, Axis axis) {
    return axis == 0 ? size.w : size.h;
}

// So that boxes centred on each other are on the grid too.
int evenlySnapped(int length) {
    return 2 * edit::snappedUp((length + 1) / 2);
}

// Numbers the columns and rows that are in use, and gives their counts.
Size closeUp(std::vector<Point>& cells) {
    Size grid;
    for (const Axis axis : {0, 1}) {
        std::vector<int> used(cells.size());
        std::ranges::transform(cells, used.begin(), [axis](const Point& cell) { return along(cell, axis); });
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (Point& cell : cells)
            along(cell, axis) = static_cast<int>(std::ranges::lower_bound(used, along(cell, axis)) - used.begin());
        along(grid, axis) = static_cast<int>(used.size());
    }
    return grid;
}

class GridPlacer {
public:
    GridPlacer(const Siblings& siblings, std::vector<Point> cells)
        : siblings_(siblings), cells_(std::move(cells)), grid_(closeUp(cells_)) {
        for (const Siblings::Member& member : siblings.members)
            sizes_.push_back(member.size);
        chooseGaps();
        stretch(0);
        stretch(1);
    }

    // Every state is centred in its column and its row.
    SiblingLayout inGrid() const {
        SiblingLayout made = assemble({inLines(0), inLines(1)});
        // Regions fill their parent, so the last of a short row takes the rest of it.
        for (std::size_t state = 0; siblings_.areRegions && state < cells_.size(); ++state) {
            const auto isToItsRight = [own = cells_[state]](Point cell) { return cell.y == own.y && cell.x > own.x; };
            if (siblings_.members[state].stretches && std::ranges::none_of(cells_, isToItsRight))
                made.boxes[state].w = made.size.w - made.boxes[state].x;
        }
        return made;
    }

    // Along one axis each line of states closes up by itself, which suits states of very different sizes.
    SiblingLayout packed(Axis axis) const {
        std::array places{inLines(0), inLines(1)};
        std::vector<std::vector<int>> lines(along(grid_, 1 - axis));
        for (int state = 0; state < std::ssize(cells_); ++state)
            lines[along(cells_[state], 1 - axis)].push_back(state);
        for (std::vector<int>& line : lines)
            std::ranges::sort(line, {}, [&](int state) { return along(cells_[state], axis); });
        for (int sweep = 0; sweep < 12; ++sweep) {
            for (const std::vector<int>& line : lines)
                pack(line, axis, places[axis]);
        }
        return assemble(places);
    }

private:
    void chooseGaps() {
        const Size least = siblings_.areRegions && siblings_.links.empty() ? Size{regionGap, regionGap} : leastGap;
        for (const Axis axis : {0, 1})
            gaps_[axis].assign(along(grid_, axis), along(least, axis));
        double detours = siblings_.arrowsFromOutside * (grid_.w + grid_.h) / 2.0;
        Size detourLabel = siblings_.widestOutsideLabel;
        for (const Link& link : siblings_.links) {
            const int length = distanceBetween(cells_[link.from], cells_[link.to]);
            if (length == 1 && link.count <= 8) {
                makeRoomForStraight(link);
                continue;
            }
            detours += link.count * length;
            detourLabel = largerOf(detourLabel, link.widestLabel);
        }
        const double tracks = detours / (2 * grid_.w * grid_.h + grid_.w + grid_.h);
        margin_ = edit::snappedUp(static_cast<int>(tracks * trackWidth));
        for (const Axis axis : {0, 1}) {
            for (int& gap : gaps_[axis])
                gap = std::max(gap, detours > 0 && !siblings_.areRegions ? std::min(along(detourLabel, axis), 140) + 30
                                                                         : 0) +
                      margin_;
        }
        for (std::size_t state = 0; state < cells_.size(); ++state) {
            if (const int loop = siblings_.members[state].loopLabel.h; loop > 0) {
                gaps_[1][cells_[state].y] = std::max(gaps_[1][cells_[state].y], loop + 60 + margin_);
                loopRoom_ = std::max(loopRoom_, loop + 10);
            }
            const int below = siblings_.members[state].roomBelow;
            int& room = cells_[state].y + 1 < grid_.h ? gaps_[1][cells_[state].y + 1] : loopRoom_;
            room = std::max(room, below);
        }
    }

    // The gap holds the label, and the sides that face each other hold every arrow of the link.
    void makeRoomForStraight(const Link& link) {
        const Axis axis = cells_[link.from].y == cells_[link.to].y ? 0 : 1;
        const int side = (link.count - 1) * (along(link.widestLabel, 1 - axis) + 6) + 24;
        const bool staggered = axis == 1 && side > widestStretch;
        int& gap = gaps_[axis][std::max(along(cells_[link.from], axis), along(cells_[link.to], axis))];
        gap = std::max(gap, along(link.widestLabel, axis) * (staggered ? link.count : 1) + arrowStubs);
        for (const int state : {link.from, link.to}) {
            if (siblings_.members[state].stretches && !staggered)
                along(sizes_[state], 1 - axis) = std::max(along(sizes_[state], 1 - axis), side);
        }
    }

    // States of nearly the same size in a line get the very same.
    void stretch(Axis axis) {
        std::vector<int> largest(along(grid_, axis));
        for (std::size_t state = 0; state < cells_.size(); ++state) {
            int& size = along(sizes_[state], axis) = evenlySnapped(along(sizes_[state], axis));
            int& line = largest[along(cells_[state], axis)];
            line = siblings_.members[state].stretches ? std::max(line, size) : line;
        }
        for (std::size_t state = 0; state < cells_.size(); ++state) {
            const int line = largest[along(cells_[state], axis)];
            int& size = along(sizes_[state], axis);
            if (siblings_.members[state].stretches && (siblings_.areRegions || 2 * line <= 3 * size))
                size = line;
        }
    }

    std::vector<int> inLines(Axis axis) const {
        std::vector<int> widths(along(grid_, axis));
        for (std::size_t state = 0; state < cells_.size(); ++state) {
            int& width = widths[along(cells_[state], axis)];
            width = std::max(width, along(sizes_[state], axis));
        }
        std::vector<int> starts(widths.size());
        for (std::size_t line = 1; line < widths.size(); ++line)
            starts[line] = starts[line - 1] + widths[line - 1] + edit::snappedUp(gaps_[axis][line]);
        std::vector<int> places(cells_.size());
        for (std::size_t state = 0; state < cells_.size(); ++state) {
            const int line = along(cells_[state], axis);
            places[state] = starts[line] + (widths[line] - along(sizes_[state], axis)) / 2;
        }
        return places;
    }

    // Where a state would like to be: facing those that it is linked with, or else facing the largest.
    double preferredPositionOf(int state, Axis axis, const std::vector<int>& places) const {
        const auto facing = [&](int other) {
            const int spare = along(sizes_[other], axis) - along(sizes_[state], axis);
            const int slack = std::max(std::abs(spare) / 2 - along(leastGap, axis), 0);
            return std::clamp(places[state], places[other] + spare / 2 - slack, places[other] + spare / 2 + slack);
        };
        const auto largest = std::ranges::max_element(sizes_, {}, [axis](Size size) { return along(size, axis); });
        double sum = facing(static_cast<int>(largest - sizes_.begin()));
        double weights = 1;
        for (const Link& link : siblings_.links) {
            const int other = link.from + link.to - state;
            if ((link.from != state && link.to != state) ||
                along(cells_[other], 1 - axis) == along(cells_[state], 1 - axis))
                continue;
            const double weight = along(cells_[other], axis) == along(cells_[state], axis) ? 1000 : 1;
            sum += weight * facing(other);
            weights += weight;
        }
        return sum / weights;
    }

    // Each state goes as near its wish as the order and the gaps allow: neighbours in conflict move as one block.
    void pack(const std::vector<int>& line, Axis axis, std::vector<int>& places) const {
        struct Block {
            double sum;
            int count;
        };
        std::vector<Block> blocks;
        std::vector<int> offsets(line.size());
        for (std::size_t position = 0; position < line.size(); ++position) {
            if (position > 0)
                offsets[position] = offsets[position - 1] + along(sizes_[line[position - 1]], axis) +
                                    edit::snappedUp(gaps_[axis][along(cells_[line[position]], axis)]);
            Block block{preferredPositionOf(line[position], axis, places) - offsets[position], 1};
            for (; !blocks.empty() && blocks.back().sum / blocks.back().count > block.sum / block.count;
                 blocks.pop_back())
                block = {block.sum + blocks.back().sum, block.count + blocks.back().count};
            blocks.push_back(block);
        }
        std::size_t position = 0;
        for (const Block& block : blocks) {
            for (int member = 0; member < block.count; ++member, ++position)
                places[line[position]] = edit::snapped(static_cast<int>(block.sum / block.count)) + offsets[position];
        }
    }

    SiblingLayout assemble(const std::array<std::vector<int>, 2>& places) const {
        const Point corner{std::ranges::min(places[0]), std::ranges::min(places[1])};
        SiblingLayout made{{}, {}, edit::snappedUp(std::max(margin_, loopRoom_))};
        for (std::size_t state = 0; state < cells_.size(); ++state) {
            const Box& box =
                made.boxes.emplace_back(Box::at(Point{places[0][state], places[1][state]} - corner, sizes_[state]));
            made.size = largerOf(made.size, {box.right(), box.bottom()});
        }
        return made;
    }

    const Siblings& siblings_;
    std::vector<Point> cells_;
    Size grid_;
    std::vector<Size> sizes_;
    std::array<std::vector<int>, 2> gaps_; // before each column, and each row
    int margin_ = 0;
    int loopRoom_ = 0;
};

SiblingLayout tightest(const Siblings& siblings, std::vector<Point> cells) {
    constexpr std::size_t mostToPack = 60;
    const GridPlacer spacer(siblings, std::move(cells));
    SiblingLayout best = spacer.inGrid();
    // The grid is neater, so packing must save a good deal.
    double areaToBeat = 0.8 * areaOf(best.size);
    const auto [smallest, largest] =
        std::ranges::minmax(siblings.members, {}, [&](const auto& member) { return areaOf(member.size); });
    const bool mayPack = !siblings.areRegions && siblings.members.size() <= mostToPack &&
                         areaOf(largest.size) > 3 * areaOf(smallest.size);
    for (Axis axis = 0; axis < 2 && mayPack; ++axis) {
        if (SiblingLayout packed = spacer.packed(axis); areaOf(packed.size) < areaToBeat) {
            areaToBeat = areaOf(packed.size);
            best = std::move(packed);
        }
    }
    return best;
}

// For siblings of unlike sizes. The grid is neater, so it stays unless it wastes a good deal.
void leaveGrid(const Siblings& siblings, const std::function<double(Size)>& costOf, SiblingLayout& best) {
    const auto areaOfMember = [](const Siblings::Member& member) { return areaOf(member.size); };
    const auto [smallest, largest] = std::ranges::minmax_element(siblings.members, {}, areaOfMember);
    if (!siblings.areRegions && siblings.members.size() > 2 && siblings.members.size() <= mostOffGrid &&
        areaOf(largest->size) > 25 * areaOf(smallest->size))
        compactSiblings(siblings, best);
    const std::vector<Size> sizes = tiledSizesOf(siblings, best.margin);
    if (const auto tiled = std::ranges::min_element(sizes, {}, costOf);
        tiled != sizes.end() && costOf(*tiled) < 0.95 * costOf(best.size))
        best = *tileInto(siblings, best.margin, *tiled);
}

} // namespace

double areaOf(Size size) {
    return static_cast<double>(size.w) * size.h;
}

double spanOf(Size size) {
    return std::max(size.w / wantedAspect, static_cast<double>(size.h));
}

SiblingLayout arrange(const Siblings& siblings, Effort effort) {
    const int count = static_cast<int>(siblings.members.size());
    double width = 0;
    double height = 0;
    for (const Siblings::Member& member : siblings.members) {
        width += member.size.w + 110;
        height += member.size.h + 70;
    }
    const double leastArea = width * height / count;
    const double leastSpan = std::sqrt(leastArea / wantedAspect);
    // Spare cells give the search room to straighten links.
    const int cells = siblings.links.empty() ? count : count + count / 4 + 1;
    const int usualColumns = static_cast<int>(std::lround(std::sqrt(cells * wantedAspect * height / width)));
    const int spread = effort == Effort::Thorough && count <= 60 ? (count <= 7 ? 2 : 1) : 0;
    // The whole must suit a window. A part should rather waste no room, whatever its shape.
    const double shapeWeight = siblings.areOutermost ? 1.4 : 0.5;
    const double areaWeight = siblings.areOutermost ? 0.15 : 0.45;
    const auto costOf = [&](Size size) {
        return shapeWeight * spanOf(size) / leastSpan + areaWeight * areaOf(size) / leastArea;
    };

    SiblingLayout best;
    double bestScore = std::numeric_limits<double>::max();
    for (int columns = std::max(usualColumns - spread, 1); columns <= std::max(usualColumns + spread, 1); ++columns) {
        const Size grid{columns, (cells + columns - 1) / columns};
        GridSolution found =
            searchGrid(count, siblings.links, siblings.start, grid, effort == Effort::Thorough ? 600 : 40);
        SiblingLayout made = tightest(siblings, std::move(found.cells));
        if (const double score = found.meanLinkCost + costOf(made.size); score < bestScore) {
            bestScore = score;
            best = std::move(made);
        }
    }
    if (effort == Effort::Thorough)
        leaveGrid(siblings, costOf, best);
    return best;
}

} // namespace stateyard::layout
