#include "editor/fields/completion_popup.h"

#include "editor/base/qt_conversions.h"
#include "editor/widgets/detail_list.h"

#include <QKeyEvent>
#include <QListWidget>
#include <QPlainTextEdit>

namespace stateyard::fields {
namespace {

constexpr int panelWidth = 300;

} // namespace

CompletionPopup::CompletionPopup(QPlainTextEdit& box, Source source)
    : box_(box), source_(std::move(source)), message_(widgets::makeLabel({}, "error")),
      offer_(widgets::makeButton(
          {}, [this] { acceptOffer(); }, "link")),
      list_(widgets::makeDetailList("Suggestions")) {
    widgets::setRole(*this, "floating");
    setAttribute(Qt::WA_NoMousePropagation);
    // Or a click would give the focus to whatever is behind.
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(&box);
    message_->setMargin(4);
    offer_->setFocusPolicy(Qt::NoFocus);
    setLayout(widgets::makeColumn({message_, offer_, list_}, 0, {4, 4, 4, 4}));
    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& row) { insert(row.row()); });
}

// Or Qt would take the focus from the box, which may be half destroyed.
CompletionPopup::~CompletionPopup() {
    setFocusProxy(nullptr);
}

void CompletionPopup::complete() {
    completions_ = source_(box_.toPlainText().left(box_.textCursor().selectionStart()).toStdString());
    list_->clear();
    for (const assist::Completion& choice : completions_.choices)
        widgets::addDetailRow(*list_, toQt(choice.text), toQt(choice.detail));
    place();
}

void CompletionPopup::clearChoices() {
    completions_ = {};
    list_->clear();
    place();
}

void CompletionPopup::showMessage(const QString& text, Severity severity) {
    message_->setText(text);
    widgets::setRole(*message_, severity == Severity::Error ? "error" : "warning");
    place();
}

void CompletionPopup::offer(const QString& text, std::function<void()> accept) {
    accept_ = text.isEmpty() ? nullptr : std::move(accept);
    offer_->setText(asButtonText(text) + "   Alt+Enter");
    offer_->setAccessibleName(text);
    place();
}

// A copy, since accepting replaces the offer.
void CompletionPopup::acceptOffer() {
    const std::function<void()> accept = accept_;
    accept();
}

void CompletionPopup::dismiss() {
    message_->clear();
    accept_ = nullptr;
    clearChoices();
}

void CompletionPopup::place() {
    if (message_->text().isEmpty() && !accept_ && list_->count() == 0) {
        hide();
        return;
    }
    QWidget* window = box_.window();
    if (parentWidget() != window)
        setParent(window);
    message_->setVisible(!message_->text().isEmpty());
    offer_->setVisible(accept_ != nullptr);
    list_->setVisible(list_->count() > 0);
    list_->setFixedHeight(list_->count() * widgets::detailRowHeight);
    layout()->invalidate();
    const int tall = std::max(layout()->totalHeightForWidth(panelWidth), layout()->totalMinimumSize().height());
    const QRect anchor(box_.mapTo(window, QPoint()), box_.size());
    const bool below = anchor.bottom() + tall + 4 < window->height();
    setGeometry(std::max(std::min(anchor.left(), window->width() - panelWidth), 0),
                below ? anchor.bottom() + 4 : anchor.top() - tall - 3, panelWidth, tall);
    show();
    raise();
}

void CompletionPopup::insert(int row) {
    QTextCursor cursor = box_.textCursor();
    const std::string before = box_.toPlainText().left(cursor.selectionStart()).toStdString();
    cursor.removeSelectedText();
    cursor.setPosition(cursor.position() - charactersIn(before.substr(before.size() - completions_.typed)),
                       QTextCursor::KeepAnchor);
    const QString text = toQt(completions_.choices[row].text);
    cursor.insertText(text);
    box_.setTextCursor(cursor);
    // Only an opening, such as event. or In(', asks for more.
    if (text.endsWith('.') || text.endsWith("('"))
        complete();
    else
        clearChoices();
}

bool CompletionPopup::handleKey(const QKeyEvent& key) {
    const bool isEnter = widgets::isEnterKey(key.key());
    if (isEnter && key.modifiers().testFlag(Qt::AltModifier) && accept_) {
        acceptOffer();
        return true;
    }
    const int count = list_->count();
    const int picked = list_->currentRow();
    const bool wanted = picked >= 0 || !box_.toPlainText().isEmpty();
    if (count == 0)
        return false;
    if (key.key() == Qt::Key_Down || key.key() == Qt::Key_Up)
        list_->setCurrentRow(key.key() == Qt::Key_Down ? (picked + 1) % count
                                                       : (std::max(picked, 0) + count - 1) % count);
    else if ((key.key() == Qt::Key_Tab && wanted) || (isEnter && picked >= 0))
        insert(std::max(picked, 0));
    else if (key.key() == Qt::Key_Escape && wanted)
        clearChoices();
    else
        return false;
    return true;
}

} // namespace stateyard::fields
