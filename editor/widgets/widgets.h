// The small widgets that every panel is made of. A role names a look in widgets.qss.
#pragma once

#include "editor/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListView>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

#include <functional>

namespace stateyard::widgets {

inline bool isEnterKey(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

// Deletes it later, since one of its own buttons may be what has brought this about.
void removeLater(QWidget& widget);

void setRole(QWidget& widget, const char* role);

// A panel that scrolls only up and down, and leaves the focus to what is in it.
void setUpScrollPanel(QScrollArea& area);
// A list of one-line rows with icons, which are clicked but not selected.
void setUpMessageList(QListView& list, const QString& accessibleName);
void keepSizeWhenHidden(QWidget& widget);

// Wraps, and shows its text as it is, never as HTML.
QLabel* makeLabel(const QString& text, const char* role = "");
// One line that is cut off rather than change the layout.
QLabel* makeLineLabel(const QString& text, const char* role = "");
QWidget* makeIconLabel(const QIcon& picture);
QCheckBox* makeCheckBox(const QString& text);
QProgressBar* makeProgressBar();
QPushButton* makeButton(const QString& text, const std::function<void()>& clicked, const char* role = "");
// A line of a list. Text that does not fit ends in an ellipsis, and the tooltip has all of it.
QPushButton* makeRowButton(const QString& text, const std::function<void()>& clicked);
// It hides `folded` until it is clicked.
QPushButton* makeFoldButton(const QString& text, QWidget& folded);
QToolButton* makeIconButton(const QString& iconName, const QString& purpose, const std::function<void()>& clicked);
// The wheel scrolls past it, where Qt's own would change its value.
QComboBox* makeComboBox();

} // namespace stateyard::widgets
