#include "core/layout/compaction.h"

#include "core/edit/state_geometry.h"
#include "core/model/polyline.h"

#include <cmath>
#include <random>

namespace stateyard::layout {
namespace {

constexpr int compactionTriesPerState = 1500;
constexpr int compactionSearches = 4;
// A try tests each arrow against each state. This bounds the time where there are many of both.
constexpr int maxCompactionTests = 10'000'000;
// In units of length.
constexpr int costOfBend = 120;
constexpr int costOfDetour = 500;
// Two boxes that share less of a side cannot be joined by a straight arrow.
constexpr int leastFacing = 30;

class Compactor {
public:
    Compactor(const Siblings& siblings, const SiblingLayout& start)
        : siblings_(siblings), boxes_(start.boxes), count_(static_cast<int>(boxes_.size())),
          gaps_(count_, std::vector<Size>(count_)) {
        // The labels of all its arrows compete for the room around a state.
        std::vector<int> crowding(count_, start.margin);
        for (const Siblings::Arrow& arrow : siblings.arrows) {
            for (const Siblings::End& end : {arrow.from, arrow.to})
                crowding[end.member] += siblings.members[end.member].stretches ? gridStep : 0;
        }
        for (int one = 0; one < count_; ++one) {
            for (int other = 0; other < count_; ++other) {
                const int loop = std::max({siblings.members[one].loopLabel.h, siblings.members[other].loopLabel.h,
                                           siblings.members[one].roomBelow, siblings.members[other].roomBelow});
                const int extra = std::max(crowding[one], crowding[other]);
                gaps_[one][other] = {leastGap.w + extra, leastGap.h + std::max(extra, loop)};
            }
        }
        for (const Link& link : siblings.links) {
            const Size label = link.widestLabel;
            gaps_[link.from][link.to] = gaps_[link.to][link.from] =
                largerOf(gaps_[link.from][link.to], {edit::snappedUp(label.w + arrowStubs),
                                                     edit::snappedUp(label.h * std::min(link.count, 3) + arrowStubs)});
        }
    }

    Box bounds() const {
        Box all = boxes_.front();
        for (const Box& box : boxes_)
            all = all.united(box);
        return all;
    }

    double cost() const {
        double lengths = 0;
        for (const Siblings::Arrow& arrow : siblings_.arrows)
            lengths += costOf(arrow);
        const Size size = bounds().size();
        return lengths / std::sqrt(std::max<double>(siblings_.arrows.size(), 1)) + std::sqrt(areaOf(size)) +
               spanOf(size) * (siblings_.areOutermost ? 1 : 0.7);
    }

    // Early on it takes changes for the worse too, or linked states could never leave each other.
    const std::vector<Box>& search() {
        const int testsPerTry = count_ * static_cast<int>(siblings_.arrows.size() + 1);
        const int tries = std::clamp(maxCompactionTests / testsPerTry, 1, compactionTriesPerState * count_);
        double now = cost();
        double tolerance = now / 10;
        const double cooling = std::pow(0.001, 1.0 / tries);
        for (int left = tries; left > 0; --left, tolerance *= cooling) {
            const int mover = below(count_);
            const Box before = std::exchange(boxes_[mover], proposalFor(mover));
            if (const double next = isClear(mover) ? cost() : HUGE_VAL; next <= now + tolerance * below(100) / 100)
                now = next;
            else
                boxes_[mover] = before;
        }
        return boxes_;
    }

private:
    int below(int bound) { return static_cast<int>(random_() / 7 % static_cast<unsigned>(bound)); }

    Box boxOf(const Siblings::End& end) const {
        return end.inside ? end.inside->movedBy(boxes_[end.member].corner()) : boxes_[end.member];
    }

    bool isBlocked(const Siblings::Arrow& arrow, Point from, Point bend, Point to) const {
        for (int other = 0; other < count_; ++other) {
            if (other != arrow.from.member && other != arrow.to.member &&
                (Box::between(from, bend).overlaps(boxes_[other]) || Box::between(bend, to).overlaps(boxes_[other])))
                return true;
        }
        return false;
    }

    int costOf(const Siblings::Arrow& arrow) const {
        const Box source = boxOf(arrow.from);
        const Box target = boxOf(arrow.to);
        Point from = source.centre();
        Point to = target.centre();
        int crookedness = costOfBend;
        for (const Axis axis : {0, 1}) {
            if (const Interval facing = extent(source, axis).shared(extent(target, axis));
                facing.length() >= leastFacing) {
                along(from, axis) = along(to, axis) = (facing.low + facing.high) / 2;
                const int shorter = std::min(extent(source, axis).length(), extent(target, axis).length());
                crookedness = std::min(2 * (shorter - facing.length()), costOfBend);
            }
        }
        const bool goesRound = isBlocked(arrow, from, {from.x, to.y}, to) && isBlocked(arrow, from, {to.x, from.y}, to);
        return distanceBetween(source.nearestTo(to), target.nearestTo(from)) + crookedness +
               (goesRound ? costOfDetour : 0);
    }

    bool isClear(int mover) const {
        const Box& box = boxes_[mover];
        for (int other = 0; other < count_; ++other) {
            const Size gap = gaps_[mover][other];
            if (other != mover &&
                boxes_[other].overlaps({box.x - gap.w, box.y - gap.h, box.w + 2 * gap.w, box.h + 2 * gap.h}))
                return false;
        }
        return true;
    }

    // A slide, or a jump to the side of another state.
    Box proposalFor(int mover) {
        const Box& box = boxes_[mover];
        const int other = below(count_);
        const Axis axis = below(2);
        Point corner = box.corner();
        if (other == mover || below(3) == 0) {
            const int reach = 1 << below(6);
            along(corner, axis) += gridStep * (below(2 * reach + 1) - reach);
            return Box::at(corner, box.size());
        }
        const Size gap = gaps_[mover][other];
        const Interval beside = extent(boxes_[other], axis).grownBy(axis == 0 ? gap.w : gap.h);
        along(corner, axis) = below(2) == 0 ? beside.high : beside.low - extent(box, axis).length();
        const Interval side = extent(boxes_[other], 1 - axis);
        const int spare = side.length() - extent(box, 1 - axis).length();
        along(corner, 1 - axis) = side.low + spare * (below(2) == 0 ? 50 * below(3) : below(101)) / 100;
        return Box::at(edit::snapped(corner), box.size());
    }

    const Siblings& siblings_;
    std::vector<Box> boxes_;
    int count_;
    std::vector<std::vector<Size>> gaps_;
    std::minstd_rand random_;
};

} // namespace

void compactSiblings(const Siblings& siblings, SiblingLayout& arrangement) {
    Compactor group(siblings, arrangement);
    double costToBeat = 0.93 * group.cost();
    for (int round = 0; round < compactionSearches; ++round) {
        const std::vector<Box>& boxes = group.search();
        if (group.cost() >= costToBeat)
            continue;
        costToBeat = group.cost();
        const Box all = group.bounds();
        arrangement.size = all.size();
        std::ranges::transform(boxes, arrangement.boxes.begin(),
                               [&all](const Box& box) { return box.movedBy(Point{} - all.corner()); });
    }
}

} // namespace stateyard::layout
