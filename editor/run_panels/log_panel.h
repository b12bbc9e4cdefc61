// The Log panel: lists what happened in the run. A click shows the place, and a double click goes back to that moment.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/run/playback.h"

#include <QListView>

namespace stateyard::run_panels {

class LogModel;

class LogPanel final : public QListView {
public:
    LogPanel(document::Document& document, run::Playback& playback);

    QSize sizeHint() const override { return {400, 104}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void showPresent();

    run::Playback& playback_;
    LogModel* model_;
    Debouncer followSoon_{100, [this] { follow(); }};
    QElapsedTimer sinceFollowed_;
};

} // namespace stateyard::run_panels
