// The two battles of a duel, one above the other. A click or an arrow key picks a unit.
#pragma once

#include "samples/tower-defense/arena/battle_picture.h"
#include "samples/tower-defense/arena/duel.h"

#include <QWidget>

namespace stateyard::towers {

class FieldView final : public QWidget {
public:
    explicit FieldView(std::function<void(UnitId)> picked);

    void showDuel(std::shared_ptr<const Duel> duel, UnitId watched);
    // Nothing if the unit is not on the field.
    std::optional<QRectF> boxOf(UnitId unit) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    BattlePicture pictureOf(Duel::Side side) const;
    std::optional<std::size_t> positionOn(Duel::Side side, std::optional<UnitId> unit) const;
    std::optional<UnitId> unitAt(std::optional<QPointF> point) const;

    std::function<void(UnitId)> picked_;
    std::shared_ptr<const Duel> duel_;
    UnitId watched_{};
    std::optional<QPointF> pointer_;
    Pictures art_;
};

} // namespace stateyard::towers
