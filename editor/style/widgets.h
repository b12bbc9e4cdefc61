// The small widgets that every panel is made of. A role names a look in widgets.qss.
#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>

namespace stateyard {

inline bool isEnterKey(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

// Deletes it later, since one of its own buttons may be what has brought this about.
void retire(QWidget& widget);

void setRole(QWidget& widget, const char* role);

// For a panel's contents, which stay at its top however tall it is.
QVBoxLayout* makeColumn(QWidget& panel, int spacing);
// For a part of a panel, under a rule and a title if it has one.
QVBoxLayout* makeSection(QWidget& section, const QString& title);
// The name on the left and the field on the right, in equal halves.
QHBoxLayout* makeNamedRow(const QString& name, QWidget* field);
// Wraps, and shows its text as it is, never as HTML.
QLabel* makeLabel(const QString& text, const char* role = "");
QPushButton* makeButton(const QString& text, const std::function<void()>& clicked, const char* role = "");
// A line of a list. Text that does not fit ends in an ellipsis, and the tooltip has all of it.
QPushButton* makeRowButton(const QString& text, const std::function<void()>& clicked);
QToolButton* makeIconButton(const QString& iconName, const QString& purpose, const std::function<void()>& clicked);
// The wheel scrolls past it, where Qt's own would change its value.
QComboBox* makeComboBox();

} // namespace stateyard
