// Stands in for the game while a machine runs: sends it events, shows and sets its values, and keeps the breakpoints.
#pragma once

#include "editor/run/playback.h"
#include "editor/widgets/widgets.h"

namespace stateyard {

// What was last typed for each event's fields, by their names, so that it outlasts an edit.
using TypedFields = std::map<std::pair<std::string, std::string>, Literal>;

class RunPanel final : public QScrollArea {
public:
    RunPanel(Document& document, Playback& playback);

private:
    void rebuild();
    void showStatus();
    QString statusText() const;

    const Document& document_;
    Playback& playback_;
    QLabel* status_;
    QLabel* where_;
    QVBoxLayout* sections_;
    TypedFields typed_;
};

// The panel's parts. The first three are for one version of the machine.
QWidget* makeEventButtons(Playback& playback, TypedFields& typed);
QWidget* makeVariableList(Playback& playback);
QWidget* makeTimerList(Playback& playback);
QWidget* makeBreakpointList(Document& document, Playback& playback);

} // namespace stateyard
