// States with hundreds of arrows, and parents with hundreds of children.
#include "core/edit/state_geometry.h"
#include "core/layout/layout.h"
#include "core/route/hub_route.h"
#include "tests/support/diagram_defects.h"
#include "tests/support/fixed_metrics.h"
#include "tests/support/generated.h"

#include <gtest/gtest.h>

namespace stateyard::test {

TEST(Hubs, NoLabelLiesOnAnotherOrOnAState) {
    const FixedMetrics metrics;
    for (const Shape shape : {Shape::FanOut, Shape::FanIn, Shape::Parallel, Shape::Loops, Shape::Ring}) {
        Machine machine = machineOfShape(shape, 300);
        layout::placeMissingStates(machine, metrics);
        EXPECT_EQ(defectsIn(machine, route::Diagram(machine, metrics)), DiagramDefects{}) << shapeNames[indexOf(shape)];
    }
}

TEST(Hubs, BecomingOneAndCeasingToGiveThePictureOfAFreshDiagram) {
    const FixedMetrics metrics;
    for (const Shape shape : {Shape::FanOut, Shape::FanIn, Shape::Parallel, Shape::Loops}) {
        Machine machine = machineOfShape(shape, route::mostArrowsOfOrdinaryState);
        layout::placeMissingStates(machine, metrics);
        route::Diagram diagram(machine, metrics);
        const auto edit = [&](const std::function<void(edit::Draft&)>& change) {
            diagram.follow(edit::makeEdit(machine, change));
            EXPECT_TRUE(diagram.everything().routes == route::Diagram(machine, metrics).everything().routes)
                << shapeNames[indexOf(shape)];
        };
        const TransitionHandle first = machine.allTransitions().front();
        edit([&](edit::Draft& draft) { draft.addTransition(machine[first].source, machine[first]); });
        EXPECT_NE(diagram.route(first)->plan.hub, route::Hub::None);
        edit([&](edit::Draft& draft) { edit::moveStates(draft, {machine[rootState].children.front()}, {-30, -20}); });
        edit([&](edit::Draft& draft) { draft.removeTransition(first); });
    }
}

} // namespace stateyard::test
