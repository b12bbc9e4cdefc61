#include "editor/stage_panel/stage_input.h"

#include "core/support/containers.h"
#include "editor/document/edit_commands.h"
#include "editor/stage_panel/stage_commands.h"

#include <QMouseEvent>

namespace stateyard::stage_panel {
namespace {

constexpr double handleReach = 7;
constexpr double minDrag = 4;
constexpr int smallestItemSide = 4;

// The opposite corner stays where it is.
void resizeItem(StageItem& item, const Pose& pose, int corner, QPointF by) {
    const QPointF own = QTransform().rotate(-pose.rotation).map(by);
    const QPoint outward(corner == 1 || corner == 2 ? 1 : -1, corner >= 2 ? 1 : -1);
    const QSize size = pose.box.size().toSize();
    const QPoint growth(std::max(qRound(own.x()) * outward.x(), smallestItemSide - size.width()),
                        std::max(qRound(own.y()) * outward.y(), smallestItemSide - size.height()));
    const QPointF shift =
        QTransform().rotate(pose.rotation).map(QPointF(growth.x() * outward.x(), growth.y() * outward.y()) / 2) -
        QPointF(growth) / 2;
    stage::moveItem(item, {qRound(shift.x()), qRound(shift.y())});
    item[ItemProperty::W] = stage::shifted(item[ItemProperty::W], growth.x(), size.width());
    item[ItemProperty::H] = stage::shifted(item[ItemProperty::H], growth.y(), size.height());
}

} // namespace

StageInput::StageInput(document::Document& document, run::Playback& playback, StageScene& scene, StageView& view)
    : document_(document), playback_(playback), scene_(scene), view_(view) {
    view.installEventFilter(this);
    // A shortcut can undo or delete in the middle of a drag.
    connect(&document.history(), &QUndoStack::indexChanged, this, [this] { drag_.reset(); });
    connect(&document, &document::Document::selectionChanged, this, [this] { nudges_ = document::EditSeries::None; });
}

bool StageInput::eventFilter(QObject*, QEvent* event) {
    const bool isEditing = view_.interaction().isEditing;
    const auto point = [event] { return static_cast<QMouseEvent*>(event)->position(); };
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        if (static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton)
            return false;
        if (isEditing)
            beginDrag(point(), static_cast<QMouseEvent*>(event)->modifiers().testAnyFlags(Qt::ShiftModifier |
                                                                                          Qt::ControlModifier));
        else
            play(scene_.itemAt(onStage(point()), true));
        return true;
    case QEvent::MouseMove: move(point()); return true;
    case QEvent::MouseButtonRelease: release(point()); return true;
    case QEvent::Leave: view_.editInteraction().hovered.reset(); return false;
    case QEvent::FocusOut: cancel(); return false;
    case QEvent::ShortcutOverride:
        // While the stage is played, its keys come before the editor's.
        if (!isEditing && scene_.itemWithKey(static_cast<QKeyEvent*>(event)->keyCombination()))
            event->accept();
        return false;
    case QEvent::KeyPress: break;
    default: return false;
    }
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (isEditing)
        return editKey(key);
    const auto item = scene_.itemWithKey(key.keyCombination());
    play(item);
    return item.has_value();
}

void StageInput::play(std::optional<std::size_t> item) {
    if (!item || (playback_.mode() == run::Playback::Mode::Stopped && !playback_.run()))
        return;
    view_.editInteraction().pressed = item;
    releaseTimer_.start();
    if (const auto send = scene_.sendOf(*item))
        playback_.apply(*send);
}

std::optional<int> StageInput::handleAt(QPointF point) const {
    const QList<QPointF> handles = view_.handles();
    for (int corner = 0; corner < handles.size(); ++corner) {
        if (QLineF(handles[corner], point).length() <= handleReach)
            return corner;
    }
    return std::nullopt;
}

// The selected item is taken even from behind others, if it is hidden or smaller than what covers it.
std::optional<std::size_t> StageInput::itemToGrab(QPointF point) const {
    const auto item = scene_.itemAt(onStage(point), false);
    const auto selected = document_.selectedStageItem();
    if (handleAt(point))
        return selected;
    const auto widthOf = [this](std::size_t one) { return scene_.items()[one].animation.pose().box.width(); };
    const bool isOnSelected = QPolygonF(view_.handles()).containsPoint(point, Qt::OddEvenFill);
    return isOnSelected && (!item || !scene_.items()[*selected].isVisible || widthOf(*selected) <= widthOf(*item))
               ? selected
               : item;
}

void StageInput::beginDrag(QPointF point, bool extends) {
    const auto item = extends ? scene_.itemAt(onStage(point), false) : itemToGrab(point);
    const auto corner = handleAt(point);
    if (!extends && (!item || !document_.isSelected(StageRef{item})))
        document_.reveal({StageRef{item}});
    view_.setFocus();
    drag_ = {item, corner, point, extends, item ? scene_.items()[*item].animation.target() : Pose()};
}

document::Document::Changes StageInput::dragChanges(QPointF point) const {
    return [drag = *drag_, items = document_.selectedStageItems(),
            by = onStage(point) - onStage(drag_->from)](edit::Draft& draft) {
        if (drag.corner)
            return resizeItem(draft.stage().items[*drag.item], drag.pose, *drag.corner, by);
        for (const std::size_t item : items)
            stage::moveItem(draft.stage().items[item], {qRound(by.x()), qRound(by.y())});
    };
}

// After a click or a rubber band.
void StageInput::selectAfter(const Drag& drag, QPointF point) {
    std::vector<std::size_t> items = drag.extends ? document_.selectedStageItems() : std::vector<std::size_t>();
    if (!drag.hasBegun && drag.item && std::erase(items, *drag.item) == 0)
        items.push_back(*drag.item);
    for (std::size_t item = 0; drag.hasBegun && item < document_.machine().stage.items.size(); ++item) {
        if (scene_.items()[item].isVisible && std::ranges::count(items, item) == 0 &&
            QRectF(drag.from, point).normalized().contains(QPolygonF(view_.cornersOf(item)).boundingRect()))
            items.push_back(item);
    }
    document_.select(items.empty() ? document::Selection{StageRef{}}
                                   : mapTo<Element>(items, [](std::size_t item) { return StageRef{item}; }));
}

void StageInput::move(QPointF point) {
    if (drag_) {
        drag_->hasBegun = drag_->hasBegun || QLineF(drag_->from, point).length() >= minDrag;
        if (drag_->hasBegun && drag_->isRubberBand())
            view_.editInteraction().rubberBand = QRectF(drag_->from, point).normalized();
        else if (drag_->hasBegun)
            document_.preview(dragChanges(point));
        return;
    }
    const auto item = view_.interaction().isEditing ? std::nullopt : scene_.itemAt(onStage(point), true);
    if (item != view_.interaction().hovered)
        view_.editInteraction().hovered = item;
    if (const auto corner = handleAt(point))
        view_.setCursor(*corner % 2 == 0 ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor);
    else
        view_.setCursor(item ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void StageInput::release(QPointF point) {
    if (drag_ && drag_->hasBegun && !drag_->isRubberBand())
        document_.edit(drag_->corner ? "Resize" : "Move", dragChanges(point));
    else if (drag_)
        selectAfter(*drag_, point);
    cancel();
    move(point);
}

void StageInput::cancel() {
    view_.editInteraction().rubberBand.reset();
    if (std::exchange(drag_, std::nullopt))
        document_.endPreview();
}

bool StageInput::editKey(const QKeyEvent& event) {
    const std::vector<std::size_t> items = document_.selectedStageItems();
    const int stride = event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    const auto along = [&](Qt::Key less, Qt::Key more) {
        return (event.key() == more ? stride : 0) - (event.key() == less ? stride : 0);
    };
    const Point nudge{along(Qt::Key_Left, Qt::Key_Right), along(Qt::Key_Up, Qt::Key_Down)};
    if (event.key() == Qt::Key_Escape) {
        if (!drag_)
            document_.select({StageRef{}});
        cancel();
    } else if (!items.empty() && (event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace)) {
        document::deleteSelection(document_);
    } else if (!items.empty() && nudge != Point{}) {
        nudges_ = nudges_ == document::EditSeries::None ? document_.newSeries() : nudges_;
        document_.edit(
            "Move",
            [&](edit::Draft& draft) {
                for (const std::size_t item : items)
                    stage::moveItem(draft.stage().items[item], nudge);
            },
            nudges_);
    } else {
        return false;
    }
    return true;
}

} // namespace stateyard::stage_panel
