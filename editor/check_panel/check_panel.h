// The Check panel: starts a check, shows its progress, and lists the results.
#pragma once

#include "editor/check_panel/check_runner.h"
#include "editor/widgets/widgets.h"

namespace stateyard::check_panel {

class CheckPanel final : public QScrollArea {
    Q_OBJECT

public:
    CheckPanel(document::Document& document, CheckRunner& checkRunner);

signals:
    void checkRequested();
    void inspectorRequested();
    void machineRequested(const stateyard::Machine& machine);

private:
    void fill();
    void showProgress();
    void addFindings(const std::vector<const check::Finding*>& group);
    void addVerdict(const check::Verdict& verdict);
    void addSolverResult(const CheckRunner::SolverResult& solved);
    void askAboutEvents(const explore::Completeness& completeness);
    void addCaveats(const explore::Completeness& completeness);
    void addGraphButton(const std::optional<Machine>& unfolded);

    document::Document& document_;
    CheckRunner& checkRunner_;
    QPushButton* button_;
    QProgressBar* progress_;
    QLabel* summary_;
    QVBoxLayout* column_ = nullptr;
    QWidget* results_ = nullptr;
    QTimer ticker_;
};

} // namespace stateyard::check_panel
