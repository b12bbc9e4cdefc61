#include "editor/window/notice.h"

#include "editor/style/widgets.h"

#include <QProgressBar>

namespace stateyard {

Notice::Notice() : row_(new QHBoxLayout(this)), text_(makeLabel({})) {
    setRole(*this, "notice");
    row_->setContentsMargins(12, 6, 8, 6);
    row_->addWidget(text_, 1);
    hide();
}

QPushButton* Notice::addButton(const QString& text, const std::function<void()>& clicked) {
    QPushButton* button = makeButton(text, clicked);
    // Most take themselves away, and the keyboard would go with them.
    button->setFocusPolicy(Qt::TabFocus);
    row_->addWidget(button);
    return button;
}

void Notice::addProgress(const std::function<double()>& progress) {
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Progress");
    bar->setTextVisible(false);
    row_->addWidget(bar, 2);
    connect(&ticker_, &QTimer::timeout, bar, [bar, progress] { bar->setValue(static_cast<int>(100 * progress())); });
}

void Notice::say(const QString& text) {
    text_->setText(text);
    setVisible(!text.isEmpty());
    if (text.isEmpty())
        ticker_.stop();
    else
        ticker_.start(std::chrono::milliseconds(40));
}

} // namespace stateyard
