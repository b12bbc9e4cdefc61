// The timers and delayed events that are running, each with its countdown.
#include "core/simulate/inspection.h"
#include "core/simulate/pending_triggers.h"
#include "editor/base/qt_conversions.h"
#include "editor/run/log_text.h"
#include "editor/run_panels/run_panel.h"
#include "editor/widgets/widgets.h"

#include <ranges>

namespace stateyard::run_panels {
namespace {

constexpr std::size_t maxTimersListed = 8;

QString timerLines(const run::Playback& playback, const QLabel& label) {
    const std::vector<simulate::RunningTimer> timers = simulate::runningTimers(playback.recording()->instance());
    QStringList lines;
    for (const simulate::RunningTimer& timer : std::views::take(timers, maxTimersListed)) {
        const auto* transition = std::get_if<TransitionId>(&timer.owner);
        const std::string what =
            transition != nullptr
                ? run::describeTransition(*playback.version(), *transition)
                : "the delayed event " + playback.version()->program->name(std::get<EventId>(timer.owner));
        const QString line = run::countdownText(timer.left) + "   " + toQt(what).simplified();
        lines.push_back(label.fontMetrics().elidedText(line, Qt::ElideRight, label.width()));
    }
    if (timers.size() > maxTimersListed)
        lines.push_back(QString("and %1 more").arg(timers.size() - maxTimersListed));
    return lines.isEmpty() ? "No timer is running." : lines.join('\n');
}

} // namespace

QWidget* makeTimerList(run::Playback& playback) {
    auto* section = new QWidget;
    if (!simulate::featuresOf(*playback.version()->program).timers)
        return section;
    QVBoxLayout* column = widgets::makeSection(*section, "Timers");
    QPushButton* skip = widgets::makeButton("Jump to the next timer", [&playback] { playback.skipToTimer(); });
    QLabel* lines = widgets::makeLineLabel({});
    column->addWidget(skip);
    column->addWidget(lines);
    QObject::connect(&playback, &run::Playback::advanced, section,
                     [&playback, lines] { lines->setText(timerLines(playback, *lines)); });
    return section;
}

} // namespace stateyard::run_panels
