#include "editor/stage_panel/stage_view.h"

#include "editor/base/qt_conversions.h"
#include "editor/style/icons.h"

#include <QFileInfo>
#include <QPainter>

namespace stateyard::stage_panel {
namespace {

constexpr int stageMargin = 8;
constexpr int buttonRadius = 8;

void paintPlaceholder(QPainter& painter, const QRectF& box, const QString& name) {
    const QColor ink(0xA86500);
    painter.setPen(QPen(ink, 1.2, Qt::DashLine));
    painter.setBrush(QColor(255, 244, 214, 220));
    painter.drawRoundedRect(box, 4, 4);
    const bool hasRoomForName = box.height() >= 48 && box.width() >= 48;
    const double side = std::min({24.0, box.width(), box.height()});
    style::paintIcon(painter, "picture",
                     {box.center() - QPointF(side / 2, side / 2 + (hasRoomForName ? 8 : 0)), QSizeF(side, side)}, ink);
    painter.setFont(style::textFont(11));
    if (hasRoomForName)
        painter.drawText(box.translated(0, 14), Qt::AlignCenter,
                         painter.fontMetrics().elidedText(name, Qt::ElideMiddle, static_cast<int>(box.width()) - 6));
}

void paintShape(QPainter& painter, const StageItem& item, const Pose& pose) {
    const int radius = item.radius.value_or(item.kind == ItemKind::Button ? buttonRadius : 0);
    painter.setPen(Qt::NoPen);
    if (item.kind == ItemKind::Button) {
        painter.setBrush(pose.colour.darker(150));
        painter.drawRoundedRect(pose.box.translated(0, 2.5), radius, radius);
    }
    painter.setBrush(pose.colour);
    if (item.kind == ItemKind::Ellipse)
        painter.drawEllipse(pose.box);
    else
        painter.drawRoundedRect(pose.box, radius, radius);
}

} // namespace

StageView::StageView(const document::Document& document, StageScene& scene) : document_(document), scene_(scene) {
    setAccessibleName("Stage");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&scene, &StageScene::changed, this, qOverload<>(&QWidget::update));
    connect(&document, &document::Document::selectionChanged, this, qOverload<>(&QWidget::update));
}

StageView::Interaction& StageView::editInteraction() {
    update();
    return interaction_;
}

QTransform StageView::stageToView() const {
    const Size size = scene_.stage().size;
    const double scale = std::min((width() - 2.0 * stageMargin) / size.w, (height() - 2.0 * stageMargin) / size.h);
    return QTransform::fromTranslate(std::round((width() - size.w * scale) / 2),
                                     std::round((height() - size.h * scale) / 2))
        .scale(scale, scale);
}

QList<QPointF> StageView::handles() const {
    const auto item = document_.selectedStageItem();
    if (!interaction_.isEditing || !item || *item >= scene_.items().size())
        return {};
    return cornersOf(*item);
}

QList<QPointF> StageView::cornersOf(std::size_t item) const {
    const Pose pose = scene_.items()[item].animation.pose();
    return (pose.transform() * stageToView()).map(QPolygonF(pose.box)).first(4);
}

void StageView::paintPicture(QPainter& painter, std::size_t position, const Pose& pose) const {
    const StageScene::AnimatedItem& animated = scene_.items()[position];
    const Pose& target = animated.animation.target();
    const QSizeF size = animated.animation.isMoving() &&
                                (target.box.width() < pose.box.width() || target.box.height() < pose.box.height())
                            ? pose.box.size()
                            : target.box.size();
    const auto tint = pose.colour.rgb() != QColor(Qt::white).rgb() ? std::optional(pose.colour.rgb()) : std::nullopt;
    QSize pixels = (size * stageToView().m11() * devicePixelRatio()).toSize();
    QRectF box = pose.box;
    // On whole pixels it stays sharp.
    if (const QTransform toDevice = painter.deviceTransform(); !toDevice.isRotating() && pose.box == target.box) {
        const QRectF exact = toDevice.mapRect(box);
        const QRect snapped(exact.topLeft().toPoint(), exact.bottomRight().toPoint() - QPoint(1, 1));
        pixels = snapped.size();
        box = toDevice.inverted().mapRect(QRectF(snapped));
    }
    const QImage image = scene_.pictures().rendered(animated.picture, pixels, tint);
    if (image.isNull())
        paintPlaceholder(painter, pose.box, QFileInfo(toQt(scene_.stage().items[position].picture)).fileName());
    else
        painter.drawImage(box, image);
}

void StageView::paintItem(QPainter& painter, std::size_t position) const {
    const StageItem& item = scene_.stage().items[position];
    Pose pose = scene_.items()[position].animation.pose();
    // What is hidden at this moment can still be placed.
    if (interaction_.isEditing && document_.isSelected(StageRef{position}))
        pose.opacity = std::max(pose.opacity, 0.45);
    if (pose.opacity <= 0 || scene_.placed().usedSizes.contains(position))
        return;
    painter.save();
    painter.setOpacity(pose.opacity);
    painter.setTransform(pose.transform(), true);
    if (interaction_.pressed == position || interaction_.hovered == position) {
        const double growth =
            (interaction_.pressed == position ? -3 : 3) / std::max({pose.box.width(), pose.box.height(), 30.0});
        painter.translate(pose.box.center());
        painter.scale(1 + growth, 1 + growth);
        painter.translate(-pose.box.center());
    }
    if (item.kind == ItemKind::Picture)
        paintPicture(painter, position, pose);
    else if (item.kind == ItemKind::Machine)
        paintPlaceholder(painter, pose.box, toQt(item.state));
    else if (item.kind != ItemKind::Text)
        paintShape(painter, item, pose);
    painter.setPen(item.kind == ItemKind::Text ? pose.colour : textColourOn(pose.colour));
    painter.setFont(style::textFont(item.fontSize.value_or(StageItem::defaultFontSize),
                                    item.kind == ItemKind::Button ? QFont::DemiBold : QFont::Medium));
    painter.drawText(pose.box, Qt::AlignCenter | Qt::TextWordWrap | Qt::TextDontClip, pose.text);
    painter.restore();
}

void StageView::paintSelection(QPainter& painter) const {
    painter.setPen(QPen(style::Theme::current().accent, 1.5));
    painter.setBrush(Qt::NoBrush);
    for (const std::size_t item : document_.selectedStageItems()) {
        if (interaction_.isEditing && item < scene_.items().size())
            painter.drawPolygon(cornersOf(item));
    }
    painter.setBrush(style::withOpacity(style::Theme::current().accent, 0.12F));
    if (interaction_.rubberBand)
        painter.drawRect(*interaction_.rubberBand);
    painter.setBrush(style::Theme::current().field);
    for (const QPointF corner : handles())
        painter.drawRoundedRect(QRectF(corner - QPointF(4, 4), QSizeF(8, 8)), 2, 2);
}

void StageView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
    const Stage& stage = scene_.stage();
    const QRect frame = stageToView().mapRect(toQt(Box::at({}, stage.size))).toRect();
    painter.fillRect(frame, scene_.background());
    painter.setClipRect(frame);
    painter.setTransform(stageToView());
    for (const std::size_t item : scene_.placed().backToFront)
        paintItem(painter, item);
    painter.resetTransform();
    painter.setClipping(false);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(
        QPen(hasFocus() && !interaction_.isEditing ? style::Theme::current().accent : style::Theme::current().rule,
             hasFocus() ? 2 : 1));
    painter.drawRoundedRect(QRectF(frame).adjusted(-0.5, -0.5, 0.5, 0.5), 2, 2);
    if (stage.items.empty()) {
        painter.setPen(style::blend(scene_.background(), textColourOn(scene_.background()), 0.6F));
        painter.drawText(
            frame.adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
            "Add a picture, a shape, text or a button.\nIts appearance can follow the machine, and a click on "
            "it can send an event.");
    }
    paintSelection(painter);
}

} // namespace stateyard::stage_panel
