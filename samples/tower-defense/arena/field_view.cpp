#include "samples/tower-defense/arena/field_view.h"

#include "editor/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace stateyard::towers {

FieldView::FieldView(std::function<void(UnitId)> picked) : picked_(std::move(picked)) {
    setAccessibleName("Battlefield");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(300, 200);
}

void FieldView::showDuel(std::shared_ptr<const Duel> duel, UnitId watched) {
    duel_ = std::move(duel);
    watched_ = watched;
    update();
}

BattlePicture FieldView::pictureOf(Duel::Side side) const {
    constexpr int gap = 2;
    const int each = (height() - gap) / 2;
    return {duel_->battle(side), QRect(0, side == Duel::sides.front() ? 0 : height() - each, width(), each)};
}

std::optional<std::size_t> FieldView::positionOn(Duel::Side side, std::optional<UnitId> unit) const {
    const UnitId first = duel_->firstUnit(side);
    if (unit < first || indexOf(*unit) - indexOf(first) >= duel_->battle(side).unitCount())
        return std::nullopt;
    return indexOf(*unit) - indexOf(first);
}

std::optional<QRectF> FieldView::boxOf(UnitId unit) const {
    for (const Duel::Side side : Duel::sides) {
        if (const auto position = duel_ ? positionOn(side, unit) : std::nullopt)
            return pictureOf(side).boxOf(*position);
    }
    return std::nullopt;
}

std::optional<UnitId> FieldView::unitAt(std::optional<QPointF> point) const {
    for (const Duel::Side side : Duel::sides) {
        if (const auto position = duel_ && point ? pictureOf(side).unitAt(*point) : std::nullopt)
            return static_cast<UnitId>(indexOf(duel_->firstUnit(side)) + *position);
    }
    return std::nullopt;
}

void FieldView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), hasFocus() ? Theme::current().accent : Theme::current().panel);
    if (!duel_) {
        painter.fillRect(rect(), Theme::current().canvas);
        return;
    }
    const std::optional<UnitId> hovered = unitAt(pointer_);
    for (const Duel::Side side : Duel::sides)
        pictureOf(side).paint(painter, art_, side == Duel::Side::Flat ? "Flat" : "Hierarchical",
                              {positionOn(side, watched_), positionOn(side, hovered)});
}

void FieldView::mousePressEvent(QMouseEvent* event) {
    if (const auto unit = unitAt(event->position()); unit && event->button() == Qt::LeftButton)
        picked_(*unit);
}

void FieldView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    setCursor(unitAt(pointer_) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void FieldView::leaveEvent(QEvent*) {
    pointer_.reset();
    update();
}

void FieldView::keyPressEvent(QKeyEvent* event) {
    if (!duel_ || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)) {
        QWidget::keyPressEvent(event);
        return;
    }
    const std::uint32_t count = duel_->unitCount();
    UnitId next = watched_;
    do
        next = UnitId{(indexOf(next) + (event->key() == Qt::Key_Right ? 1 : count - 1)) % count};
    while (!boxOf(next));
    picked_(next);
    // Another tab may have come to the front, and taken the keys.
    setFocus();
}

} // namespace stateyard::towers
