#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/layout/layout.h"
#include "core/model/state_names.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/diagram_defects.h"
#include "tests/support/fixed_metrics.h"
#include "tests/support/generated.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using edit::Draft;
using route::Diagram;

class Routes : public testing::Test {
protected:
    StateHandle at(std::string_view name) const { return StateNames(machine).find(name, rootState).value(); }
    const route::Route& from(std::string_view name) const {
        return *diagram.route(machine[at(name)].transitions.at(0));
    }
    void edit(const std::function<void(Draft&)>& change) { diagram.follow(edit::makeEdit(machine, change)); }

    void move(std::string_view name, Point offset) {
        edit([&](Draft& draft) { edit::moveStates(draft, {at(name)}, offset); });
    }

    Machine machine = machineOf(R"~("states": [
        {"name": "A", "view": {"x": 0, "y": 0, "w": 100, "h": 60}, "transitions": [{"on": "go", "to": "B"}]},
        {"name": "B", "view": {"x": 500, "y": 0, "w": 100, "h": 60}, "transitions": [{"on": "back", "to": "A"}]},
        {"name": "Loose", "view": {"x": 250, "y": 200, "w": 100, "h": 100}},
        {"name": "P", "view": {"x": 0, "y": 500, "w": 600, "h": 200}, "states": [
            {"name": "X", "view": {"x": 30, "y": 80, "w": 100, "h": 60}, "transitions": [{"on": "e", "to": "Y"}]},
            {"name": "Y", "view": {"x": 400, "y": 80, "w": 100, "h": 60}, "transitions": [{"on": "out", "to": "B"}]}]}])~");
    FixedMetrics metrics;
    Diagram diagram{machine, metrics};
};

TEST_F(Routes, OppositeArrowsRunStraightAndApart) {
    EXPECT_EQ(from("A").paths[0], (Polyline{{100, 16}, {500, 16}}));
    EXPECT_EQ(from("B").paths[0], (Polyline{{500, 44}, {100, 44}}));
}

TEST(RoutesOfLongStates, AnArrowRunsStraightToAStateThatFacesTheFarEnd) {
    const Machine machine = machineOf(R"~("states": [
        {"name": "Hall", "view": {"x": 0, "y": 0, "w": 1500, "h": 60}, "transitions": [{"on": "go", "to": "Room"}]},
        {"name": "Room", "view": {"x": 0, "y": 160, "w": 130, "h": 60}}])~");
    const FixedMetrics metrics;
    const Diagram diagram(machine, metrics);
    const StateHandle hall = machine[rootState].children[0];
    EXPECT_EQ(diagram.route(machine[hall].transitions[0])->paths[0], (Polyline{{65, 60}, {65, 160}}));
}

TEST_F(Routes, AnArrowGoesRoundAStateThatIsMovedIntoItsWayAndStraightensWhenItLeaves) {
    const route::Route straight = from("A");
    move("Loose", {0, -220});
    EXPECT_EQ(defectsIn(machine, diagram), DiagramDefects{});
    EXPECT_GT(from("A").paths[0].size(), 2U);
    move("Loose", {0, 220});
    EXPECT_EQ(from("A"), straight);
}

TEST_F(Routes, AnArrowPassesThroughItsBendsInOrderWhereverItsEndsGo) {
    edit([&](Draft& draft) { draft.transition(machine[at("A")].transitions[0]).bends = {{400, -200}, {200, -100}}; });
    move("B", {70, 90});
    const PointOnPath first = nearestOn(from("A").paths[0], {400, -200});
    const PointOnPath second = nearestOn(from("A").paths[0], {200, -100});
    EXPECT_EQ(first.point, (Point{400, -200}));
    EXPECT_EQ(second.point, (Point{200, -100}));
    EXPECT_LT(first.travelled, second.travelled);
}

TEST_F(Routes, APinThatAStateCoversGivesWayUntilTheStateMovesOff) {
    edit([&](Draft& draft) { draft.transition(machine[at("A")].transitions[0]).label = Point{300, 120}; });
    move("Loose", {0, -120});
    EXPECT_EQ(defectsIn(machine, diagram), DiagramDefects{});
    move("Loose", {0, 120});
    EXPECT_EQ(from("A").label.centre(), (Point{300, 120}));
}

TEST_F(Routes, TheArrowsInsideAParentMoveWithItUnchanged) {
    route::Route inside = from("X");
    move("P", {130, 70});
    inside.moveBy({130, 70});
    EXPECT_EQ(from("X"), inside);
}

TEST_F(Routes, CollapsingHidesTheArrowsInsideAndEndsTheOthersOnTheParent) {
    edit([&](Draft& draft) { edit::setCollapsed(draft, metrics, at("P"), true); });
    EXPECT_EQ(diagram.frames().find(at("X")), nullptr);
    EXPECT_EQ(diagram.route(machine[at("X")].transitions[0]), nullptr);
    EXPECT_EQ(from("Y").needs.ends[0], (route::RouteInputs::End{at("P"), {0, 500, 140, 60}}));
    EXPECT_EQ(defectsIn(machine, diagram), DiagramDefects{});
}

TEST_F(Routes, InsideAStateAnArrowToTheOutsideLeadsOutOfItWithItsLabel) {
    const Diagram inside(machine, metrics, at("P"));
    EXPECT_EQ(inside.frames().find(at("A")), nullptr);
    EXPECT_EQ(inside.route(machine[at("A")].transitions[0]), nullptr);
    const route::Route& leaving = *inside.route(machine[at("Y")].transitions[0]);
    EXPECT_FALSE(inside.frames()[at("P")].box.contains(leaving.paths[0].back()));
    EXPECT_TRUE(passesThrough(leaving.paths[0], leaving.label));
    EXPECT_EQ(defectsIn(machine, inside), DiagramDefects{});
}

TEST(Diagrams, TheCounterSeesEachKindOfFault) {
    const Machine machine = machineOf(R"~("states": [
        {"name": "A", "view": {"x": 0, "y": 0, "w": 100, "h": 60}, "transitions": [{"on": "a", "to": "B"}, {"on": "b", "to": "B"}]},
        {"name": "B", "view": {"x": 500, "y": 0, "w": 100, "h": 60}},
        {"name": "C", "view": {"x": 250, "y": 200, "w": 100, "h": 60}}])~");
    const FixedMetrics metrics;
    Diagram diagram(machine, metrics);
    route::SavedRoutes spoilt = diagram.everything();
    for (auto& [handle, route] : spoilt.routes)
        route = {route->needs, {{{100, 30}, {300, 230}}}, {260, 210, 50, 22}, {0, 0, 600, 300}};
    diagram.restore({}, spoilt);
    EXPECT_EQ(defectsIn(machine, diagram), (DiagramDefects{2, 2, 1, 2, 2}));
}

TEST(Diagrams, RandomMachinesWithEveryKindOfTransitionAreDrawnWithoutFaults) {
    const FixedMetrics metrics;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        Machine machine = reference::randomMachine(seed);
        layout::placeMissingStates(machine, metrics);
        EXPECT_EQ(defectsIn(machine, Diagram(machine, metrics)), DiagramDefects{}) << "seed " << seed;
    }
}

TEST(Diagrams, APreviewOfMovingAStateChangesOnlyTheArrowsThatTouchItOrLieWhereItWasOrIs) {
    const FixedMetrics metrics;
    Machine machine = generatedMachine(120);
    layout::placeMissingStates(machine, metrics);
    Diagram diagram(machine, metrics);
    for (const StateHandle state : machine.subtree()) {
        if (!machine[state].children.empty())
            continue;
        const route::SavedRoutes before = diagram.everything();
        const Box swept =
            edit::canvasBox(machine, state).united(edit::canvasBox(machine, state).movedBy({20, 10})).grownBy(30);
        const edit::Edit edit = edit::makeEdit(machine, [&](Draft& draft) {
            edit::moveStates(draft, {state}, {20, 10});
        });
        const route::SavedRoutes replaced = diagram.preview(edit);
        EXPECT_EQ(defectsIn(machine, diagram), DiagramDefects{}) << machine.path(state);
        for (const auto& [handle, old] : before.routes) {
            if (!passesThrough(old->paths[0], swept) && !old->label.overlaps(swept)) {
                EXPECT_EQ(*diagram.route(handle), *old) << machine.path(state);
            }
        }
        edit.undo(machine);
        diagram.restore(edit, replaced);
        ASSERT_TRUE(diagram.everything().routes == before.routes);
    }
}

// Large enough for crowds, and for arrows that are routed one level at a time.
TEST(Diagrams, AfterEachEditAndUndoEveryArrowIsWhereAFreshDiagramPutsIt) {
    const FixedMetrics metrics;
    Machine machine = generatedMachine(200);
    layout::placeMissingStates(machine, metrics);
    Diagram diagram(machine, metrics);
    reference::Dice dice(1);
    const auto change = [&](Draft& draft) {
        const std::vector<StateHandle> all = machine.subtree();
        const StateHandle state = all[1 + dice.below(all.size() - 1)];
        std::vector<StateHandle>& siblings = draft.state(machine[state].parent).children;
        switch (dice.below(6)) {
        case 0: draft.addTransition(state, {.targets = {dice.oneOf(all)}}); break;
        case 1: draft.removeTransition(dice.oneOf(machine.allTransitions())); break;
        case 2: std::swap(siblings.front(), siblings.back()); break;
        case 3: draft.state(machine[state].parent == rootState ? state : machine[state].parent).view->w += 40; break;
        default: edit::moveStates(draft, {state}, {dice.between(-90, 90), dice.between(-90, 90)});
        }
    };
    for (int step = 0; step < 40; ++step) {
        const edit::Edit edit = edit::makeEdit(machine, change);
        const route::SavedRoutes replaced = diagram.follow(edit);
        if (dice.percent(20)) {
            edit.undo(machine);
            diagram.restore(edit, replaced);
        }
        ASSERT_TRUE(diagram.everything().routes == Diagram(machine, metrics).everything().routes) << "step " << step;
    }
}

} // namespace stateyard::test
