#include "editor/run_panels/run_panel.h"

#include "editor/base/qt_conversions.h"

namespace stateyard::run_panels {

using run::Playback;

RunPanel::RunPanel(document::Document& document, Playback& playback)
    : document_(document), playback_(playback), status_(widgets::makeLabel({}, "quiet")),
      where_(widgets::makeLineLabel({}, "group")), sections_(new QVBoxLayout), constants_(new QVBoxLayout) {
    widgets::setUpScrollPanel(*this);
    auto* content = new QWidget;
    QVBoxLayout* column = widgets::makePanelColumn(*content, 4);

    column->addWidget(status_);
    column->addWidget(where_);
    column->addLayout(sections_);
    column->addWidget(makeBreakpointList(document, playback));
    column->addLayout(constants_);
    setWidget(content);
    connect(&playback, &Playback::versionChanged, this, &RunPanel::rebuild);
    connect(&playback, &Playback::shownUseChanged, this, &RunPanel::rebuild);
    connect(&playback, &Playback::advanced, this, &RunPanel::showStatus);
    connect(&playback, &Playback::modeChanged, this, &RunPanel::showStatus);
    showStatus();
}

void RunPanel::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    showStatus();
}

void RunPanel::rebuild() {
    for (QVBoxLayout* layout : {sections_, constants_}) {
        while (const std::unique_ptr<QLayoutItem> old{layout->takeAt(0)}) {
            disconnect(&playback_, nullptr, old->widget(), nullptr);
            disconnect(&playback_.debugSettings(), nullptr, old->widget(), nullptr);
            widgets::removeLater(*old->widget());
        }
    }
    if (playback_.recording() == nullptr)
        return;
    if (!playback_.isInWorld())
        sections_->addWidget(makeEventButtons(playback_, typed_));
    sections_->addWidget(makeVariableList(playback_));
    sections_->addWidget(makeWatchList(playback_));
    sections_->addWidget(makeTimerList(playback_));
    constants_->addWidget(makeConstantList(playback_));
}

QString RunPanel::statusText() const {
    const simulate::Recording& recording = *playback_.recording();
    const QString when =
        QString(" at %1 s")
            .arg(std::chrono::duration<double>(recording.time()).count(), 0, 'f', playback_.isPlaying() ? 1 : 2);
    const auto& reason = playback_.stopReason();
    if (playback_.isBusy())
        return "Catching up" + when;
    if (!recording.now().isAtRest())
        return QString("After microstep %1 of %2").arg(recording.now().microstep).arg(recording.microsteps()) + when;
    if (reason && reason->cause != run::StopReason::Cause::Step)
        return (reason->cause == run::StopReason::Cause::Failure ? "Stopped by an error" : "Stopped by a breakpoint") +
               when;
    if (recording.isOver())
        return "Finished" + when;
    if (playback_.isLive() && playback_.liveSource()->isDisconnected() && recording.now() == recording.end())
        return "No longer in the game" + when;
    if (playback_.isLive() && recording.now() == recording.end())
        return (playback_.isPlaying() ? "Following the game" : "The game is paused") + when;
    if (playback_.mode() == Playback::Mode::Paused)
        return (recording.now() == recording.end() ? "Paused" : "Viewing the past") + when;
    return (playback_.mode() == Playback::Mode::Running ? "Running" : "Replaying") + when;
}

void RunPanel::showStatus() {
    const simulate::Recording* recording = playback_.recording();
    where_->setVisible(recording != nullptr);
    if (recording == nullptr) {
        widgets::setRole(*status_, "quiet");
        status_->setText("Press Run to send the machine events and watch its variables.");
        return;
    }
    QStringList leaves;
    for (const StateId leaf : recording->instance().activeLeaves()) {
        if (playback_.version()->isWithin(leaf, playback_.shownUse()))
            leaves.push_back(toQt(playback_.version()->nameOf(leaf)));
    }
    const bool isOutdated = document_.hasErrors() && !playback_.isLive();
    widgets::setRole(*status_, isOutdated ? "warning" : "quiet");
    status_->setText(statusText() + (isOutdated ? ", on the last version without errors" : ""));
    const simulate::WatchedUnit& watchedUnit = recording->watchedUnit();
    QString who = playback_.isLive() ? playback_.liveSource()->name() : QString();
    if (watchedUnit)
        who = toQt(watchedUnit.world->name(watchedUnit.unit));
    const QString where = leaves.isEmpty() && playback_.shownUse()
                              ? "This use is not active now."
                              : (who.isEmpty() ? "In " : who + (leaves.isEmpty() ? " has not started yet" : ", in ")) +
                                    leaves.mid(0, 40).join(", ");
    where_->setText(where_->fontMetrics().elidedText(where, Qt::ElideRight, viewport()->width() - 24));
    where_->setToolTip(asToolTip(where));
}

} // namespace stateyard::run_panels
