// Turns a line with right-angled bends into a path with round ones.
#pragma once

#include "core/model/polyline.h"

#include <QPainterPath>

namespace stateyard::inline base {

QPointF stepTowards(QPointF from, QPointF to, double distance);
QPainterPath roundedPath(const Polyline& points);

} // namespace stateyard::inline base
