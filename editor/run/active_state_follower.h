// Keeps the state that a run has just entered in view, at a size that can be read.
#pragma once

#include "editor/canvas/canvas_view.h"
#include "editor/run/shown_run.h"

#include <QVariantAnimation>

namespace stateyard::run {

class ActiveStateFollower final : public QObject {
public:
    ActiveStateFollower(canvas::CanvasView& view, const document::Document& document, const ShownRun& shown);

    void setEnabled(bool enabled);
    bool isMoving() const { return beginSoon_.isActive() || glide_.state() == QAbstractAnimation::Running; }

private:
    std::optional<Box> boxOfFollowed() const;
    bool noteEnteredState();
    void begin();
    void follow();
    void glideTo(const Box& box);

    canvas::CanvasView& view_;
    const document::Document& document_;
    const ShownRun& shown_;
    bool isEnabled_ = false;
    bool isPlaying_ = false;
    bool isLookingAway_ = false; // the user has scrolled the active state out of view
    bool fitsAfterwards_ = false;
    std::vector<StateId> leaves_;
    std::optional<StateHandle> followed_;
    QVariantAnimation glide_;
    // After the panels have taken their room.
    Debouncer beginSoon_{80, [this] { begin(); }};
};

} // namespace stateyard::run
