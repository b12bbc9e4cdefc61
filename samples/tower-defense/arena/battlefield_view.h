// Shows the two battles, one above the other. A click or an arrow key picks a unit.
#pragma once

#include "samples/tower-defense/arena/battle_painter.h"
#include "samples/tower-defense/arena/battle_pair.h"

#include <QWidget>

namespace stateyard::towers {

class BattlefieldView final : public QWidget {
public:
    explicit BattlefieldView(std::function<void(simulate::UnitId)> picked);

    void showBattles(std::shared_ptr<const BattlePair> battles, simulate::UnitId watched);
    // Nothing if the unit is not on the field.
    std::optional<QRectF> boxOf(simulate::UnitId unit) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    BattlePainter painterFor(BattlePair::Side side) const;
    std::optional<std::size_t> positionOn(BattlePair::Side side, std::optional<simulate::UnitId> unit) const;
    std::optional<simulate::UnitId> unitAt(std::optional<QPointF> point) const;

    std::function<void(simulate::UnitId)> picked_;
    std::shared_ptr<const BattlePair> battles_;
    simulate::UnitId watched_{};
    std::optional<QPointF> pointer_;
    stage_panel::ImageCache art_;
};

} // namespace stateyard::towers
