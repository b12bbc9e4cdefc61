// What has happened in this run, newest last. A click goes to the transition or the code concerned.
#pragma once

#include "editor/run/playback.h"

#include <QListWidget>

namespace stateyard {

class LogPanel final : public QListWidget {
public:
    LogPanel(Document& document, const Playback& playback);

    QSize sizeHint() const override { return {400, 104}; }

private:
    void append(const LogLine& line);

    std::deque<std::optional<Place>> places_; // by row
    QTimer scrollSoon_;
};

} // namespace stateyard
