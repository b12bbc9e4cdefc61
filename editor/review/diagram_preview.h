// A diagram with marks of changes, which can be moved and zoomed but not edited.
#pragma once

#include "editor/canvas/canvas_view.h"

namespace stateyard::review {

class DiagramPreview final : public QWidget {
public:
    explicit DiagramPreview(const QString& accessibleName);

    // In place of the last one, with the same part in view.
    void showMachine(Machine machine, compare::ChangeMarks marks);
    // Selects it and brings it into view. Of what the diagram does not draw, it shows the nearest state.
    void pointAt(const std::optional<Element>& element);
    canvas::CanvasView& view() { return *view_; }
    const document::Document& document() const { return *document_; }

private:
    std::unique_ptr<document::Document> document_;
    std::unique_ptr<canvas::CanvasView> view_;
};

} // namespace stateyard::review
