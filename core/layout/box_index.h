// Finds, among many things on the canvas, the few that are near an area.
#pragma once

#include "core/model/geometry.h"

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace stateyard {

template <typename T>
class BoxIndex {
public:
    void add(const Box& bounds, T item) {
        const std::size_t position = items_.size();
        items_.emplace_back(bounds, std::move(item));
        if (isLarge(bounds))
            large_.push_back(position);
        else
            forEachCell(bounds, [&](std::int64_t cell) { cells_[cell].push_back(position); });
    }

    // In the order added. Empty if there are more than `most`: in such a crowd, avoiding them is hopeless.
    std::vector<T> near(const Box& area, std::size_t most) const {
        std::vector<std::size_t> positions;
        const auto collect = [&](const std::vector<std::size_t>& candidates) {
            for (std::size_t next = 0; next < candidates.size() && positions.size() <= 4 * most; ++next) {
                if (items_[candidates[next]].first.grownBy(1).overlaps(area))
                    positions.push_back(candidates[next]);
            }
        };
        if (isLarge(area))
            return {};
        collect(large_);
        forEachCell(area, [&](std::int64_t cell) {
            if (const auto found = cells_.find(cell); found != cells_.end())
                collect(found->second);
        });
        const bool cutShort = positions.size() > 4 * most;
        std::ranges::sort(positions);
        positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
        std::vector<T> found;
        for (std::size_t next = 0; !cutShort && positions.size() <= most && next < positions.size(); ++next)
            found.push_back(items_[positions[next]].second);
        return found;
    }

private:
    static constexpr int cellBits = 9;

    static bool isLarge(const Box& box) {
        return std::int64_t{(box.w >> cellBits) + 1} * ((box.h >> cellBits) + 1) > 100;
    }

    template <typename Visit>
    static void forEachCell(const Box& box, Visit visit) {
        for (std::int64_t x = box.x >> cellBits; x <= box.right() >> cellBits; ++x) {
            for (std::int64_t y = box.y >> cellBits; y <= box.bottom() >> cellBits; ++y)
                visit(x * (std::int64_t{1} << 32) + y);
        }
    }

    std::vector<std::pair<Box, T>> items_;
    std::unordered_map<std::int64_t, std::vector<std::size_t>> cells_;
    std::vector<std::size_t> large_;
};

} // namespace stateyard
