#include "editor/tools/canvas_input.h"

#include "core/edit/state_geometry.h"
#include "editor/canvas/canvas_view.h"
#include "editor/document/arrange_commands.h"
#include "editor/run/fire_transition.h"
#include "editor/tools/insert_commands.h"
#include "editor/tools/keyboard_selection.h"
#include "editor/widgets/widgets.h"

#include <QMouseEvent>

namespace stateyard::tools {
namespace {

using canvas::Hit;

constexpr int dragThreshold = 4;

bool isOnLabel(const Hit& hit) {
    return hit.zone == Hit::Zone::Label || hit.zone == Hit::Zone::Row;
}

std::optional<Point> directionOf(int key) {
    switch (key) {
    case Qt::Key_Left: return Point{-1, 0};
    case Qt::Key_Right: return Point{1, 0};
    case Qt::Key_Up: return Point{0, -1};
    case Qt::Key_Down: return Point{0, 1};
    default: return std::nullopt;
    }
}

} // namespace

CanvasInput::CanvasInput(document::Document& document, canvas::CanvasView& view, run::ShownRun& shownRun)
    : shownRun_(shownRun), inPlaceEditor_(document, view), context_{document, view, inPlaceEditor_} {
    view.installEventFilter(this);
    view.viewport()->installEventFilter(this);
    // A shortcut can undo or delete in the middle of a drag, and what is being dragged may be gone.
    connect(&document.history(), &QUndoStack::indexChanged, this, [this] { press_.reset(); });
    connect(&document, &document::Document::topChanged, this, [this] { press_.reset(); });
    connect(&document, &document::Document::selectionChanged, this, [this] { nudges_ = document::EditSeries::None; });
}

void CanvasInput::typeOnSelection() {
    const document::Selection& selection = context_.document.selection();
    if (selection.size() == 1 && (isOnDiagram(selection.front()) || context_.document.onlySelected<AnnotationRef>()))
        context_.inPlaceEditor.edit(selection);
}

void CanvasInput::cancel() {
    press_.reset();
    gesture_.reset();
}

bool CanvasInput::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &context_.view)
        return viewportEvent(event);
    if (event->type() == QEvent::FocusOut) {
        spaceDown_ = false;
        cancel();
    }
    if (event->type() == QEvent::ContextMenu) {
        const QPoint middle = context_.view.viewport()->rect().center();
        emit menuRequested(context_.view.viewport()->mapToGlobal(middle));
        return true;
    }
    return (event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease) &&
           key(*static_cast<QKeyEvent*>(event));
}

bool CanvasInput::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress: press(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseMove: move(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseButtonRelease: release(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseButtonDblClick: doubleClick(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::ContextMenu: {
        const auto* menu = static_cast<QContextMenuEvent*>(event);
        contextMenu(menu->pos(), menu->globalPos());
        return true;
    }
    case QEvent::Leave: context_.view.editOverlay().connectHandle.reset(); return false;
    default: return false;
    }
}

Hit CanvasInput::hitAt(QPoint at) const {
    return canvas::hitTest(context_.document, context_.view.toCanvas(at), context_.reach());
}

bool CanvasInput::isReadyToTake(const Hit& hit) const {
    return isOnLabel(hit) && context_.view.diagramPainter().marksOf(hit.element()).ready;
}

// Text that was refused must be fixed or dropped before the canvas does anything else.
bool CanvasInput::hasInvalidText() {
    if (inPlaceEditor_.finish())
        return false;
    inPlaceEditor_.setFocus();
    return true;
}

void CanvasInput::press(const QMouseEvent& event) {
    cancel();
    if (event.button() == Qt::MiddleButton || (event.button() == Qt::LeftButton && spaceDown_)) {
        panFrom_ = event.pos();
        context_.view.viewport()->setCursor(Qt::ClosedHandCursor);
        return;
    }
    if (event.button() != Qt::LeftButton || hasInvalidText())
        return;
    const Press made{hitAt(event.pos()), event.pos(),
                     event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)};
    if (!made.extends && made.hit.zone == Hit::Zone::Canvas)
        context_.document.select({});
    else if (!made.extends && !isReadyToTake(made.hit) && !context_.document.isSelected(made.hit.element()))
        context_.document.select({made.hit.element()});
    press_ = made;
}

std::unique_ptr<Gesture> CanvasInput::gestureFor(const Press& press) const {
    const Point start = context_.view.toCanvas(press.at);
    const Hit& hit = press.hit;
    switch (hit.zone) {
    case Hit::Zone::Corner: return resizeGesture(context_, hit);
    case Hit::Zone::Border: return connectGesture(context_, hit);
    case Hit::Zone::End: return reconnectGesture(context_, hit);
    case Hit::Zone::Port: return wireGesture(context_, hit);
    case Hit::Zone::Wire: return nullptr;
    case Hit::Zone::Label: return labelGesture(context_, start, *hit.transition);
    case Hit::Zone::Arrow:
    case Hit::Zone::Bend: return bendGesture(context_, start, hit);
    default: break;
    }
    if (!hit.annotation && (hit.state == context_.document.top() || (press.extends && hit.zone == Hit::Zone::Inside)))
        return rubberBandGesture(context_, start);
    if (const Element grabbed = hit.annotation ? hit.element() : hit.state; !context_.document.isSelected(grabbed))
        context_.document.select({grabbed});
    return moveGesture(context_, start);
}

void CanvasInput::move(const QMouseEvent& event) {
    if (panFrom_) {
        context_.view.scrollBy(event.pos() - *std::exchange(panFrom_, event.pos()));
        return;
    }
    if (!press_) {
        gesture_.reset();
        hover(event.pos());
        return;
    }
    if (!gesture_ && (event.pos() - press_->at).manhattanLength() >= dragThreshold) {
        context_.view.editOverlay().connectHandle.reset();
        gesture_ = gestureFor(*press_);
    }
    if (gesture_)
        gesture_->moveTo(context_.view.toCanvas(event.pos()));
}

// While the machine runs, a plain click on a label takes its transition, if that can be done.
bool CanvasInput::tryTakeTransition(const Press& press) {
    const auto inRun = !press.extends && isOnLabel(press.hit) ? shownRun_.inRun(*press.hit.transition) : std::nullopt;
    return inRun && run::takeTransition(shownRun_.playback(), std::get<TransitionHandle>(*inRun));
}

void CanvasInput::release(const QMouseEvent& event) {
    panFrom_.reset();
    const auto press = std::exchange(press_, std::nullopt);
    const auto gesture = std::move(gesture_);
    if (press && gesture) {
        gesture->finishAt(context_.view.toCanvas(event.pos()));
    } else if (press && press->hit.zone == Hit::Zone::FoldButton) {
        document::toggleCollapsed(context_.document, {press->hit.state});
    } else if (press && press->hit.zone != Hit::Zone::Canvas && !tryTakeTransition(*press)) {
        document::Selection selection = press->extends ? context_.document.selection() : document::Selection();
        if (std::erase(selection, press->hit.element()) == 0)
            selection.push_back(press->hit.element());
        context_.document.select(std::move(selection));
    }
    hover(event.pos());
}

void CanvasInput::doubleClick(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton || spaceDown_ || event.modifiers() != Qt::NoModifier ||
        isReadyToTake(hitAt(event.pos()))) {
        press(event);
        return;
    }
    if (hasInvalidText())
        return;
    const Hit hit = hitAt(event.pos());
    const Point point = context_.view.toCanvas(event.pos());
    const route::StateFrame& frame = context_.document.diagram().frames()[hit.state];
    if (hit.zone == Hit::Zone::Canvas || hit.zone == Hit::Zone::Inside) {
        insertStateAt(context_, hit.state, point, StateKind::Plain);
    } else if (hit.zone == Hit::Zone::Bend) {
        context_.document.edit("Remove bend", [&](edit::Draft& draft) {
            std::vector<Point>& bends = draft.transition(*hit.transition).bends;
            bends.erase(bends.begin() + static_cast<std::ptrdiff_t>(hit.position));
        });
    } else if (hit.zone == Hit::Zone::Heading && frame.isCollapsed && point.y > frame.box.centre().y) {
        context_.document.drillInto(hit.state);
    } else if (hit.zone == Hit::Zone::Heading && context_.document.machine()[hit.state].use) {
        context_.document.revealInUse({{hit.state}});
    } else if (hit.zone != Hit::Zone::FoldButton) {
        context_.inPlaceEditor.edit({hit.element()});
    }
}

void CanvasInput::contextMenu(QPoint at, QPoint screenPoint) {
    const Hit hit = hitAt(at);
    if (hit.zone == Hit::Zone::Canvas)
        context_.document.select({});
    else if (!context_.document.isSelected(hit.element()))
        context_.document.select({hit.element()});
    if (hit.zone == Hit::Zone::Canvas || hit.zone == Hit::Zone::Inside)
        menuPoint_ = context_.view.toCanvas(at);
    emit menuRequested(screenPoint);
    menuPoint_.reset();
}

bool CanvasInput::key(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    if (event.key() == Qt::Key_Space) {
        spaceDown_ = down || event.isAutoRepeat();
        context_.view.viewport()->setCursor(spaceDown_ ? Qt::OpenHandCursor : Qt::ArrowCursor);
        return true;
    }
    if (!down)
        return false;
    document::Document& document = context_.document;
    if (event.key() == Qt::Key_Escape) {
        if (!gesture_)
            document.select({});
        cancel();
    } else if (widgets::isEnterKey(event.key())) {
        typeOnSelection();
    } else if (const auto direction = directionOf(event.key())) {
        if (event.modifiers().testFlag(Qt::ControlModifier))
            selectToward(document, *direction, context_.view.visibleArea().centre());
        else
            nudge(*direction, event.modifiers().testFlag(Qt::ShiftModifier));
    } else {
        return false;
    }
    return true;
}

void CanvasInput::nudge(Point direction, bool far) {
    document::Document& document = context_.document;
    const edit::MovedParts parts = document.selectedParts();
    const int stride = far ? 5 * gridStep : gridStep;
    const Point offset{direction.x * stride, direction.y * stride};
    nudges_ = nudges_ == document::EditSeries::None ? document.newSeries() : nudges_;
    if (parts.states.empty() && parts.annotations.empty())
        context_.view.scrollBy(QPoint(offset.x, offset.y) * -4);
    else
        document.edit(
            "Move", [&](edit::Draft& draft) { edit::moveParts(draft, parts, offset); }, nudges_);
}

void CanvasInput::hover(QPoint at) {
    const Hit hit = hitAt(at);
    const auto connectHandle = hit.zone == Hit::Zone::Border ? std::optional(hit.nearest) : std::nullopt;
    if (connectHandle != context_.view.overlay().connectHandle)
        context_.view.editOverlay().connectHandle = connectHandle;
    Qt::CursorShape cursor = connectHandle || hit.zone == Hit::Zone::Port ? Qt::CrossCursor : Qt::ArrowCursor;
    if (hit.zone == Hit::Zone::End || hit.zone == Hit::Zone::Bend)
        cursor = Qt::SizeAllCursor;
    if (hit.zone == Hit::Zone::FoldButton || isReadyToTake(hit))
        cursor = Qt::PointingHandCursor;
    if (hit.zone == Hit::Zone::Corner) {
        const Box box = *context_.document.boxOf(hit.element());
        cursor = (hit.nearest.x == box.x) == (hit.nearest.y == box.y) ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
    }
    context_.view.viewport()->setCursor(spaceDown_ ? Qt::OpenHandCursor : cursor);
}

} // namespace stateyard::tools
