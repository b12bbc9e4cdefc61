// The Log panel: lists what happened in the run. A click shows the place, and a double click goes back to that moment.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/run/playback.h"

#include <QListView>

namespace stateyard {

class LogModel;

class LogPanel final : public QListView {
public:
    LogPanel(Document& document, Playback& playback);

    QSize sizeHint() const override { return {400, 104}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void showPresent();

    Playback& playback_;
    LogModel* model_;
    Debouncer followSoon_{100, [this] { follow(); }};
    QElapsedTimer sinceFollowed_;
};

} // namespace stateyard
