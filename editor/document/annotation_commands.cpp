#include "editor/document/annotation_commands.h"

#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"

#include <QFontMetrics>

namespace stateyard::document {
namespace {

constexpr Size newNoteSize{220, 80};
constexpr Size newFrameSize{400, 260};
constexpr int framePadding = 30;

AnnotationRef insertAnnotation(Document& document, StateHandle holder, Annotation annotation, EditSeries series) {
    annotation.box = annotation.box.movedBy(Point{} - edit::originOf(document.machine(), holder));
    AnnotationRef made;
    document.edit(
        annotation.isFrame() ? "Add frame" : "Add note",
        [&](edit::Draft& draft) { made = edit::addAnnotation(draft, holder, annotation); }, series);
    document.select({made});
    return made;
}

Box snappedAround(Point centre, Size size) {
    return Box::at(edit::snapped(Box::around(centre, size).corner()), size);
}

} // namespace

AnnotationRef addNote(Document& document, StateHandle holder, Point centre, EditSeries series) {
    centre = clearSpot(document, holder, centre, newNoteSize, {gridStep, gridStep});
    return insertAnnotation(document, holder, {.box = snappedAround(centre, newNoteSize)}, series);
}

AnnotationRef addFrame(Document& document, StateHandle holder, Point centre, EditSeries series) {
    const Machine& machine = document.machine();
    const std::vector<StateHandle> states = document.selectedParts().states;
    Annotation frame{AnnotationKind::Frame, "Frame", snappedAround(centre, newFrameSize)};
    if (states.empty())
        return insertAnnotation(document, holder, frame, series);
    holder = machine[states.front()].parent;
    for (const StateHandle state : states)
        holder = machine.commonAncestor(holder, machine[state].parent);
    std::optional<Box> all;
    for (const StateHandle state : states)
        extend(all, *document.boxOf(machine.childToward(holder, state)));
    frame.box = all->grownBy(framePadding).united(all->movedBy({0, -framePadding - edit::frameTitleHeight}));
    return insertAnnotation(document, holder, frame, series);
}

void setAnnotationText(edit::Draft& draft, const CanvasFonts& fonts, AnnotationRef annotation,
                       const std::string& text) {
    Annotation& own = edit::annotationAt(draft, annotation);
    own.text = text;
    if (own.isFrame())
        return;
    const QRect room(0, 0, own.box.w - 2 * noteInset, 100'000);
    const int height =
        QFontMetrics(fonts.font(TextRole::Caption)).boundingRect(room, Qt::TextWordWrap, toQt(text)).height();
    own.box.h = std::max(own.box.h, edit::snappedUp(height + 2 * noteInset));
}

} // namespace stateyard::document
