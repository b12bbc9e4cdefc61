// The box that opens on the canvas for typing a state's name, a transition's label, or where a new transition leads.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/document/document.h"
#include "editor/fields/completion_popup.h"

#include <QPlainTextEdit>

namespace stateyard {

class CanvasView;
class CodeHighlighter;

class InPlaceEditor final : public QPlainTextEdit {
public:
    InPlaceEditor(Document& document, CanvasView& view);

    // Takes the elements in turn: Enter moves on, Escape stops. `series` joins the text to the edit that made them.
    void edit(Selection elements, EditSeries series = EditSeries::None);
    // Asks for a state, which is made if there is none of that name, then for the label, and selects that state.
    void connectFrom(StateHandle source);
    // Hands over the text. False if it is refused; it then stays visible, with the reason.
    bool finish();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    std::optional<TransitionHandle> labelled() const;
    std::string typed() const { return toPlainText().trimmed().toStdString(); }
    Completions complete(std::string_view text) const;
    void openNext();
    void followTyping();
    void checkLabel();
    void offerDeclaration(TransitionHandle transition, const Transition& typed);
    std::optional<std::string> connectToTyped();
    bool commit();
    void dropIfBlank();
    void dismiss();
    void place();

    Document& document_;
    CanvasView& view_;
    CodeHighlighter* highlighter_;
    CompletionPopup popup_;
    std::optional<CompletionIndex> vocabulary_;
    Debouncer checkSoon_{300, [this] { checkLabel(); }};
    Selection pending_; // the first is being edited
    bool askingForTarget_ = false;
    std::optional<StateHandle> selectAtEnd_;
    EditSeries series_ = EditSeries::None;
    QString original_;
    QString followed_;
};

} // namespace stateyard
