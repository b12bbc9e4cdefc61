// Draws one battle into a rectangle, seen from a little above.
#pragma once

#include "editor/stage_panel/image_cache.h"
#include "samples/tower-defense/world/battle.h"

class QPainter;

namespace stateyard::towers {

class BattlePainter {
public:
    // Units go by their position in the battle.
    struct Highlights {
        std::optional<std::size_t> watched;
        std::optional<std::size_t> hovered;
    };

    BattlePainter(const Battle& battle, QRectF area);

    // In units of distance.
    static QSizeF sizeOfField(const Battle& battle);
    void paint(QPainter& painter, stage_panel::ImageCache& art, const QString& title,
               const Highlights& highlights) const;
    // Where its figure is. Nothing if it is not on the field.
    std::optional<QRectF> boxOf(std::size_t unit) const;
    std::optional<std::size_t> unitAt(QPointF point) const;

private:
    QPointF at(Position spot) const;
    QRectF ring(Position spot, double radius) const;
    double secondsSince(std::optional<Time> time) const;
    const Troop* troopAt(std::size_t unit) const;
    void paintGround(QPainter& painter, stage_panel::ImageCache& art) const;
    void paintImpacts(QPainter& painter, stage_panel::ImageCache& art, bool traps) const;
    void paintFigure(QPainter& painter, stage_panel::ImageCache& art, std::size_t unit) const;
    void paintHealth(QPainter& painter, std::size_t unit) const;
    void paintStrike(QPainter& painter, const Troop& troop) const;
    void paintShot(QPainter& painter, stage_panel::ImageCache& art, const Shot& shot) const;
    void paintCaptions(QPainter& painter, const QString& title) const;

    const Battle& battle_;
    QRectF area_;
    double scale_; // pixels to a unit of distance
    QPointF origin_;
};

} // namespace stateyard::towers
