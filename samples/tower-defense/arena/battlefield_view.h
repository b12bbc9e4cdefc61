// Shows the two battles, one above the other. A click or an arrow key picks a unit.
#pragma once

#include "samples/tower-defense/arena/battle_painter.h"
#include "samples/tower-defense/arena/battle_pair.h"

#include <QWidget>

namespace stateyard::towers {

class BattlefieldView final : public QWidget {
public:
    explicit BattlefieldView(std::function<void(UnitId)> picked);

    void showBattles(std::shared_ptr<const BattlePair> battles, UnitId watched);
    // Nothing if the unit is not on the field.
    std::optional<QRectF> boxOf(UnitId unit) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    BattlePainter painterFor(BattlePair::Side side) const;
    std::optional<std::size_t> positionOn(BattlePair::Side side, std::optional<UnitId> unit) const;
    std::optional<UnitId> unitAt(std::optional<QPointF> point) const;

    std::function<void(UnitId)> picked_;
    std::shared_ptr<const BattlePair> battles_;
    UnitId watched_{};
    std::optional<QPointF> pointer_;
    ImageCache art_;
};

} // namespace stateyard::towers
