#include "editor/run_panels/log_panel.h"

#include "editor/base/qt_conversions.h"
#include "editor/run/log_text.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::run_panels {
namespace {

using run::LogLine;

QIcon iconFor(LogLine::Kind kind) {
    switch (kind) {
    case LogLine::Kind::Input: return style::icon("event", &style::Theme::accent);
    case LogLine::Kind::Transition: return style::icon("transition", &style::Theme::active);
    case LogLine::Kind::Output: return style::icon("enum", &style::Theme::quietText);
    case LogLine::Kind::Ignored: return style::icon("missed", &style::Theme::warning);
    case LogLine::Kind::Failure: break;
    }
    return style::icon(Severity::Error);
}

} // namespace

// It keeps its own lines, so that the last run can still be read after it has stopped.
class LogModel final : public QAbstractListModel {
public:
    struct Row {
        simulate::Moment moment;
        std::chrono::nanoseconds time;
        LogLine line;
        std::size_t count = 1; // it came so often, from that moment on
    };

    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Row& row = rows[index.row()];
        switch (role) {
        case Qt::DisplayRole:
            return run::clockText(row.time) + "     " +
                   (row.count > 1 ? withSeparators(row.count) + " ×  " : QString()) +
                   QString(row.line.text).replace('\n', "; ");
        case Qt::ToolTipRole: return asToolTip(row.line.text);
        case Qt::DecorationRole:
            return row.moment > now ? style::icon("timer", &style::Theme::outline) : iconFor(row.line.kind);
        case Qt::FontRole: {
            QFont font = style::textFont(13);
            font.setItalic(row.moment > now);
            return font;
        }
        default: return {};
        }
    }

    // False if they are the same as before.
    bool takeLines(const run::MachineVersion& version, const simulate::Recording& recording) {
        if (std::exchange(edition, recording.revision()) == recording.revision())
            return false;
        beginResetModel();
        rows.clear();
        for (const simulate::RunEvent& runEvent : recording.runEvents()) {
            rows.push_back({runEvent.moment, runEvent.time, run::logLineFor(version, recording, runEvent)});
            foldRepeat();
        }
        endResetModel();
        return true;
    }

    // If the last few rows say again what those before them said, they only add to their counts.
    void foldRepeat() {
        constexpr std::ptrdiff_t longestCycle = 3;
        const auto repeats = [](const Row& earlier, const Row& later) {
            return later.count == 1 && later.line.kind != LogLine::Kind::Input && earlier.line.text == later.line.text;
        };
        for (std::ptrdiff_t length = 1; length <= std::min(longestCycle, std::ssize(rows) / 2); ++length) {
            const auto again = rows.end() - length;
            if (std::equal(again - length, again, again, repeats)) {
                std::for_each(again - length, again, [](Row& row) { ++row.count; });
                rows.erase(again, rows.end());
                return;
            }
        }
    }

    int rowsUpToNow() const {
        return static_cast<int>(std::ranges::upper_bound(rows, now, {}, &Row::moment) - rows.begin());
    }

    std::vector<Row> rows;
    simulate::Moment now;
    std::optional<std::uint64_t> edition;
};

LogPanel::LogPanel(document::Document& document, run::Playback& playback)
    : playback_(playback), model_(new LogModel(this)) {
    widgets::setUpMessageList(*this, "Log");
    setModel(model_);
    setViewportMargins(6, 0, 6, 0);
    connect(&playback, &run::Playback::advanced, this, &LogPanel::follow);
    connect(&playback, &run::Playback::versionChanged, this, [this] { model_->edition.reset(); });
    connect(this, &QListView::clicked, this, [this, &document](const QModelIndex& index) {
        if (const auto place = model_->rows[index.row()].line.place)
            document.revealInUse(*place);
    });
    connect(this, &QListView::doubleClicked, this,
            [this](const QModelIndex& index) { playback_.goTo(model_->rows[index.row()].moment); });
}

void LogPanel::follow() {
    const simulate::Recording* recording = playback_.recording();
    if (recording == nullptr)
        return;
    // A busy machine makes more lines than anyone can read, or than are worth wording at every frame.
    const bool onlyTimePassed =
        playback_.isBusy() || (playback_.isPlaying() && recording->inputLog().isRoutine(recording->now().step));
    if (onlyTimePassed && sinceFollowed_.isValid() && !sinceFollowed_.hasExpired(followSoon_.interval())) {
        if (!followSoon_.isActive())
            followSoon_.start();
        return;
    }
    sinceFollowed_.start();
    const int before = model_->rowsUpToNow();
    model_->now = recording->now();
    if (model_->takeLines(*playback_.version(), *recording) || model_->rowsUpToNow() != before)
        showPresent();
}

void LogPanel::showPresent() {
    viewport()->update();
    if (model_->rowsUpToNow() == std::ssize(model_->rows))
        scrollToBottom();
    else
        scrollTo(model_->index(std::max(model_->rowsUpToNow() - 1, 0)), PositionAtCenter);
}

void LogPanel::showEvent(QShowEvent* event) {
    QListView::showEvent(event);
    showPresent();
}

} // namespace stateyard::run_panels
