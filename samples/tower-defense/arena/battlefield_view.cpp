#include "samples/tower-defense/arena/battlefield_view.h"

#include "editor/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace stateyard::towers {

using simulate::UnitId;

BattlefieldView::BattlefieldView(std::function<void(UnitId)> picked) : picked_(std::move(picked)) {
    setAccessibleName("Battlefield");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(300, 200);
}

void BattlefieldView::showBattles(std::shared_ptr<const BattlePair> battles, UnitId watched) {
    battles_ = std::move(battles);
    watched_ = watched;
    update();
}

BattlePainter BattlefieldView::painterFor(BattlePair::Side side) const {
    constexpr int gap = 2;
    const Battle& battle = battles_->battle(side);
    const QSize each =
        BattlePainter::sizeOfField(battle).scaled(width(), (height() - gap) / 2.0, Qt::KeepAspectRatio).toSize();
    const int top = (height() - gap) / 2 + (side == BattlePair::sides.front() ? -each.height() : gap);
    return {battle, QRect({(width() - each.width()) / 2, top}, each)};
}

std::optional<std::size_t> BattlefieldView::positionOn(BattlePair::Side side, std::optional<UnitId> unit) const {
    const UnitId first = battles_->firstUnit(side);
    if (unit < first || indexOf(*unit) - indexOf(first) >= battles_->battle(side).unitCount())
        return std::nullopt;
    return indexOf(*unit) - indexOf(first);
}

std::optional<QRectF> BattlefieldView::boxOf(UnitId unit) const {
    for (const BattlePair::Side side : BattlePair::sides) {
        if (const auto position = battles_ ? positionOn(side, unit) : std::nullopt)
            return painterFor(side).boxOf(*position);
    }
    return std::nullopt;
}

std::optional<UnitId> BattlefieldView::unitAt(std::optional<QPointF> point) const {
    for (const BattlePair::Side side : BattlePair::sides) {
        if (const auto position = battles_ && point ? painterFor(side).unitAt(*point) : std::nullopt)
            return static_cast<UnitId>(indexOf(battles_->firstUnit(side)) + *position);
    }
    return std::nullopt;
}

void BattlefieldView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (hasFocus())
        painter.fillRect(0, height() / 2 - 2, width(), 4, style::Theme::current().accent);
    if (!battles_) {
        painter.fillRect(rect(), style::Theme::current().canvas);
        return;
    }
    const std::optional<UnitId> hovered = unitAt(pointer_);
    for (const BattlePair::Side side : BattlePair::sides)
        painterFor(side).paint(painter, art_, side == BattlePair::Side::Flat ? "Flat" : "Hierarchical",
                               {positionOn(side, watched_), positionOn(side, hovered)});
}

void BattlefieldView::mousePressEvent(QMouseEvent* event) {
    if (const auto unit = unitAt(event->position()); unit && event->button() == Qt::LeftButton)
        picked_(*unit);
}

void BattlefieldView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    setCursor(unitAt(pointer_) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void BattlefieldView::leaveEvent(QEvent*) {
    pointer_.reset();
    update();
}

void BattlefieldView::keyPressEvent(QKeyEvent* event) {
    if (!battles_ || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)) {
        QWidget::keyPressEvent(event);
        return;
    }
    const std::uint32_t count = battles_->unitCount();
    UnitId next = watched_;
    do
        next = UnitId{(indexOf(next) + (event->key() == Qt::Key_Right ? 1 : count - 1)) % count};
    while (!boxOf(next));
    picked_(next);
    // Another tab may have come to the front, and taken the keys.
    setFocus();
}

} // namespace stateyard::towers
