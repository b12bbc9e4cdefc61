#include "editor/base/rounded_path.h"

#include "editor/base/qt_conversions.h"

#include <QLineF>

namespace stateyard::inline base {

QPointF stepTowards(QPointF from, QPointF to, double distance) {
    QLineF line(from, to);
    line.setLength(distance);
    return line.p2();
}

QPainterPath roundedPath(const Polyline& points) {
    constexpr double cornerRadius = 10;
    QPainterPath path(toQt(points.front()));
    for (std::size_t bend = 1; bend + 1 < points.size(); ++bend) {
        const QPointF before = toQt(points[bend - 1]);
        const QPointF corner = toQt(points[bend]);
        const QPointF after = toQt(points[bend + 1]);
        const double radius =
            std::min({cornerRadius, QLineF(before, corner).length() / 2, QLineF(corner, after).length() / 2});
        path.lineTo(stepTowards(corner, before, radius));
        path.quadTo(corner, stepTowards(corner, after, radius));
    }
    path.lineTo(toQt(points.back()));
    return path;
}

} // namespace stateyard::inline base
