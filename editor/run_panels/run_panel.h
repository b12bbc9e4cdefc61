// Stands in for the game while a machine runs: sends it events, shows and sets its values, and keeps the breakpoints.
#pragma once

#include "editor/run/playback.h"
#include "editor/widgets/widgets.h"

namespace stateyard::run_panels {

// What was last typed for each event's fields, by their names, so that it outlasts an edit.
using LastFieldValues = std::map<std::pair<std::string, std::string>, Literal>;

class RunPanel final : public QScrollArea {
public:
    RunPanel(document::Document& document, run::Playback& playback);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void rebuild();
    void showStatus();
    QString statusText() const;

    const document::Document& document_;
    run::Playback& playback_;
    QLabel* status_;
    QLabel* where_;
    QVBoxLayout* sections_;
    QVBoxLayout* constants_;
    LastFieldValues typed_;
};

// The panel's parts. The first four are for one version of the machine.
QWidget* makeEventButtons(run::Playback& playback, LastFieldValues& typed);
QWidget* makeVariableList(run::Playback& playback);
QWidget* makeConstantList(run::Playback& playback);
QWidget* makeWatchList(run::Playback& playback);
QWidget* makeTimerList(run::Playback& playback);
QWidget* makeBreakpointList(document::Document& document, run::Playback& playback);

} // namespace stateyard::run_panels
