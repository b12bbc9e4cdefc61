// Where the designer picks a number to sweep, and its range.
#pragma once

#include "core/odds/sweep.h"
#include "editor/widgets/widgets.h"

#include <QLineEdit>

namespace stateyard::check_panel {

class SweepForm final : public QWidget {
public:
    explicit SweepForm(std::function<void(odds::Sweep)> chosen);

    // It keeps what was typed, as long as the machine has that variable.
    void offerVariablesOf(const Machine& machine);
    void showError(const std::string& error);

private:
    void suggestRange();
    void choose();

    std::function<void(odds::Sweep)> chosen_;
    std::vector<Variable> variables_;
    QComboBox* variable_;
    std::array<QLineEdit*, 3> numbers_{}; // from, to and step
    QWidget* fields_;
    QLabel* hint_;
    QLabel* error_;
};

} // namespace stateyard::check_panel
