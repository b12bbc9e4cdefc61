#include "core/layout/placement.h"
#include "core/route/diagram.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

class EvenMetrics final : public Metrics {
public:
    Size heading(StateHandle, int) const override { return {80, 36}; }
    Size label(TransitionHandle) const override { return {50, 22}; }
};

bool isOnBorder(const Box& box, Point point) {
    return box.contains(point) && !box.grownBy(-1).contains(point);
}

bool passesThrough(const Polyline& path, const Box& box) {
    return std::ranges::adjacent_find(
               path, [&](Point a, Point b) { return Box::between(a, b).grownBy(1).overlaps(box); }) != path.end();
}

void expectChildrenInsideAndApart(const Machine& machine, const Diagram& diagram, StateHandle parent) {
    for (const StateHandle child : machine[parent].children) {
        const Box& box = diagram.states.at(child).box;
        EXPECT_TRUE(parent == rootState || diagram.states.at(parent).box.contains(box));
        for (const StateHandle sibling : machine[parent].children)
            EXPECT_TRUE(sibling == child || !diagram.states.at(sibling).box.overlaps(box));
    }
}

} // namespace

TEST(Diagrams, AnArrowGoesRoundAStateInItsWay) {
    const Machine machine = machineOf(R"~("states": [
        {"name": "A", "view": {"x": 0, "y": 0, "w": 100, "h": 60}, "transitions": [{"on": "go", "to": "C"}]},
        {"name": "B", "view": {"x": 200, "y": -20, "w": 100, "h": 100}},
        {"name": "C", "view": {"x": 400, "y": 0, "w": 100, "h": 60}}])~");
    const Route route = DiagramBuilder().build(machine, EvenMetrics()).routes.begin()->second;
    const Box obstacle{200, -20, 100, 100};
    EXPECT_FALSE(passesThrough(route.paths[0], obstacle));
    EXPECT_FALSE(route.label.overlaps(obstacle));
}

TEST(Diagrams, OppositeArrowsRunStraightAndApart) {
    const Machine machine = machineOf(R"~("states": [
        {"name": "A", "view": {"x": 0, "y": 0, "w": 100, "h": 60}, "transitions": [{"on": "go", "to": "B"}]},
        {"name": "B", "view": {"x": 300, "y": 0, "w": 100, "h": 60}, "transitions": [{"on": "back", "to": "A"}]}])~");
    const Diagram diagram = DiagramBuilder().build(machine, EvenMetrics());
    const Route& there = diagram.routes.begin()->second;
    const Route& back = diagram.routes.rbegin()->second;
    EXPECT_EQ(there.paths[0], (Polyline{{100, 16}, {300, 16}}));
    EXPECT_EQ(back.paths[0], (Polyline{{300, 44}, {100, 44}}));
    EXPECT_FALSE(there.label.overlaps(back.label));
}

TEST(Diagrams, PlacingTheStatesThatHaveNoPlaceLeavesTheOthersAlone) {
    Machine machine = machineOf(R"~("states": [
        {"name": "Set", "view": {"x": 55, "y": 66, "w": 100, "h": 60}}, {"name": "Loose"}])~");
    placeMissingStates(machine, EvenMetrics());
    EXPECT_EQ(machine[machine[rootState].children[0]].view, (Box{55, 66, 100, 60}));
    expectChildrenInsideAndApart(machine, DiagramBuilder().build(machine, EvenMetrics()), rootState);
}

TEST(Diagrams, RandomMachinesArePlacedWithoutOverlapAndTheirArrowsJoinTheirStates) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Machine machine = reference::randomMachine(seed);
        placeMissingStates(machine, EvenMetrics());
        const Diagram diagram = DiagramBuilder().build(machine, EvenMetrics());
        for (const StateHandle parent : machine.subtree())
            expectChildrenInsideAndApart(machine, diagram, parent);
        for (const auto& [handle, route] : diagram.routes) {
            const std::vector<StateHandle> targets = resolvedStates(machine[handle].targets);
            ASSERT_EQ(route.paths.size(), targets.size());
            EXPECT_TRUE(isOnBorder(diagram.states.at(machine[handle].source).box, route.paths[0].front()));
            for (std::size_t branch = 0; branch < targets.size(); ++branch)
                EXPECT_TRUE(isOnBorder(diagram.states.at(targets[branch]).box, route.paths[branch].back()));
        }
    }
}

} // namespace stateyard::test
