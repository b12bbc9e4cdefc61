// The box that opens on the canvas for typing a state's name, a transition's label, a note, or where a new transition
// leads.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/canvas/canvas_view.h"
#include "editor/document/document.h"
#include "editor/fields/code_highlighter.h"
#include "editor/fields/completion_popup.h"

#include <QPlainTextEdit>

namespace stateyard::tools {

class InPlaceEditor final : public QPlainTextEdit {
public:
    InPlaceEditor(document::Document& document, canvas::CanvasView& view);

    // Takes the elements in turn: Enter moves on, Escape stops. `series` joins the text to the edit that made them.
    void edit(document::Selection elements, document::EditSeries series = document::EditSeries::None);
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
    const AnnotationRef* annotation() const;
    bool isOnNote() const;
    std::string typed() const { return toPlainText().trimmed().toStdString(); }
    assist::Completions complete(std::string_view text) const;
    void openNext();
    void followTyping();
    void checkLabel();
    void offerDeclaration(TransitionHandle transition, const Transition& typed);
    std::optional<std::string> connectToTyped();
    bool commit();
    void dropIfBlank();
    void dismiss();
    void place();

    document::Document& document_;
    canvas::CanvasView& view_;
    fields::CodeHighlighter* highlighter_;
    fields::CompletionPopup popup_;
    std::optional<assist::CompletionIndex> vocabulary_;
    Debouncer checkSoon_{300, [this] { checkLabel(); }};
    document::Selection pending_; // the first is being edited
    bool askingForTarget_ = false;
    std::optional<StateHandle> selectAtEnd_;
    document::EditSeries series_ = document::EditSeries::None;
    QString original_;
    QString followed_;
};

} // namespace stateyard::tools
