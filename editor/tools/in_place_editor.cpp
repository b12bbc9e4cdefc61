#include "editor/tools/in_place_editor.h"

#include "core/edit/label_syntax.h"
#include "core/edit/references.h"
#include "editor/canvas/canvas_view.h"
#include "editor/document/editing.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"

#include <QKeyEvent>

namespace stateyard {

InPlaceEditor::InPlaceEditor(Document& document, CanvasView& view)
    : QLineEdit(&view), document_(document), view_(view), refusal_(makeLabel({}, "refusal")) {
    setObjectName("inPlace");
    setAlignment(Qt::AlignCenter);
    refusal_->setParent(&view);
    refusal_->hide();
    hide();
    connect(this, &QLineEdit::textEdited, this, [this] {
        refusal_->hide();
        place();
    });
    connect(&view, &CanvasView::viewMoved, this, &InPlaceEditor::place);
    connect(&document, &Document::changed, this, [this] {
        if (!std::ranges::all_of(pending_,
                                 [this](const Element& element) { return exists(document_.machine(), {element}); }))
            dismiss();
        place();
    });
}

void InPlaceEditor::edit(Selection elements, EditSeries series) {
    pending_ = std::move(elements);
    series_ = series;
    openNext();
}

void InPlaceEditor::openNext() {
    if (pending_.empty()) {
        dismiss();
        return;
    }
    const Machine& machine = document_.machine();
    const Element element = pending_.front();
    const auto* state = std::get_if<StateHandle>(&element);
    original_ = toQt(state != nullptr ? machine[*state].name
                                      : labelText(document_.names(), machine[std::get<TransitionHandle>(element)]));
    document_.select({element});
    view_.bringIntoView(element);
    setPlaceholderText(state != nullptr ? "Name" : "event [guard] / action");
    setText(original_);
    selectAll();
    place();
    show();
    setFocus();
}

bool InPlaceEditor::commit() {
    if (text() == original_)
        return true;
    const std::string typed = text().trimmed().toStdString();
    const Element element = pending_.front();
    const auto* state = std::get_if<StateHandle>(&element);
    const auto refusal = state != nullptr ? renameState(document_, *state, typed, series_)
                                          : relabel(document_, std::get<TransitionHandle>(element), typed, series_);
    refusal_->setText(toQt(refusal.value_or("")));
    refusal_->setVisible(refusal.has_value());
    place();
    return !refusal;
}

void InPlaceEditor::dismiss() {
    pending_.clear();
    if (hasFocus())
        view_.setFocus();
    refusal_->hide();
    hide();
}

void InPlaceEditor::place() {
    if (pending_.empty())
        return;
    const Element element = pending_.front();
    Box box = *view_.boxOf(element);
    const auto* state = std::get_if<StateHandle>(&element);
    if (state != nullptr && box.h > 2 * titleHeight)
        box = {box.x, box.y, std::min(box.w, 200), titleHeight};
    const QRect target = view_.toViewport(box);
    const int wanted = std::max(state != nullptr ? std::max(target.width() - 12, 110) : 200,
                                fontMetrics().horizontalAdvance(text()) + 36);
    QRect area(0, 0, std::min(wanted, view_.width()), sizeHint().height());
    area.moveCenter(target.center());
    area.moveLeft(std::clamp(area.left(), 0, view_.width() - area.width()));
    setGeometry(area);
    constexpr int refusalWidth = 260;
    refusal_->setGeometry(area.left(), area.bottom() + 4, refusalWidth, refusal_->heightForWidth(refusalWidth));
}

bool InPlaceEditor::event(QEvent* event) {
    // Tab would leave for a panel in the middle of naming things.
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab) {
        keyPressEvent(static_cast<QKeyEvent*>(event));
        return true;
    }
    return QLineEdit::event(event);
}

void InPlaceEditor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        dismiss();
    } else if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Tab) {
        QLineEdit::keyPressEvent(event);
    } else if (!pending_.empty() && commit()) {
        pending_.erase(pending_.begin());
        openNext();
    }
    // Or the canvas behind would take the arrow keys.
    event->accept();
}

void InPlaceEditor::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (pending_.empty() || event->reason() == Qt::PopupFocusReason || event->reason() == Qt::ActiveWindowFocusReason)
        return;
    // Refused text stays on show with the reason, so that it is not lost.
    if (commit())
        dismiss();
}

} // namespace stateyard
