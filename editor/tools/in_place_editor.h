// The line that opens on the canvas for typing a state's name or a transition's label.
#pragma once

#include "editor/document/document.h"

#include <QLineEdit>

class QLabel;

namespace stateyard {

class CanvasView;

class InPlaceEditor final : public QLineEdit {
public:
    InPlaceEditor(Document& document, CanvasView& view);

    // Takes the elements in turn: Enter moves on, Escape stops. `series` joins the text to the edit that made them.
    void edit(Selection elements, EditSeries series = EditSeries::None);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void openNext();
    bool commit();
    void dismiss();
    void place();

    Document& document_;
    CanvasView& view_;
    QLabel* refusal_;
    Selection pending_; // the first is being edited
    EditSeries series_ = EditSeries::None;
    QString original_;
};

} // namespace stateyard
