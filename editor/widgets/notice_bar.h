// A strip above the canvas that says something and offers buttons, without stopping the work.
#pragma once

#include <QFrame>
#include <QTimer>

#include <functional>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace stateyard {

class NoticeBar final : public QFrame {
public:
    NoticeBar();

    QPushButton* addButton(const QString& text, const std::function<void()>& clicked);
    // From 0 to 1. It is asked for while the notice is on show.
    void addProgress(const std::function<double()>& progress);
    // Empty text hides it.
    void showText(const QString& text);

private:
    QHBoxLayout* row_;
    QLabel* text_;
    QTimer ticker_;
};

} // namespace stateyard
