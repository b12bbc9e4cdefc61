#include "core/edit/state_geometry.h"
#include "core/format/machine_file.h"
#include "core/layout/import_layout.h"
#include "core/layout/layout.h"
#include "core/route/diagram.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/fixed_metrics.h"
#include "tests/support/generated.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

void expectChildrenInsideAndApart(const Machine& machine) {
    for (const StateHandle parent : machine.subtree()) {
        for (const StateHandle child : machine[parent].children) {
            const Box box = edit::canvasBox(machine, child);
            EXPECT_TRUE(parent == rootState || edit::canvasBox(machine, parent).contains(box)) << machine.path(child);
            for (const StateHandle sibling : machine[parent].children)
                EXPECT_TRUE(sibling == child || !edit::canvasBox(machine, sibling).overlaps(box))
                    << machine.path(child);
        }
    }
}

} // namespace

TEST(Layouts, RandomMachinesGetBoxesThatNestAndDoNotOverlap) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Machine machine = reference::randomMachine(seed);
        layout::layOut(machine, FixedMetrics(), std::array{rootState});
        expectChildrenInsideAndApart(machine);
    }
}

TEST(Layouts, LayingOutOneStateOrAFewPushesTheOthersAside) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Machine machine = generatedMachine(60, 5, seed);
        layout::placeMissingStates(machine, FixedMetrics());
        layout::layOut(machine, FixedMetrics(),
                       std::array{StateHandle{1 + seed % 20}, StateHandle{1 + (seed * 7 + 3) % 20}});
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
    const FixedMetrics metrics;
    layout::layOut(machine, metrics, std::array{rootState});
    const route::Diagram diagram(machine, metrics);
    for (const TransitionHandle handle : machine.allTransitions())
        EXPECT_EQ(diagram.route(handle)->paths[0].size(), 2U);
    EXPECT_EQ(machine[ring[0]].view->corner(), Point{});
}

TEST(Layouts, SmallRegionsShareARowBesideALargeOneEvenWhenNested) {
    Machine machine;
    const StateHandle all = machine.addState(rootState, {.name = "All", .kind = StateKind::Parallel});
    const StateHandle small = machine.addState(all, {.name = "Small", .kind = StateKind::Parallel});
    const StateHandle large = machine.addState(all, {.name = "Large"});
    for (int number = 0; number < 4; ++number)
        machine.addState(small, {.name = std::to_string(number)});
    for (int number = 0; number < 36; ++number)
        machine.addState(large, {.name = std::to_string(number)});
    layout::layOut(machine, FixedMetrics(), std::array{rootState});
    expectChildrenInsideAndApart(machine);
    const Box first = *machine[machine[small].children.front()].view;
    const Box last = *machine[machine[small].children.back()].view;
    EXPECT_TRUE(first.x == last.x || first.y == last.y);
    EXPECT_LE(machine[small].view->w - last.right(), parentPadding);
    EXPECT_LE(machine[small].view->h - last.bottom(), parentPadding);
}

TEST(Layouts, SmallStatesGatherCloseRoundALargeOneThatLeadsToThem) {
    Machine machine;
    const StateHandle large = machine.addState(rootState, {.name = "Large"});
    for (int number = 0; number < 64; ++number)
        machine.addState(large, {.name = std::to_string(number)});
    for (int number = 0; number < 12; ++number) {
        const StateHandle small = machine.addState(rootState, {.name = "Out " + std::to_string(number)});
        machine.addTransition(machine[large].children[5 * number], {.targets = {small}});
    }
    layout::layOut(machine, FixedMetrics(), std::array{rootState});
    expectChildrenInsideAndApart(machine);
    for (const StateHandle state : machine[rootState].children)
        EXPECT_TRUE(machine[large].view->grownBy(200).overlaps(*machine[state].view)) << machine[state].name;
}

TEST(Layouts, AnImportedStateThatGrowsLeavesRoomForItsLabelAndTheRestStayPut) {
    Machine machine;
    const StateHandle narrow = machine.addState(rootState, {.name = "Narrow"});
    const StateHandle next = machine.addState(rootState, {.name = "Next"});
    const StateHandle above = machine.addState(rootState, {.name = "Above"});
    machine.states[narrow].view = Box{0, 200, 40, 60};
    machine.states[next].view = Box{120, 200, 100, 60};
    machine.states[above].view = Box{3, 7, 101, 61};
    const TransitionHandle arrow = machine.addTransition(narrow, {.targets = {next}});
    machine.transitions[arrow].label = Point{80, 230};
    layout::layOutImported(machine, FixedMetrics());
    EXPECT_GT(machine[next].view->x - machine[narrow].view->right(), 2 * FixedMetrics().label(arrow).w);
    EXPECT_EQ(machine[next].view->y, 200);
    EXPECT_FALSE(machine[arrow].isPinned());
    EXPECT_EQ(machine[above].view, (Box{3, 7, 101, 61}));
}

TEST(Layouts, LayingOutAgainChangesNothing) {
    Machine machine = generatedMachine(60);
    layout::layOut(machine, FixedMetrics(), std::array{rootState});
    EXPECT_TRUE(layout::layOut(machine, FixedMetrics(), std::array{rootState}).empty());
}

TEST(Layouts, PlacingTheStatesThatHaveNoPlaceLeavesTheOthersAlone) {
    Machine machine = machineOf(R"~("states": [
        {"name": "Set", "view": {"x": 55, "y": 66, "w": 100, "h": 60}},
        {"name": "Loose", "states": [{"name": "X", "view": {"x": 30, "y": 70, "w": 100, "h": 60}},
                                     {"name": "Y", "view": {"x": 333, "y": 70, "w": 100, "h": 60}}, {"name": "Z"}]}])~");
    layout::placeMissingStates(machine, FixedMetrics());
    const std::vector<StateHandle> states = machine.subtree();
    EXPECT_EQ(machine[states[1]].view, (Box{55, 66, 100, 60}));
    EXPECT_EQ(machine[states[4]].view->corner() - machine[states[3]].view->corner(), (Point{303, 0}));
    expectChildrenInsideAndApart(machine);
}

TEST(Layouts, MovingOneChildLeavesAParentThatIsTightRoundAnotherAlone) {
    Machine machine = machineOf(R"~("states": [{"name": "P", "view": {"x": 0, "y": 0, "w": 500, "h": 200}, "states": [
        {"name": "Tight", "view": {"x": 5, "y": 40, "w": 100, "h": 60}}, {"name": "Moved", "view": {"x": 200, "y": 80, "w": 100, "h": 60}}]}])~");
    const edit::Edit moved = edit::makeEdit(machine, [&](edit::Draft& draft) {
        edit::moveStates(draft, {machine.subtree().back()}, {20, 0});
    });
    EXPECT_TRUE(
        edit::makeEdit(machine, [&](edit::Draft& draft) { edit::growToFit(draft, FixedMetrics(), moved); }).empty());
}

TEST(Layouts, AParentThatGrowsPushesItsNeighboursAndTheirs) {
    Machine machine = machineOf(R"~("states": [
        {"name": "P", "view": {"x": 0, "y": 0, "w": 200, "h": 200}, "states": [{"name": "In", "view": {"x": 30, "y": 70, "w": 100, "h": 60}}]},
        {"name": "Next", "view": {"x": 300, "y": 0, "w": 100, "h": 60}},
        {"name": "Beyond", "view": {"x": 500, "y": 0, "w": 100, "h": 60}},
        {"name": "Below", "view": {"x": 300, "y": 400, "w": 100, "h": 60}}])~");
    const std::vector<StateHandle> states = machine.subtree();
    const edit::Edit moved = edit::makeEdit(machine, [&](edit::Draft& draft) {
        edit::moveStates(draft, {states[2]}, {300, 0});
    });
    edit::makeEdit(machine, [&](edit::Draft& draft) { edit::growToFit(draft, FixedMetrics(), moved); });
    EXPECT_EQ(machine[states[3]].view->x, 550);
    EXPECT_EQ(machine[states[4]].view->x, 750);
    EXPECT_EQ(machine[states[5]].view->corner(), (Point{300, 400}));
}

} // namespace stateyard::test
