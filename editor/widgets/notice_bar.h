// A bar above the canvas that shows a message and buttons, without blocking the window.
#pragma once

#include "editor/widgets/widgets.h"

#include <QTimer>

#include <functional>

namespace stateyard::widgets {

class NoticeBar final : public QFrame {
public:
    NoticeBar();

    QPushButton* addButton(const QString& text, const std::function<void()>& clicked);
    // From 0 to 1. It is asked for while the notice is shown.
    void addProgress(const std::function<double()>& progress);
    // Empty text hides it.
    void showText(const QString& text);

private:
    QHBoxLayout* row_;
    QLabel* text_;
    QTimer ticker_;
};

} // namespace stateyard::widgets
