// Builds rows and columns of widgets in one expression.
#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <variant>

namespace stateyard::widgets {

struct LayoutItem {
    // Empty space of so many pixels, or with none, all that is left.
    struct Gap {
        int pixels = 0;
    };

    LayoutItem(QWidget* widget, int stretch = 0) : content(widget), stretch(stretch) {}
    LayoutItem(QLayout* layout, int stretch = 0) : content(layout), stretch(stretch) {}
    LayoutItem(Gap gap) : content(gap) {}

    std::variant<QWidget*, QLayout*, Gap> content;
    int stretch = 0;
};

constexpr LayoutItem::Gap fillSpace;
constexpr int defaultSpacing = -1;

QHBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing = defaultSpacing, QMargins margins = {});
QVBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing = defaultSpacing, QMargins margins = {});
QWidget* makeWidget(QLayout* layout);
// Removes each of its widgets, as `removeLater` does.
void clearLayout(QLayout& layout);

// For a panel's contents, which stay at its top however tall it is.
QVBoxLayout* makePanelColumn(QWidget& panel, int spacing);
// For a part of a panel, under a rule and a title if it has one.
QVBoxLayout* makeSection(QWidget& section, const QString& title);
// The name on the left and the field on the right, in equal halves.
QHBoxLayout* makeNamedRow(const QString& name, QWidget* field);

} // namespace stateyard::widgets
