#include "core/layout/wired_layout.h"

#include "core/edit/state_geometry.h"

#include <cmath>
#include <limits>

namespace stateyard::layout {
namespace {

constexpr Size wireGap{100, 40};
constexpr int blockGap = 60;
constexpr double windowShape = 1.6;

using Columns = std::vector<std::vector<int>>;

// From `first`, each wire leads one column to the right, or to the left if it is followed backward.
Columns columnsAround(int first, const std::vector<std::vector<std::pair<int, int>>>& neighbours,
                      std::vector<bool>& placed) {
    std::map<int, std::vector<int>> byColumn;
    std::deque<std::pair<int, int>> queue{{first, 0}};
    for (placed[first] = true; !queue.empty(); queue.pop_front()) {
        const auto [member, column] = queue.front();
        byColumn[column].push_back(member);
        for (const auto& [other, step] : neighbours[member]) {
            if (!placed[other])
                queue.emplace_back(other, column + step);
            placed[other] = true;
        }
    }
    Columns columns;
    for (auto& [column, members] : byColumn)
        columns.push_back(std::move(members));
    return columns;
}

// Each column is centred on the block's height.
Size placeBlock(const Columns& columns, std::vector<Box>& boxes) {
    Size size{-wireGap.w, 0};
    std::vector<int> heights;
    for (const std::vector<int>& column : columns) {
        Point corner{size.w + wireGap.w, 0};
        for (const int member : column) {
            boxes[member] = Box::at(corner, boxes[member].size());
            corner.y += boxes[member].h + wireGap.h;
            size = largerOf(size, {boxes[member].right(), boxes[member].bottom()});
        }
        heights.push_back(corner.y - wireGap.h);
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
        for (const int member : columns[column])
            boxes[member].y += edit::snapped((size.h - heights[column]) / 2);
    }
    return size;
}

// `filled` says how far down each step of the grid is taken.
Point takeHighestPlace(std::vector<int>& filled, Size size) {
    const int steps = edit::snappedUp(size.w) / gridStep;
    Point best{0, std::numeric_limits<int>::max()};
    for (int first = 0; first + steps <= std::ssize(filled); ++first) {
        if (const int top = *std::max_element(filled.begin() + first, filled.begin() + first + steps); top < best.y)
            best = {first * gridStep, top};
    }
    std::fill_n(filled.begin() + best.x / gridStep, steps, best.y + size.h);
    return best;
}

} // namespace

std::vector<std::pair<StateHandle, StateHandle>> wiredObjects(const Machine& machine) {
    std::map<std::string_view, StateHandle> objects;
    for (const StateHandle state : machine.subtree()) {
        if (machine[state].isObject())
            objects.emplace(machine[state].name, state);
    }
    const auto find = [&](std::string_view event) { return objects.find(event.substr(0, event.find('.'))); };
    std::vector<std::pair<StateHandle, StateHandle>> pairs;
    for (const TransitionHandle handle : machine.allTransitions()) {
        const Transition& wire = machine[handle];
        if (wire.isWire() && find(wire.wireFrom()) != objects.end() && find(*wire.wireTo) != objects.end())
            pairs.emplace_back(find(wire.wireFrom())->second, find(*wire.wireTo)->second);
    }
    return pairs;
}

SiblingLayout arrangeByWires(const Siblings& siblings) {
    SiblingLayout layout{{}, {}, regionGap};
    std::vector<std::vector<std::pair<int, int>>> neighbours(siblings.members.size());
    for (const auto& [from, to] : siblings.wires) {
        neighbours[from].emplace_back(to, 1);
        neighbours[to].emplace_back(from, -1);
    }
    for (const Siblings::Member& member : siblings.members)
        layout.boxes.push_back(Box::at({}, member.size));
    std::vector<std::pair<Columns, Size>> blocks;
    std::vector<bool> placed(siblings.members.size());
    double area = 0;
    for (int member = 0; member < std::ssize(placed); ++member) {
        if (placed[member])
            continue;
        Columns columns = columnsAround(member, neighbours, placed);
        const Size size = placeBlock(columns, layout.boxes);
        area += areaOf({size.w + blockGap, size.h + blockGap});
        blocks.emplace_back(std::move(columns), size);
    }
    std::ranges::stable_sort(blocks, std::greater(), [](const auto& block) { return block.second.h; });
    const int widest = std::ranges::max(blocks, {}, [](const auto& block) { return block.second.w; }).second.w;
    std::vector<int> filled(
        static_cast<std::size_t>(std::max<double>(std::sqrt(area * windowShape), widest + blockGap) / gridStep) + 2);
    for (const auto& [columns, size] : blocks) {
        const Point corner = takeHighestPlace(filled, {size.w + blockGap, size.h + blockGap});
        for (const std::vector<int>& column : columns) {
            for (const int member : column)
                layout.boxes[member] = layout.boxes[member].movedBy(corner);
        }
        layout.size = largerOf(layout.size, {corner.x + size.w, corner.y + size.h});
    }
    return layout;
}

} // namespace stateyard::layout
