#include "editor/widgets/layouts.h"

#include "core/support/overloaded.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/widgets.h"

namespace stateyard::widgets {
namespace {

template <typename Layout>
Layout* makeBoxLayout(std::initializer_list<LayoutItem> items, int spacing, QMargins margins) {
    auto* box = new Layout;
    box->setSpacing(spacing);
    box->setContentsMargins(margins);
    for (const LayoutItem& item : items)
        std::visit(
            Overloaded{[&](QWidget* widget) { box->addWidget(widget, item.stretch); },
                       [&](QLayout* layout) { box->addLayout(layout, item.stretch); },
                       [&](LayoutItem::Gap gap) { gap.pixels > 0 ? box->addSpacing(gap.pixels) : box->addStretch(); }},
            item.content);
    return box;
}

} // namespace

QHBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing, QMargins margins) {
    return makeBoxLayout<QHBoxLayout>(items, spacing, margins);
}

QVBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing, QMargins margins) {
    return makeBoxLayout<QVBoxLayout>(items, spacing, margins);
}

QWidget* makeWidget(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

void clearLayout(QLayout& layout) {
    while (const std::unique_ptr<QLayoutItem> old{layout.takeAt(0)})
        removeLater(*old->widget());
}

QVBoxLayout* makePanelColumn(QWidget& panel, int spacing) {
    QVBoxLayout* column = makeColumn({}, spacing);
    QVBoxLayout* whole = makeColumn({column}, defaultSpacing, {12, 4, 12, 14});
    whole->addStretch(1);
    panel.setLayout(whole);
    return column;
}

QVBoxLayout* makeSection(QWidget& section, const QString& title) {
    QVBoxLayout* column =
        title.isEmpty() ? makeColumn({}, 6) : makeColumn({makeLabel(title, "section")}, 6, {0, 4, 0, 0});
    section.setLayout(column);
    return column;
}

QHBoxLayout* makeNamedRow(const QString& name, QWidget* field) {
    QLabel* label = makeLabel(name);
    label->setToolTip(asToolTip(name));
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return makeRow({{label, 1}, {field, 1}});
}

} // namespace stateyard::widgets
