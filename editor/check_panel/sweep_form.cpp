#include "editor/check_panel/sweep_form.h"

#include "editor/base/qt_conversions.h"

#include <cmath>

namespace stateyard::check_panel {

SweepForm::SweepForm(std::function<void(odds::Sweep)> chosen)
    : chosen_(std::move(chosen)), variable_(widgets::makeComboBox()),
      hint_(widgets::makeLabel("To see how a number changes the odds, declare it as a constant.", "quiet")),
      error_(widgets::makeLabel({}, "error")) {
    variable_->setAccessibleName("Number to sweep");
    connect(variable_, &QComboBox::activated, this, &SweepForm::suggestRange);
    QHBoxLayout* range = widgets::makeRow({});
    for (std::size_t position = 0; const char* name : {"From", "To", "Step"}) {
        QLineEdit* field = numbers_[position++] = new QLineEdit;
        field->setAccessibleName(name);
        connect(field, &QLineEdit::returnPressed, this, &SweepForm::choose);
        range->addLayout(widgets::makeColumn({widgets::makeLabel(name, "caption"), field}, 2));
    }
    fields_ = widgets::makeWidget(widgets::makeColumn(
        {widgets::makeRow({{variable_, 1}, widgets::makeButton("Sweep", [this] { choose(); })}), range}, 6));
    QVBoxLayout* column = widgets::makeSection(*this, "Balance a number");
    for (QWidget* part : std::initializer_list<QWidget*>{hint_, fields_, error_})
        column->addWidget(part);
    error_->hide();
}

void SweepForm::offerVariablesOf(const Machine& machine) {
    variables_.clear();
    std::ranges::copy_if(machine.declarations.variables, std::back_inserter(variables_), odds::canBeSwept);
    std::ranges::stable_partition(variables_, &Variable::isConstant);
    const QString chosen = variable_->currentText();
    variable_->clear();
    for (const Variable& variable : variables_)
        variable_->addItem(toQt(variable.name));
    if (const int position = variable_->findText(chosen); position >= 0)
        variable_->setCurrentIndex(position);
    else if (!variables_.empty())
        suggestRange();
    fields_->setVisible(!variables_.empty());
    hint_->setVisible(variables_.empty());
}

// From about nothing to twice its value, in about ten steps.
void SweepForm::suggestRange() {
    const Variable& variable = variables_[variable_->currentIndex()];
    const bool isWhole = variable.type.kind == TypeKind::Int;
    const double value = valueOf(startOf(variable, {})).asFloat();
    const double reach = std::max(std::abs(value), isWhole ? 5.0 : value == 0 ? 0.5 : 0);
    const double first = std::max(value < 0 ? value - reach
                                  : isWhole ? 0
                                            : value / 5,
                                  variable.min.value_or(-HUGE_VAL));
    const double last = std::min(value + reach, variable.max.value_or(HUGE_VAL));
    const double step =
        isWhole ? std::ceil((last - first) / 10) : (last - first) / (first > 0 && first == value / 5 ? 9 : 10);
    for (std::size_t position = 0; const double number : {first, last, step > 0 ? step : 1})
        numbers_[position++]->setText(QString::number(number, 'g', 10));
}

void SweepForm::choose() {
    std::array<double, 3> numbers{};
    for (std::size_t position = 0; position < numbers.size(); ++position) {
        bool isNumber = false;
        numbers[position] = numbers_[position]->text().toDouble(&isNumber);
        if (!isNumber || !std::isfinite(numbers[position]))
            return showError(numbers_[position]->accessibleName().toStdString() +
                             " must be a number, such as 3 or 0.5");
    }
    auto sweep = odds::Sweep::of(variable_->currentText().toStdString(), numbers[0], numbers[1], numbers[2]);
    if (sweep)
        chosen_(std::move(*sweep));
    else
        showError(sweep.error());
}

void SweepForm::showError(const std::string& error) {
    error_->setText(capitalised(toQt(error)) + '.');
    error_->setVisible(!error.empty());
}

} // namespace stateyard::check_panel
