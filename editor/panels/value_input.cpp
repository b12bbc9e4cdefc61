#include "editor/panels/value_input.h"

#include "core/simulate/literals.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "editor/typing/text_fields.h"

#include <QHBoxLayout>
#include <QToolTip>

namespace stateyard {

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
    showValue(usualValue(tables, cell));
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

bool ValueInput::choose(const QString& text) {
    const auto parsed = parseLiteral(tables_, cell_, text.toStdString());
    if (!parsed) {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), asToolTip(toQt(parsed.error())), this);
        return false;
    }
    showValue(*parsed);
    if (chosen_)
        chosen_(*parsed);
    return true;
}

} // namespace stateyard
