// The Tuning panel: every constant, duration and weight of the current machine, or of one that it uses.
#pragma once

#include "editor/tuning/tuning_view.h"
#include "editor/widgets/widgets.h"

namespace stateyard::tuning {

class TuningPanel final : public QWidget {
public:
    TuningPanel(workspace::Tabs& tabs, const project::ProjectModel& project);
    ~TuningPanel() override { delete view_; }

    // Behind another tab, a panel still counts as visible.
    void setOnShow(bool isOnShow);

private:
    void watch(workspace::DocumentTab& tab);
    void followSelection();
    void refresh();
    void offerMachines();
    void showButtons();

    workspace::Tabs& tabs_;
    TuningModel model_;
    TuningView* view_;
    QComboBox* machines_;
    QLabel* message_;
    QLabel* empty_;
    QToolButton* undo_;
    QToolButton* redo_;
    QPushButton* reset_;
    QPushButton* resetAll_;
    QPushButton* save_;
    bool isOnShow_ = false;
    QStringList paths_; // of the machines on offer
    std::optional<QString> chosen_;
    Debouncer refreshSoon_{0, [this] { refresh(); }};
};

} // namespace stateyard::tuning
