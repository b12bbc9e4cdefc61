// The timers and delayed events that are running, each with its countdown.
#include "core/simulate/inspection.h"
#include "core/simulate/pending_triggers.h"
#include "editor/base/qt_conversions.h"
#include "editor/run/log_text.h"
#include "editor/run_panels/run_panel.h"
#include "editor/widgets/widgets.h"

#include <ranges>

namespace stateyard {
namespace {

constexpr std::size_t maxTimersListed = 8;

QString timerLines(const Playback& playback, const QLabel& label) {
    const std::vector<RunningTimer> timers = runningTimers(playback.recording()->instance());
    QStringList lines;
    for (const RunningTimer& timer : std::views::take(timers, maxTimersListed)) {
        const auto* transition = std::get_if<TransitionId>(&timer.owner);
        const std::string what =
            transition != nullptr
                ? describeTransition(*playback.version(), *transition)
                : "the delayed event " + playback.version()->program->name(std::get<EventId>(timer.owner));
        const QString line = countdownText(timer.left) + "   " + toQt(what).simplified();
        lines.push_back(label.fontMetrics().elidedText(line, Qt::ElideRight, label.width()));
    }
    if (timers.size() > maxTimersListed)
        lines.push_back(QString("and %1 more").arg(timers.size() - maxTimersListed));
    return lines.isEmpty() ? "No timer is running." : lines.join('\n');
}

} // namespace

QWidget* makeTimerList(Playback& playback) {
    auto* section = new QWidget;
    if (!featuresOf(*playback.version()->program).timers)
        return section;
    QVBoxLayout* column = makeSection(*section, "Timers");
    QPushButton* skip = makeButton("Jump to the next timer", [&playback] { playback.skipToTimer(); });
    QLabel* lines = makeLineLabel({});
    column->addWidget(skip);
    column->addWidget(lines);
    QObject::connect(&playback, &Playback::advanced, section,
                     [&playback, lines] { lines->setText(timerLines(playback, *lines)); });
    return section;
}

} // namespace stateyard
