#include "core/format/machine_file.h"
#include "core/layout/frames.h"
#include "core/layout/layout.h"
#include "core/route/diagram.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/even_metrics.h"
#include "tests/support/generated.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

void expectChildrenInsideAndApart(const Machine& machine) {
    for (const StateHandle parent : machine.subtree()) {
        for (const StateHandle child : machine[parent].children) {
            const Box box = canvasBox(machine, child);
            EXPECT_TRUE(parent == rootState || canvasBox(machine, parent).contains(box)) << machine.path(child);
            for (const StateHandle sibling : machine[parent].children)
                EXPECT_TRUE(sibling == child || !canvasBox(machine, sibling).overlaps(box)) << machine.path(child);
        }
    }
}

} // namespace

TEST(Layouts, RandomMachinesGetBoxesThatNestAndDoNotOverlap) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Machine machine = reference::randomMachine(seed);
        layOut(machine, EvenMetrics(), std::array{rootState});
        expectChildrenInsideAndApart(machine);
    }
}

TEST(Layouts, LayingOutOneStateOrAFewPushesTheOthersAside) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Machine machine = generatedMachine(60, 5, seed);
        placeMissingStates(machine, EvenMetrics());
        layOut(machine, EvenMetrics(), std::array{StateHandle{1 + seed % 20}, StateHandle{1 + (seed * 7 + 3) % 20}});
        expectChildrenInsideAndApart(machine);
    }
}

TEST(Layouts, ARingOfSixIsDrawnWithStraightArrowsOnly) {
    Machine machine;
    for (const char* name : {"A", "B", "C", "D", "E", "F"})
        machine.addState(rootState, {.name = name});
    const std::vector<StateHandle> ring = machine[rootState].children;
    for (std::size_t position = 0; position < ring.size(); ++position)
        machine.addTransition(ring[position], {.targets = {ring[(position + 1) % ring.size()]}});
    const EvenMetrics metrics;
    layOut(machine, metrics, std::array{rootState});
    const Diagram diagram(machine, metrics);
    for (const TransitionHandle handle : machine.allTransitions())
        EXPECT_EQ(diagram.route(handle)->paths[0].size(), 2U);
    EXPECT_EQ(machine[ring[0]].view->corner(), Point{});
}

TEST(Layouts, LayingOutAgainChangesNothing) {
    Machine machine = generatedMachine(60);
    layOut(machine, EvenMetrics(), std::array{rootState});
    EXPECT_TRUE(layOut(machine, EvenMetrics(), std::array{rootState}).empty());
}

TEST(Layouts, PlacingTheStatesThatHaveNoPlaceLeavesTheOthersAlone) {
    Machine machine = machineOf(R"~("states": [
        {"name": "Set", "view": {"x": 55, "y": 66, "w": 100, "h": 60}},
        {"name": "Loose", "states": [{"name": "X", "view": {"x": 30, "y": 70, "w": 100, "h": 60}},
                                     {"name": "Y", "view": {"x": 333, "y": 70, "w": 100, "h": 60}}, {"name": "Z"}]}])~");
    placeMissingStates(machine, EvenMetrics());
    const std::vector<StateHandle> states = machine.subtree();
    EXPECT_EQ(machine[states[1]].view, (Box{55, 66, 100, 60}));
    EXPECT_EQ(machine[states[4]].view->corner() - machine[states[3]].view->corner(), (Point{303, 0}));
    expectChildrenInsideAndApart(machine);
}

TEST(Layouts, MovingOneChildLeavesAParentThatIsTightRoundAnotherAlone) {
    Machine machine = machineOf(R"~("states": [{"name": "P", "view": {"x": 0, "y": 0, "w": 500, "h": 200}, "states": [
        {"name": "Tight", "view": {"x": 5, "y": 40, "w": 100, "h": 60}}, {"name": "Moved", "view": {"x": 200, "y": 80, "w": 100, "h": 60}}]}])~");
    const Edit moved = makeEdit(machine, [&](Draft& draft) { moveStates(draft, {machine.subtree().back()}, {20, 0}); });
    EXPECT_TRUE(makeEdit(machine, [&](Draft& draft) { growToFit(draft, EvenMetrics(), moved); }).empty());
}

TEST(Layouts, AParentThatGrowsPushesItsNeighboursAndTheirs) {
    Machine machine = machineOf(R"~("states": [
        {"name": "P", "view": {"x": 0, "y": 0, "w": 200, "h": 200}, "states": [{"name": "In", "view": {"x": 30, "y": 70, "w": 100, "h": 60}}]},
        {"name": "Next", "view": {"x": 300, "y": 0, "w": 100, "h": 60}},
        {"name": "Beyond", "view": {"x": 500, "y": 0, "w": 100, "h": 60}},
        {"name": "Below", "view": {"x": 300, "y": 400, "w": 100, "h": 60}}])~");
    const std::vector<StateHandle> states = machine.subtree();
    const Edit moved = makeEdit(machine, [&](Draft& draft) { moveStates(draft, {states[2]}, {300, 0}); });
    makeEdit(machine, [&](Draft& draft) { growToFit(draft, EvenMetrics(), moved); });
    EXPECT_EQ(machine[states[3]].view->x, 550);
    EXPECT_EQ(machine[states[4]].view->x, 750);
    EXPECT_EQ(machine[states[5]].view->corner(), (Point{300, 400}));
}

} // namespace stateyard::test
