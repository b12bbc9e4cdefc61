// The Timeline panel: the timeline, with the step buttons and the speed above it.
#pragma once

#include "editor/run_panels/timeline_view.h"
#include "editor/widgets/widgets.h"

namespace stateyard::run_panels {

class TimelinePanel final : public QWidget {
public:
    explicit TimelinePanel(run::Playback& playback);

    // After those added before. A null action leaves a gap.
    void addButton(QAction* action);
    const TimelineView& view() const { return *view_; }

    // To show every row that it has now.
    int preferredHeight() const { return view_->contentHeight() + 48; }
    QSize sizeHint() const override { return {560, 130}; }

private:
    QHBoxLayout* buttons_;
    TimelineView* view_;
};

} // namespace stateyard::run_panels
