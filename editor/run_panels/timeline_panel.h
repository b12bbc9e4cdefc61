// The timeline, under the buttons that move along it.
#pragma once

#include "editor/run_panels/timeline_view.h"

class QHBoxLayout;

namespace stateyard {

class TimelinePanel final : public QWidget {
public:
    explicit TimelinePanel(Playback& playback);

    // After those added before. A null action leaves a gap.
    void addButton(QAction* action);
    const TimelineView& view() const { return *view_; }

    // To show every row that it has now.
    int heightWanted() const { return view_->contentHeight() + 48; }
    QSize sizeHint() const override { return {560, 130}; }

private:
    QHBoxLayout* buttons_;
    TimelineView* view_;
};

} // namespace stateyard
