// With the editor's real fonts.
#include "core/format/machine_file.h"
#include "core/layout/layout.h"
#include "editor/document/document.h"
#include "editor/render/shape_painter.h"
#include "editor/window/start_page.h"
#include "tests/support/diagram_defects.h"
#include "tests/support/generated.h"

#include <QPainter>

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

DiagramDefects faultsOnOpening(const Machine& machine) {
    const document::Document document(machine);
    return defectsIn(document.machine(), document.diagram());
}

DiagramDefects faultsAfterLayout(Machine machine) {
    layout::layOut(machine, document::TextLayout(machine), std::array{rootState});
    return faultsOnOpening(machine);
}

} // namespace

TEST(ImageCache, TheSamplesHaveNoFaultsAsDrawnOrAsLaidOut) {
    const std::vector<storage::OpenedFile> samples = window::readSamples();
    ASSERT_GE(samples.size(), 5U);
    for (const storage::OpenedFile& opened : samples) {
        const Machine& sample = opened.machine;
        EXPECT_EQ(faultsOnOpening(sample), DiagramDefects{}) << sample.name();
        EXPECT_EQ(faultsAfterLayout(sample), DiagramDefects{}) << sample.name();
    }
}

TEST(ImageCache, FromAfarTheNamesOfNestedStatesKeepClearOfEachOther) {
    QImage image(600, 300, QImage::Format_RGB32);
    QPainter painter(&image);
    painter.scale(0.1, 0.1);
    const document::CanvasFonts fonts;
    render::TextCache shaped;
    render::ShapePainter shapes(painter, style::Theme::current(), fonts, shaped, render::Detail::ByZoom);
    const State state{.name = "Nested"};
    std::vector<QRectF> names;
    for (int depth = 1; depth <= 3; ++depth) {
        route::StateFrame frame;
        frame.box = Box{0, 0, 6000, 3000}.grownBy(-40 * depth);
        frame.showsChildren = true;
        const QRectF name = shapes.paintLargeName({state, frame, depth}, names);
        EXPECT_FALSE(name.isEmpty());
        EXPECT_TRUE(std::ranges::none_of(names, [&](const QRectF& outer) { return outer.intersects(name); }));
        names.push_back(name);
    }
}

TEST(ImageCache, GeneratedMachinesOfUpToAThousandStatesHaveNoFaults) {
    for (const auto& [count, fan] : {std::pair(30, 5), {100, 3}, {100, 10}, {300, 20}, {400, 400}, {1000, 10}}) {
        EXPECT_EQ(faultsOnOpening(generatedMachine(count, fan)), DiagramDefects{}) << count << " by " << fan;
        EXPECT_EQ(faultsAfterLayout(generatedMachine(count, fan)), DiagramDefects{}) << count << " by " << fan;
    }
}

} // namespace stateyard::test
