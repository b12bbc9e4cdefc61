// Animates one item of the stage from one position and appearance to the next.
#pragma once

#include <QColor>
#include <QRectF>
#include <QTransform>

#include <chrono>

namespace stateyard::stage_panel {

// An item as it is drawn at one instant.
struct Pose {
    QRectF box;
    double rotation = 0; // in degrees, clockwise about the centre
    double opacity = 1;  // zero if it is hidden
    QColor colour;
    QString text;

    // From the unturned box to the stage.
    QTransform transform() const;
    bool operator==(const Pose&) const = default;
};

class PoseAnimation {
public:
    using Seconds = std::chrono::duration<double>;

    explicit PoseAnimation(const Pose& pose) : from_(pose), to_(pose) {}

    const Pose& target() const { return to_; }
    Pose pose() const;
    bool isMoving() const { return elapsed_ < duration_; }

    void animateTo(const Pose& target, Seconds duration, Seconds delay);
    void advance(Seconds time) { elapsed_ += time; }

private:
    Pose from_;
    Pose to_;
    Seconds elapsed_{}; // below zero during the delay
    Seconds duration_{};
    bool startsAtSpeed_ = false;
};

} // namespace stateyard::stage_panel
