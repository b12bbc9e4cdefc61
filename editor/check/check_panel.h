// The Check panel: starts a check, shows its progress, and lists the results.
#pragma once

#include "editor/check/check_runner.h"
#include "editor/widgets/widgets.h"

namespace stateyard {

class CheckPanel final : public QScrollArea {
    Q_OBJECT

public:
    CheckPanel(Document& document, CheckRunner& checkRunner);

signals:
    void checkRequested();
    void inspectorRequested();
    void machineRequested(const stateyard::Machine& machine);

private:
    void fill();
    void showProgress();
    void addVerdict(const Verdict& verdict);
    void addSolverResult(const CheckRunner::SolverResult& solved);
    void askAboutEvents(const Completeness& completeness);
    void addCaveats(const Completeness& completeness);
    void addGraphButton(const std::optional<Machine>& unfolded);

    Document& document_;
    CheckRunner& checkRunner_;
    QPushButton* button_;
    QProgressBar* progress_;
    QLabel* summary_;
    QVBoxLayout* column_ = nullptr;
    QWidget* results_ = nullptr;
    QTimer ticker_;
};

} // namespace stateyard
