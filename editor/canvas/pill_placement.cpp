#include "editor/canvas/pill_placement.h"

#include "editor/canvas/hit_test.h"
#include "editor/render/shape_painter.h"

namespace stateyard::canvas {
namespace {

constexpr int farthestRing = 6;

// As large as it may be drawn.
Box drawnLabel(const Box& label, double zoom) {
    const double growth = std::clamp(render::smallestTextPixels / (12 * zoom), 1.0, render::largestTextGrowth);
    return Box::around(label.centre(),
                       {static_cast<int>(label.w * growth) + 2, static_cast<int>(label.h * growth) + 2});
}

bool coversLabel(const document::Document& document, const Box& pill, double zoom) {
    return std::ranges::any_of(document.diagram().routesNear(pill.grownBy(60)), [&](TransitionHandle one) {
        return drawnLabel(document.diagram().route(one)->label, zoom).overlaps(pill);
    });
}

bool coversHeading(const document::Document& document, const Box& pill) {
    return std::ranges::any_of(std::array{pill.corner(), pill.centre(), Point{pill.right(), pill.bottom()},
                                          Point{pill.x, pill.bottom()}, Point{pill.right(), pill.y}},
                               [&](Point point) {
                                   const route::StateFrame& frame =
                                       document.diagram().frames()[stateAt(document, point)];
                                   return (frame.showsChildren ? frame.heading : frame.box).overlaps(pill);
                               });
}

} // namespace

Box placePill(const document::Document& document, const Box& label, Size pill, double zoom,
              const std::vector<Box>& taken) {
    const Box own = drawnLabel(label, zoom);
    std::optional<Box> overState;
    for (int ring = 0; ring < farthestRing; ++ring) {
        const Point reach{(own.w + pill.w) / 2 + 2 + ring * pill.h, (own.h + pill.h) / 2 + 2 + ring * pill.h};
        for (const Point offset : {Point{0, reach.y}, Point{reach.x, 0}, Point{0, -reach.y}, Point{-reach.x, 0}}) {
            const Box spot = Box::around(own.centre() + offset, pill);
            if (coversLabel(document, spot, zoom) ||
                std::ranges::any_of(taken, [&](const Box& other) { return other.overlaps(spot); }))
                continue;
            if (!coversHeading(document, spot))
                return spot;
            overState = overState.value_or(spot);
        }
        if (overState && ring > 0)
            break;
    }
    return overState.value_or(Box::around({own.centre().x, own.bottom() + pill.h}, pill));
}

} // namespace stateyard::canvas
