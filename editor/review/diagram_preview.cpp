#include "editor/review/diagram_preview.h"

#include "editor/document/marked_states.h"
#include "editor/widgets/layouts.h"

namespace stateyard::review {

DiagramPreview::DiagramPreview(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setLayout(widgets::makeColumn({}));
    setMinimumSize(240, 160);
}

void DiagramPreview::showMachine(Machine machine, compare::ChangeMarks marks) {
    const auto shown = view_ && !view_->isFitted()
                           ? std::optional(std::pair(view_->visibleArea().centre(), view_->zoom()))
                           : std::nullopt;
    view_.reset();
    document_ = std::make_unique<document::Document>(std::move(machine));
    document::fitMarkedStates(*document_, marks);
    view_ = std::make_unique<canvas::CanvasView>(*document_);
    view_->setDragMode(QGraphicsView::ScrollHandDrag);
    view_->setFocusPolicy(Qt::NoFocus);
    view_->markChanges(std::move(marks));
    layout()->addWidget(view_.get());
    view_->setGeometry(rect());
    view_->show();
    if (shown)
        view_->showAround(shown->first, shown->second);
}

void DiagramPreview::pointAt(const std::optional<Element>& element) {
    if (!element || !(isOnDiagram(*element) || std::holds_alternative<AnnotationRef>(*element)))
        return document_->select({});
    const Element shown = document_->boxOf(*element)
                              ? *element
                              : document_->diagram().frames().shownAs(scopeOf(document_->machine(), *element));
    document_->select({shown});
    // Nothing can be dragged here.
    view_->editOverlay() = {};
    if (isVisible())
        view_->bringIntoView(shown);
}

} // namespace stateyard::review
