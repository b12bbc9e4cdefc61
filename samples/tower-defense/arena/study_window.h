// Runs the study off the UI thread, on the machines as they are now, and shows its charts.
#pragma once

#include "editor/base/background_job.h"
#include "editor/widgets/widgets.h"
#include "samples/tower-defense/study/study.h"
#include "samples/tower-defense/world/game_data.h"

#include <QDialog>

class QTabWidget;

namespace stateyard::towers {

class StudyWindow final : public QDialog {
public:
    StudyWindow(QWidget* parent, std::function<Expected<GameData, std::string>()> makeGame);

    // Unless it is under way.
    void begin();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void end(const Expected<Study, std::string>& result);

    std::function<Expected<GameData, std::string>()> makeGame_;
    QLabel* status_;
    QProgressBar* progress_;
    QPushButton* button_;
    QTabWidget* charts_;
    BackgroundJob job_;
};

} // namespace stateyard::towers
