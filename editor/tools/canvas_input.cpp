#include "editor/tools/canvas_input.h"

#include "core/edit/placement.h"
#include "core/edit/structure.h"
#include "editor/canvas/canvas_view.h"
#include "editor/document/arranging.h"
#include "editor/run/playback.h"
#include "editor/style/widgets.h"
#include "editor/tools/inserting.h"
#include "editor/tools/navigation.h"

#include <QMouseEvent>

namespace stateyard {
namespace {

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

CanvasInput::CanvasInput(Document& document, CanvasView& view, Playback& playback)
    : playback_(playback), typing_(document, view), bench_{document, view, typing_} {
    view.installEventFilter(this);
    view.viewport()->installEventFilter(this);
    // A shortcut can undo or delete in the middle of a drag, and what is being dragged may be gone.
    connect(&document.history(), &QUndoStack::indexChanged, this, [this] { press_.reset(); });
    connect(&document, &Document::topChanged, this, [this] { press_.reset(); });
    connect(&document, &Document::selectionChanged, this, [this] { nudges_ = EditSeries::None; });
}

void CanvasInput::typeOnSelection() {
    const Selection& selection = bench_.document.selection();
    if (selection.size() == 1 && isOnDiagram(selection.front()))
        bench_.typing.edit(selection);
}

void CanvasInput::cancel() {
    press_.reset();
    gesture_.reset();
}

bool CanvasInput::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &bench_.view)
        return viewportEvent(event);
    if (event->type() == QEvent::FocusOut) {
        spaceDown_ = false;
        cancel();
    }
    if (event->type() == QEvent::ContextMenu) {
        const QPoint middle = bench_.view.viewport()->rect().center();
        emit menuWanted(bench_.view.viewport()->mapToGlobal(middle));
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
    case QEvent::Leave: bench_.view.editOverlay().grip.reset(); return false;
    default: return false;
    }
}

Hit CanvasInput::hitAt(QPoint at) const {
    return hitTest(bench_.document, bench_.view.toCanvas(at), bench_.reach());
}

bool CanvasInput::isReadyToTake(const Hit& hit) const {
    return isOnLabel(hit) && bench_.view.diagramPainter().marksOf(hit.element()).ready;
}

// Text that was refused must be mended or dropped before the canvas does anything else.
bool CanvasInput::isTypingStuck() {
    if (typing_.finish())
        return false;
    typing_.setFocus();
    return true;
}

void CanvasInput::press(const QMouseEvent& event) {
    cancel();
    if (event.button() == Qt::MiddleButton || (event.button() == Qt::LeftButton && spaceDown_)) {
        panFrom_ = event.pos();
        bench_.view.viewport()->setCursor(Qt::ClosedHandCursor);
        return;
    }
    if (event.button() != Qt::LeftButton || isTypingStuck())
        return;
    const Press made{hitAt(event.pos()), event.pos(),
                     event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)};
    if (!made.extends && made.hit.zone == Hit::Zone::Canvas)
        bench_.document.select({});
    else if (!made.extends && !isReadyToTake(made.hit) && !bench_.document.isSelected(made.hit.element()))
        bench_.document.select({made.hit.element()});
    press_ = made;
}

std::unique_ptr<Gesture> CanvasInput::gestureFor(const Press& press) const {
    const Point start = bench_.view.toCanvas(press.at);
    const Hit& hit = press.hit;
    switch (hit.zone) {
    case Hit::Zone::Corner: return resizeGesture(bench_, hit);
    case Hit::Zone::Border: return connectGesture(bench_, hit);
    case Hit::Zone::End: return reconnectGesture(bench_, hit);
    case Hit::Zone::Label: return labelGesture(bench_, start, *hit.transition);
    case Hit::Zone::Arrow:
    case Hit::Zone::Bend: return bendGesture(bench_, start, hit);
    default: break;
    }
    if (hit.state == bench_.document.top() || (press.extends && hit.zone == Hit::Zone::Inside))
        return bandGesture(bench_, start);
    if (!bench_.document.isSelected(hit.state))
        bench_.document.select({hit.state});
    return moveGesture(bench_, start);
}

void CanvasInput::move(const QMouseEvent& event) {
    if (panFrom_) {
        bench_.view.scrollBy(event.pos() - *std::exchange(panFrom_, event.pos()));
        return;
    }
    if (!press_) {
        gesture_.reset();
        hover(event.pos());
        return;
    }
    if (!gesture_ && (event.pos() - press_->at).manhattanLength() >= dragThreshold) {
        bench_.view.editOverlay().grip.reset();
        gesture_ = gestureFor(*press_);
    }
    if (gesture_)
        gesture_->moveTo(bench_.view.toCanvas(event.pos()));
}

// While the machine runs, a plain click on a label takes its transition, if that can be done.
bool CanvasInput::takes(const Press& press) {
    return !press.extends && isOnLabel(press.hit) && playback_.take(*press.hit.transition);
}

void CanvasInput::release(const QMouseEvent& event) {
    panFrom_.reset();
    const auto press = std::exchange(press_, std::nullopt);
    const auto gesture = std::move(gesture_);
    if (press && gesture) {
        gesture->finishAt(bench_.view.toCanvas(event.pos()));
    } else if (press && press->hit.zone == Hit::Zone::FoldButton) {
        toggleCollapsed(bench_.document, {press->hit.state});
    } else if (press && press->hit.zone != Hit::Zone::Canvas && !takes(*press)) {
        Selection selection = press->extends ? bench_.document.selection() : Selection();
        if (std::erase(selection, press->hit.element()) == 0)
            selection.push_back(press->hit.element());
        bench_.document.select(std::move(selection));
    }
    hover(event.pos());
}

void CanvasInput::doubleClick(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton || spaceDown_ || event.modifiers() != Qt::NoModifier ||
        isReadyToTake(hitAt(event.pos()))) {
        press(event);
        return;
    }
    if (isTypingStuck())
        return;
    const Hit hit = hitAt(event.pos());
    const Point point = bench_.view.toCanvas(event.pos());
    const StateFrame& frame = bench_.document.diagram().frames()[hit.state];
    if (hit.zone == Hit::Zone::Canvas || hit.zone == Hit::Zone::Inside) {
        insertStateAt(bench_, hit.state, point, StateKind::Plain);
    } else if (hit.zone == Hit::Zone::Bend) {
        bench_.document.edit("Remove bend", [&](Draft& draft) {
            std::vector<Point>& bends = draft.transition(*hit.transition).bends;
            bends.erase(bends.begin() + static_cast<std::ptrdiff_t>(hit.position));
        });
    } else if (hit.zone == Hit::Zone::Heading && frame.isCollapsed && point.y > frame.box.centre().y) {
        bench_.document.showInside(hit.state);
    } else if (hit.zone != Hit::Zone::FoldButton) {
        bench_.typing.edit({hit.element()});
    }
}

void CanvasInput::contextMenu(QPoint at, QPoint screenPoint) {
    const Hit hit = hitAt(at);
    if (hit.zone == Hit::Zone::Canvas)
        bench_.document.select({});
    else if (!bench_.document.isSelected(hit.element()))
        bench_.document.select({hit.element()});
    if (hit.zone == Hit::Zone::Canvas || hit.zone == Hit::Zone::Inside)
        menuPoint_ = bench_.view.toCanvas(at);
    emit menuWanted(screenPoint);
    menuPoint_.reset();
}

bool CanvasInput::key(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    if (event.key() == Qt::Key_Space) {
        spaceDown_ = down || event.isAutoRepeat();
        bench_.view.viewport()->setCursor(spaceDown_ ? Qt::OpenHandCursor : Qt::ArrowCursor);
        return true;
    }
    if (!down)
        return false;
    Document& document = bench_.document;
    if (event.key() == Qt::Key_Escape) {
        if (!gesture_)
            document.select({});
        cancel();
    } else if (isEnterKey(event.key())) {
        typeOnSelection();
    } else if (const auto direction = directionOf(event.key())) {
        if (event.modifiers().testFlag(Qt::ControlModifier))
            selectToward(document, *direction, bench_.view.visibleArea().centre());
        else
            nudge(*direction, event.modifiers().testFlag(Qt::ShiftModifier));
    } else {
        return false;
    }
    return true;
}

void CanvasInput::nudge(Point direction, bool far) {
    Document& document = bench_.document;
    const auto states = outermost(document.machine(), document.selectedStates());
    const int stride = far ? 5 * gridStep : gridStep;
    const Point offset{direction.x * stride, direction.y * stride};
    nudges_ = nudges_ == EditSeries::None ? document.newSeries() : nudges_;
    if (states.empty())
        bench_.view.scrollBy(QPoint(offset.x, offset.y) * -4);
    else
        document.edit(
            "Move", [&](Draft& draft) { moveStates(draft, states, offset); }, nudges_);
}

void CanvasInput::hover(QPoint at) {
    const Hit hit = hitAt(at);
    const auto grip = hit.zone == Hit::Zone::Border ? std::optional(hit.nearest) : std::nullopt;
    if (grip != bench_.view.overlay().grip)
        bench_.view.editOverlay().grip = grip;
    Qt::CursorShape cursor = grip ? Qt::CrossCursor : Qt::ArrowCursor;
    if (hit.zone == Hit::Zone::End || hit.zone == Hit::Zone::Bend)
        cursor = Qt::SizeAllCursor;
    if (hit.zone == Hit::Zone::FoldButton || isReadyToTake(hit))
        cursor = Qt::PointingHandCursor;
    if (hit.zone == Hit::Zone::Corner) {
        const Box box = *bench_.document.boxOf(hit.state);
        cursor = (hit.nearest.x == box.x) == (hit.nearest.y == box.y) ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
    }
    bench_.view.viewport()->setCursor(spaceDown_ ? Qt::OpenHandCursor : cursor);
}

} // namespace stateyard
