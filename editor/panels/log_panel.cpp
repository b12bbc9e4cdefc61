#include "editor/panels/log_panel.h"

#include "editor/style/icons.h"
#include "editor/style/qt_text.h"

namespace stateyard {
namespace {

constexpr int mostLogRows = 1000;

QIcon iconFor(LogLine::Kind kind) {
    switch (kind) {
    case LogLine::Kind::Input: return icon("event", &Theme::accent);
    case LogLine::Kind::Transition: return icon("transition", &Theme::active);
    case LogLine::Kind::Output: return icon("enum", &Theme::quietText);
    case LogLine::Kind::Failure: break;
    }
    return icon(Severity::Error);
}

} // namespace

LogPanel::LogPanel(Document& document, const Playback& playback) {
    setAccessibleName("Log");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(NoSelection);
    setUniformItemSizes(true);
    setIconSize({16, 16});
    setViewportMargins(6, 0, 6, 0);
    // Scrolling lays the list out, which is too slow to do for each of a burst of lines.
    scrollSoon_.setSingleShot(true);
    connect(&scrollSoon_, &QTimer::timeout, this, &QListWidget::scrollToBottom);
    connect(&playback, &Playback::logged, this, &LogPanel::append);
    connect(&playback, &Playback::started, this, [this] {
        clear();
        places_.clear();
    });
    connect(this, &QListWidget::itemClicked, this, [this, &document](QListWidgetItem* clicked) {
        if (const auto place = places_[row(clicked)])
            document.reveal(*place);
    });
}

void LogPanel::append(const LogLine& line) {
    const QString text = toQt(line.text).replace('\n', "; ");
    const QString time = QString::number(std::chrono::duration<double>(line.time).count(), 'f', 2);
    (new QListWidgetItem(iconFor(line.kind), time + " s     " + text, this))->setToolTip(asToolTip(text));
    places_.push_back(line.place);
    if (count() > mostLogRows) {
        delete item(0);
        places_.pop_front();
    }
    scrollSoon_.start(0);
}

} // namespace stateyard
