#include "samples/tower-defense/arena/battle_painter.h"

#include "editor/style/theme.h"

#include <QPainter>

#include <cmath>
#include <numeric>

namespace stateyard::towers {
namespace {

// In units of distance.
constexpr double roomBehindTowers = 2.2;
constexpr double fieldHeight = 7.4;
constexpr QSizeF towerSize(1.3, 1.82);
constexpr QSizeF troopSize(1.25, 1.375);
// How much the view from above shortens what lies across the road.
constexpr double tilt = 0.62;
constexpr double fadeSeconds = 0.8;

constexpr std::array towerArt{"kamandaka", "gandewa", "gayatri", "adikara"};
constexpr std::array artByClass{"magic", "arrows", "swords"};

QColor translucent(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
    return colour;
}

void paintArt(QPainter& painter, stage_panel::ImageCache& art, const QString& name, const QRectF& box,
              std::optional<QRgb> tint = {}) {
    const QSize pixels = (box.size() * painter.device()->devicePixelRatio()).toSize();
    painter.drawImage(box, art.rendered(":/samples/tower-defense/art/" + name + ".svg", pixels, tint));
}

QRectF standingOn(QPointF foot, QSizeF size) {
    return {foot - QPointF(size.width() / 2, size.height() * 0.92), size};
}

// `anchor` is its top-left corner, or with `toTheLeft` its top-right one.
void paintPill(QPainter& painter, QPointF anchor, bool toTheLeft, const QString& text, const QColor& fill) {
    QRectF box(anchor, QSizeF(painter.fontMetrics().horizontalAdvance(text) + 16, 22));
    box.translate(toTheLeft ? -box.width() : 0, 0);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 11, 11);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace

BattlePainter::BattlePainter(const Battle& battle, QRectF area)
    : battle_(battle), area_(area),
      scale_(std::min(area.width() / sizeOfField(battle).width(), area.height() / fieldHeight)),
      origin_(area.right() - battle.roadLength() * scale_, area.center().y() + 0.6 * scale_) {}

QSizeF BattlePainter::sizeOfField(const Battle& battle) {
    return {battle.roadLength() + roomBehindTowers, fieldHeight};
}

QPointF BattlePainter::at(Position spot) const {
    return origin_ + QPointF(spot.x, spot.y * tilt) * scale_;
}

QRectF BattlePainter::ring(Position spot, double radius) const {
    return {at({spot.x - radius, spot.y - radius}), at({spot.x + radius, spot.y + radius})};
}

double BattlePainter::secondsSince(std::optional<Time> time) const {
    // A battle that is decided stands still, and nothing should stay frozen in mid-flash.
    return time && battle_.result() == Battle::Result::Undecided ? inSeconds(battle_.time() - *time) : 1e9;
}

const Troop* BattlePainter::troopAt(std::size_t unit) const {
    const std::size_t towers = battle_.towers().size();
    return unit < towers ? nullptr : &battle_.troops()[unit - towers];
}

std::optional<QRectF> BattlePainter::boxOf(std::size_t unit) const {
    const Troop* troop = troopAt(unit);
    if (troop != nullptr && (!troop->instance.isStarted() || (troop->fell && secondsSince(troop->fell) > fadeSeconds)))
        return std::nullopt;
    return standingOn(at(battle_.unit(unit).spot), (troop != nullptr ? troopSize : towerSize) * scale_);
}

// Figures overlap, so the one whose middle is nearest wins.
std::optional<std::size_t> BattlePainter::unitAt(QPointF point) const {
    std::optional<std::size_t> found;
    const auto distanceTo = [&](std::size_t unit) { return QLineF(boxOf(unit)->center(), point).length(); };
    for (std::size_t unit = 0; unit < battle_.unitCount(); ++unit) {
        const auto box = boxOf(unit);
        if (box && box->contains(point) && (!found || distanceTo(unit) < distanceTo(*found)))
            found = unit;
    }
    return found;
}

void BattlePainter::paint(QPainter& painter, stage_panel::ImageCache& art, const QString& title,
                          const Highlights& highlights) const {
    painter.save();
    painter.setClipRect(area_);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    paintGround(painter, art);
    paintImpacts(painter, art, true);
    std::vector<std::size_t> fromTheBack(battle_.unitCount());
    std::iota(fromTheBack.begin(), fromTheBack.end(), 0);
    std::erase_if(fromTheBack, [this](std::size_t unit) { return !boxOf(unit); });
    std::ranges::stable_sort(fromTheBack, {}, [this](std::size_t unit) { return battle_.unit(unit).spot.y; });
    for (const std::size_t unit : fromTheBack)
        paintFigure(painter, art, unit);
    for (const std::size_t unit : fromTheBack)
        paintHealth(painter, unit);
    for (const Troop& troop : battle_.troops())
        paintStrike(painter, troop);
    for (const Shot& shot : battle_.shots())
        paintShot(painter, art, shot);
    paintImpacts(painter, art, false);
    painter.setBrush(Qt::NoBrush);
    for (const auto& [unit, width] : {std::pair(highlights.hovered, 1.0), {highlights.watched, 2.0}}) {
        if (const auto box = unit ? boxOf(*unit) : std::nullopt) {
            for (const QPen& pen : {QPen(Qt::white, width + 2), QPen(QColor(0x2F62E9), width)}) {
                painter.setPen(pen);
                painter.drawRoundedRect(box->adjusted(-1, -7, 1, 2), 6, 6);
            }
        }
    }
    paintCaptions(painter, title);
    painter.restore();
}

void BattlePainter::paintGround(QPainter& painter, stage_panel::ImageCache& art) const {
    QLinearGradient grass(area_.topLeft(), area_.bottomLeft());
    grass.setStops({{0, 0x6FB25C}, {1, 0x93CC6E}});
    painter.fillRect(area_, grass);
    painter.setPen(QPen(QColor(0xC9AE78), 0.14 * scale_));
    painter.setBrush(QColor(0xE3CD9C));
    const double half = Battle::roadHalfWidth + 1;
    painter.drawRoundedRect(QRectF(at({-1.6, -half}), at({battle_.roadLength() + 3, half})), 1.4 * scale_,
                            1.2 * scale_);
    // Scattered by multiples of the golden ratio, which never fall into a pattern.
    for (int position = 0; position < battle_.roadLength() + 6; ++position) {
        const double off = std::fmod(position * 0.618, 1.0);
        const Position spot{position + off - 6, (position % 2 == 0 ? 1 : -1) * (half + 0.8 + 1.4 * off)};
        const bool isTree = position % 4 == 1 && std::abs(spot.x) > 3;
        paintArt(painter, art, isTree ? "palm" : "tuft",
                 standingOn(at(spot), (isTree ? QSizeF(1.6, 1.8) : QSizeF(0.6, 0.4)) * scale_));
    }
    painter.setPen(QPen(translucent(Qt::white, 0.85), 1.2, Qt::DashLine));
    painter.setBrush(translucent(Qt::white, 0.09));
    for (const Unit& tower : battle_.towers()) {
        if (!tower.fell)
            painter.drawEllipse(ring(tower.spot, battle_.towerKind().range));
    }
}

void BattlePainter::paintImpacts(QPainter& painter, stage_panel::ImageCache& art, bool traps) const {
    const Assumptions& assumed = battle_.statistics().assumptions;
    for (const Impact& impact : battle_.impacts()) {
        const double age = secondsSince(impact.landed) / inSeconds(Battle::blastTime);
        if (impact.isTrap && traps)
            paintArt(painter, art, "trap", ring(impact.spot, assumed.trapRadius * std::min(0.3 + 3 * age, 1.0)));
        if (impact.isTrap || traps || age > 1)
            continue;
        const bool splash = battle_.towerKind().splash;
        painter.setPen(QPen(translucent(0xFFF3C4, 1 - age), 2));
        painter.setBrush(translucent(0xFF8A2B, 0.45 * (1 - age)));
        if (splash)
            painter.drawEllipse(ring(impact.spot, assumed.splashRadius * std::sqrt(age)));
        else
            painter.drawEllipse(at(impact.spot) - QPointF(0, 0.6 * scale_), 0.5 * age * scale_, 0.5 * age * scale_);
    }
}

void BattlePainter::paintFigure(QPainter& painter, stage_panel::ImageCache& art, std::size_t unit) const {
    const Unit& figure = battle_.unit(unit);
    const Troop* troop = troopAt(unit);
    const QRectF box = *boxOf(unit);
    const QPointF foot = at(figure.spot);
    const auto tint = secondsSince(figure.lastHurt) < 0.08 ? std::optional<QRgb>(0xFFFFA898) : std::nullopt;
    painter.save();
    if (troop != nullptr && troop->fell)
        painter.setOpacity(1 - secondsSince(troop->fell) / fadeSeconds);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(Qt::black, 0.16));
    painter.drawEllipse(foot, box.width() * (troop != nullptr ? 0.3 : 0.55), box.width() * 0.14);
    if (troop == nullptr) {
        const std::size_t kind = &battle_.towerKind() - battle_.statistics().towers.data();
        paintArt(painter, art, figure.fell ? "ruin" : towerArt[kind % towerArt.size()], box, tint);
    } else {
        const double gait = troop->marching && !troop->trapped ? 7 * std::sin(5 * troop->spot.x + troop->side * 9) : 0;
        const double lunge = -24 * std::max(1 - secondsSince(troop->lastStrike) / 0.25, 0.0);
        painter.translate(foot);
        painter.rotate(troop->fell ? 90 * std::min(secondsSince(troop->fell) / 0.2, 1.0) : gait + lunge);
        paintArt(painter, art, artByClass[indexOf(troop->kind->strength)], box.translated(-foot), tint);
    }
    painter.restore();
}

void BattlePainter::paintHealth(QPainter& painter, std::size_t unit) const {
    const Unit& figure = battle_.unit(unit);
    if (figure.fell)
        return;
    const Troop* troop = troopAt(unit);
    const double share = figure.health / (troop != nullptr ? troop->kind->health : battle_.towerKind().health);
    const QRectF box = *boxOf(unit);
    const double inset = box.width() * (troop != nullptr ? 0.2 : 0.08);
    const QRectF bar(box.left() + inset, box.top() - 4, box.width() - 2 * inset, troop != nullptr ? 2.5 : 4);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(0x1D2433, 0.8));
    painter.drawRoundedRect(bar.adjusted(-1, -1, 1, 1), 2, 2);
    painter.setBrush(QColor(share < 0.34 ? 0xFF5A5F : (share < 0.67 ? 0xFFC53D : 0x4ADE8B)));
    painter.drawRoundedRect(QRectF(bar.topLeft(), QSizeF(bar.width() * share, bar.height())), 1, 1);
}

void BattlePainter::paintStrike(QPainter& painter, const Troop& troop) const {
    const double progress = secondsSince(troop.lastStrike) / 0.16;
    if (progress > 1 || troop.kind->range < 2)
        return;
    const QLineF flight(at(troop.spot) - QPointF(0, 0.7 * scale_),
                        at(battle_.towers()[troop.nearestTower].spot) - QPointF(0, scale_));
    const bool isSpell = troop.kind->strength == TroopClass::Weak;
    painter.setPen(QPen(QColor(isSpell ? 0xB45CFF : 0x5A3A1E), isSpell ? 4.5 : 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(flight.pointAt(progress), flight.pointAt(std::max(progress - (isSpell ? 0.05 : 0.16), 0.0)));
}

void BattlePainter::paintShot(QPainter& painter, stage_panel::ImageCache& art, const Shot& shot) const {
    const double progress = secondsSince(shot.fired) / std::max(battle_.statistics().assumptions.flightSeconds, 0.02);
    if (progress > 1)
        return;
    const QLineF flight(at(shot.from) - QPointF(0, 1.6 * scale_),
                        at(battle_.troops()[shot.troop].spot) - QPointF(0, 0.6 * scale_));
    const auto pointAt = [&](double role) {
        return flight.pointAt(role) - QPointF(0, role * (1 - role) * flight.length() * 0.4);
    };
    const QPointF head = pointAt(progress);
    if (shot.isTrap) {
        paintArt(painter, art, "trap", QRectF(head - QPointF(0.5, 0.3) * scale_, QSizeF(1, 0.6) * scale_));
        return;
    }
    const bool isStrong = shot.damage > battle_.towerKind().damage;
    const double radius = (battle_.towerKind().splash ? 0.18 : 0.11) * (isStrong ? 1.8 : 1) * scale_;
    painter.setPen(QPen(translucent(isStrong ? 0xFF5A1F : 0xFFFFFF, 0.6), radius * 1.4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(pointAt(std::max(progress - 0.2, 0.0)), head);
    painter.setPen(QPen(QColor(isStrong ? 0xC2300A : 0x7A4A12), 1));
    painter.setBrush(QColor(isStrong ? 0xFF7A2B : 0xFFE066));
    painter.drawEllipse(head, radius, radius);
}

void BattlePainter::paintCaptions(QPainter& painter, const QString& title) const {
    painter.setFont(style::textFont(12, QFont::DemiBold));
    const QColor plain = translucent(0x1D2433, 0.78);
    paintPill(painter, area_.bottomLeft() + QPointF(8, -28), false, title, plain);
    const double left = battle_.healthLeft();
    const QString health = QString("%1 % health").arg(left > 0 ? std::max(std::floor(100 * left), 1.0) : 0);
    const QString kills = QString("%1 of %2 down").arg(battle_.kills()).arg(battle_.troops().size());
    const QString when = QString("%1 s").arg(inSeconds(battle_.time()), 0, 'f', 1);
    const auto showText = [&](const QString& text, const QColor& fill) {
        paintPill(painter, area_.bottomRight() + QPointF(-8, -28), true, text, fill);
    };
    switch (battle_.result()) {
    case Battle::Result::Undecided: showText(kills + "  ·  " + health, plain); break;
    case Battle::Result::Withstood: showText("Withstood in " + when + "  ·  " + health, 0x0C7A43); break;
    case Battle::Result::Lost: showText("Lost at " + when + "  ·  " + kills, 0xC0282D); break;
    case Battle::Result::OutOfTime: showText("Out of time  ·  " + kills, 0xA86500); break;
    }
}

} // namespace stateyard::towers
