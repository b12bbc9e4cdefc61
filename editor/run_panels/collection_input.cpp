#include "editor/run_panels/collection_input.h"

#include "editor/base/qt_conversions.h"

#include <QCheckBox>
#include <QLabel>
#include <QToolTip>

namespace stateyard::run_panels {
namespace {

// More rows would push the other variables out of sight.
constexpr std::size_t mostRows = 12;
constexpr int keyIndent = 14;

} // namespace

CollectionInput::CollectionInput(simulate::ValueSlot slot, bool isReadOnly, const Chosen& chosen)
    : slot_(slot), column_(widgets::makeColumn({}, 3)) {
    setLayout(column_);
    if (slot.collection() == Collection::List || slot.keys().size() > mostRows) {
        addLine(isReadOnly, chosen);
        return;
    }
    column_->addWidget(widgets::makeLineLabel(toQt(slot.name())));
    for (std::size_t position = 0; position < slot.keys().size(); ++position) {
        const std::string& key = slot.keys()[position];
        const auto chooseItem = [this, chosen, position](const Literal& value) {
            chosen({itemsWith(position, value), {{slot_.keys()[position], value}}});
        };
        const QString name = toQt(slot.name() + "." + key);
        if (slot.collection() == Collection::Set) {
            QCheckBox* box = members_.emplace_back(widgets::makeCheckBox(toQt(key)));
            box->setAccessibleName(name);
            box->setMinimumWidth(1);
            box->setEnabled(!isReadOnly);
            // The box follows the machine, which may refuse the change.
            connect(box, &QCheckBox::clicked, this, [box, chooseItem](bool isMember) {
                box->setChecked(!isMember);
                chooseItem(isMember);
            });
            column_->addLayout(widgets::makeRow({box}, 0, {keyIndent, 0, 0, 0}));
            continue;
        }
        ValueInput* input = values_.emplace_back(new ValueInput(slot, chooseItem));
        if (isReadOnly)
            input->makeReadOnly();
        input->layout()->itemAt(0)->widget()->setAccessibleName(name);
        QHBoxLayout* row = widgets::makeNamedRow(toQt(key), input);
        static_cast<QLabel*>(row->itemAt(0)->widget())->setIndent(keyIndent);
        column_->addLayout(row);
    }
}

simulate::Items CollectionInput::itemsWith(std::size_t key, const Literal& value) const {
    simulate::Items items = items_;
    if (slot_.collection() == Collection::Table) {
        items[key] = value;
        return items;
    }
    items.clear();
    for (std::size_t member = 0; member < members_.size(); ++member) {
        if (member == key ? std::get<bool>(value) : members_[member]->isChecked())
            items.emplace_back(slot_.keys()[member]);
    }
    return items;
}

void CollectionInput::addLine(bool isReadOnly, const Chosen& chosen) {
    line_ = new fields::LineField([this, chosen](const QString& text) {
        const auto items = slot_.parseItems(text.toStdString());
        if (items)
            chosen({*items});
        else
            QToolTip::showText(mapToGlobal(rect().bottomLeft()), asToolTip(toQt(items.error())), this);
        return static_cast<bool>(items);
    });
    line_->setLive();
    line_->setAccessibleName(toQt(slot_.name()));
    line_->setReadOnly(isReadOnly);
    line_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    if (isReadOnly)
        widgets::setRole(*line_, "shown");
    column_->addLayout(widgets::makeNamedRow(toQt(slot_.name()), line_));
}

void CollectionInput::showItems(const simulate::Items& items) {
    items_ = items;
    if (line_ != nullptr) {
        const QString text = toQt(slot_.textOf(items));
        line_->showValue(text);
        line_->setToolTip(asToolTip(text.left(2000)));
    }
    for (std::size_t key = 0; key < members_.size(); ++key)
        members_[key]->setChecked(std::ranges::count(items, Literal(slot_.keys()[key])) > 0);
    for (std::size_t key = 0; key < values_.size(); ++key)
        values_[key]->showValue(items[key]);
}

} // namespace stateyard::run_panels
