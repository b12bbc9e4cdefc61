#include "editor/stage_panel/pose_animation.h"

#include "editor/style/theme.h"

#include <QEasingCurve>

#include <cmath>

namespace stateyard::stage_panel {

QTransform Pose::transform() const {
    const QPointF centre = box.center();
    return QTransform::fromTranslate(centre.x(), centre.y())
        .rotate(std::fmod(rotation, 360))
        .translate(-centre.x(), -centre.y());
}

Pose PoseAnimation::pose() const {
    if (!isMoving())
        return to_;
    if (elapsed_ < Seconds())
        return from_;
    const double share = QEasingCurve(startsAtSpeed_ ? QEasingCurve::OutCubic : QEasingCurve::InOutSine)
                             .valueForProgress(elapsed_ / duration_);
    const auto between = [share](auto from, auto to) { return from + (to - from) * share; };
    return {{between(from_.box.topLeft(), to_.box.topLeft()), between(from_.box.size(), to_.box.size())},
            between(from_.rotation, to_.rotation),
            between(from_.opacity, to_.opacity),
            style::blend(from_.colour, to_.colour, static_cast<float>(share)),
            to_.opacity > 0 ? to_.text : from_.text};
}

void PoseAnimation::animateTo(const Pose& target, Seconds duration, Seconds delay) {
    if (target == to_)
        return;
    // A value that changes at every frame would never get going if each change began gently, or waited.
    startsAtSpeed_ = isMoving() && elapsed_ > Seconds();
    from_ = pose();
    to_ = target;
    duration_ = duration;
    elapsed_ = startsAtSpeed_ || target.opacity == 0 ? Seconds() : -delay;
}

} // namespace stateyard::stage_panel
