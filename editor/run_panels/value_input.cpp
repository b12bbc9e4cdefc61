#include "editor/run_panels/value_input.h"

#include "editor/base/qt_conversions.h"
#include "editor/fields/text_fields.h"

#include <QToolTip>

namespace stateyard::run_panels {

ValueInput::ValueInput(simulate::ValueSlot slot, std::function<void(const Literal&)> chosen)
    : slot_(slot), chosen_(std::move(chosen)) {
    QWidget* box = nullptr;
    if (const std::vector<std::string> values = slot.choices(); values.empty()) {
        box = line_ = new fields::LineField([this](const QString& text) { return choose(text); });
        line_->setLive();
    } else {
        box = list_ = widgets::makeComboBox();
        for (const std::string& value : values)
            list_->addItem(toQt(value));
        connect(list_, &QComboBox::textActivated, this, &ValueInput::choose);
    }
    box->setAccessibleName(toQt(slot.name()));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setLayout(widgets::makeRow({box}));
    showValue(slot.defaultValue());
}

void ValueInput::showValue(const Literal& value) {
    value_ = value;
    const auto* number = std::get_if<double>(&value);
    const QString text =
        number != nullptr && slot_.isFloat() ? QString::number(*number, 'g', 7) : toQt(toText(valueOf(value)));
    if (line_ != nullptr)
        line_->showValue(text);
    else
        list_->setCurrentText(text);
}

void ValueInput::showIfItFits(const Literal& value) {
    if (const auto parsed = slot_.parse(toText(valueOf(value))))
        showValue(*parsed);
}

void ValueInput::makeReadOnly() {
    if (line_ == nullptr) {
        delete std::exchange(list_, nullptr);
        layout()->addWidget(line_ = new fields::LineField({}));
        line_->setAccessibleName(toQt(slot_.name()));
        line_->setLive();
    }
    line_->setReadOnly(true);
    widgets::setRole(*line_, "shown");
}

bool ValueInput::commitInput() {
    if (line_ == nullptr || !line_->isModified() || choose(line_->text().trimmed()))
        return true;
    line_->setFocus();
    return false;
}

bool ValueInput::choose(const QString& text) {
    const auto parsed = slot_.parse(text.toStdString());
    if (!parsed) {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), asToolTip(toQt(parsed.error())), this);
        return false;
    }
    showValue(*parsed);
    chosen_(*parsed);
    return true;
}

} // namespace stateyard::run_panels
