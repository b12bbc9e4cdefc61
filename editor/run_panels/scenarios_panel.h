// Lists a machine's scenarios, runs them, and says how much of the machine they cover. A click opens one.
#pragma once

#include "editor/run/scenario_folder.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QListWidget;
class QPushButton;

namespace stateyard {

class ScenariosPanel final : public QWidget {
    Q_OBJECT

public:
    ScenariosPanel(const Document& document, ScenarioFolder& folder);

    // Null while it should not be painted.
    const ScenarioFolder::Covered* coverageToPaint() const;

signals:
    void coverageChanged();
    void openWanted(const QString& name);
    void recordWanted();

private:
    void fill();
    QString summary() const;

    const Document& document_;
    ScenarioFolder& folder_;
    QPushButton* run_;
    QLabel* summary_;
    QCheckBox* paint_;
    QListWidget* list_;
};

} // namespace stateyard
