#include "editor/widgets/notice_bar.h"

namespace stateyard::widgets {

NoticeBar::NoticeBar() : row_(new QHBoxLayout(this)), text_(makeLabel({})) {
    setRole(*this, "notice");
    row_->setContentsMargins(12, 6, 8, 6);
    row_->addWidget(text_, 1);
    hide();
}

QPushButton* NoticeBar::addButton(const QString& text, const std::function<void()>& clicked) {
    QPushButton* button = makeButton(text, clicked);
    // Most take themselves away, and the keyboard would go with them.
    button->setFocusPolicy(Qt::TabFocus);
    row_->addWidget(button);
    return button;
}

void NoticeBar::addProgress(const std::function<double()>& progress) {
    QProgressBar* bar = makeProgressBar();
    row_->addWidget(bar, 2);
    connect(&ticker_, &QTimer::timeout, bar, [bar, progress] { bar->setValue(static_cast<int>(100 * progress())); });
}

void NoticeBar::showText(const QString& text) {
    text_->setText(text);
    setVisible(!text.isEmpty());
    if (text.isEmpty())
        ticker_.stop();
    else
        ticker_.start(std::chrono::milliseconds(40));
}

} // namespace stateyard::widgets
