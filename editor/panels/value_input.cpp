#include "editor/panels/value_input.h"

#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "editor/typing/text_fields.h"
#include "runtime/vm/tables.h"

#include <QHBoxLayout>
#include <QToolTip>

namespace stateyard {
namespace {

std::string whyOutOfRange(const vm::Cell& cell, const Literal& value) {
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr || cell.clamp || (*number >= cell.min && *number <= cell.max))
        return {};
    return quote(cell.name) +
           (*number < cell.min ? " cannot be below " + toText(cell.min) : " cannot be above " + toText(cell.max));
}

} // namespace

ValueInput::ValueInput(const vm::Tables& tables, const vm::Cell& cell, std::function<void(const Literal&)> chosen)
    : tables_(tables), cell_(cell), chosen_(std::move(chosen)) {
    QWidget* box = nullptr;
    if (const std::vector<std::string> values = valuesOf(tables, cell); values.empty()) {
        box = line_ = new LineField([this](const QString& text) { return choose(text); });
        line_->setLive();
    } else {
        box = list_ = makeComboBox();
        for (const std::string& value : values)
            list_->addItem(toQt(value));
        connect(list_, &QComboBox::textActivated, this, &ValueInput::choose);
    }
    box->setAccessibleName(toQt(cell.name));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(box);
    showValue(defaultValueOf(tables, cell));
}

void ValueInput::showValue(const Literal& value) {
    value_ = value;
    const auto* number = std::get_if<double>(&value);
    const QString text = number != nullptr && cell_.type.kind == TypeKind::Float ? QString::number(*number, 'g', 7)
                                                                                 : toQt(toText(valueOf(value)));
    if (line_ != nullptr)
        line_->showValue(text);
    else
        list_->setCurrentText(text);
}

void ValueInput::showIfItFits(const Literal& value) {
    const auto parsed = parseLiteral(tables_, cell_, toText(valueOf(value)));
    if (parsed && whyOutOfRange(cell_, *parsed).empty())
        showValue(*parsed);
}

void ValueInput::makeReadOnly() {
    if (line_ == nullptr) {
        delete std::exchange(list_, nullptr);
        layout()->addWidget(line_ = new LineField({}));
        line_->setAccessibleName(toQt(cell_.name));
        line_->setLive();
    }
    line_->setReadOnly(true);
    setRole(*line_, "shown");
}

bool ValueInput::settle() {
    if (line_ == nullptr || !line_->isModified() || choose(line_->text().trimmed()))
        return true;
    line_->setFocus();
    return false;
}

bool ValueInput::choose(const QString& text) {
    const auto parsed = parseLiteral(tables_, cell_, text.toStdString());
    if (const std::string refusal = parsed ? whyOutOfRange(cell_, *parsed) : parsed.error(); !refusal.empty()) {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), asToolTip(toQt(refusal)), this);
        return false;
    }
    showValue(*parsed);
    if (chosen_)
        chosen_(*parsed);
    return true;
}

} // namespace stateyard
