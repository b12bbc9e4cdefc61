// Lists a machine's scenarios, runs them, and says how much of the machine they cover. A click opens one.
#pragma once

#include "editor/run/scenario_folder.h"
#include "editor/widgets/widgets.h"

class QListWidget;

namespace stateyard::run_panels {

class ScenariosPanel final : public QWidget {
    Q_OBJECT

public:
    ScenariosPanel(const document::Document& document, run::ScenarioFolder& folder);

    // Null while it should not be painted.
    const run::ScenarioFolder::Covered* coverageToPaint() const;

signals:
    void coverageChanged();
    void openRequested(const QString& name);
    void recordRequested();

private:
    void fill();
    QString summary() const;

    const document::Document& document_;
    run::ScenarioFolder& folder_;
    QPushButton* run_;
    QLabel* summary_;
    QCheckBox* paint_;
    QListWidget* list_;
};

} // namespace stateyard::run_panels
