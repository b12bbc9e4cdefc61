#include "editor/style/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include <array>
#include <map>

namespace stateyard::style {
namespace {

class ThemedIcon final : public QIconEngine {
public:
    ThemedIcon(QString name, QColor Theme::*colour) : name_(std::move(name)), colour_(colour) {}

    QIconEngine* clone() const override { return new ThemedIcon(name_, colour_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State) override {
        const int side = std::min(area.width(), area.height());
        QRectF square(0, 0, side, side);
        square.moveCenter(QRectF(area).center());
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
        paintIcon(*painter, name_, square, Theme::current().*colour_);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        if (picture.isNull())
            return picture;
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QString name_;
    QColor Theme::*colour_;
};

} // namespace

QIcon icon(const QString& name, QColor Theme::*colour) {
    return QIcon(new ThemedIcon(name, colour));
}

void paintIcon(QPainter& painter, const QString& name, const QRectF& area, const QColor& colour) {
    static std::map<std::pair<QString, QRgb>, QSvgRenderer> renderers;
    const auto [entry, isNew] = renderers.try_emplace({name, colour.rgb()});
    if (QFile file(":/style/icons/" + name + ".svg"); isNew && file.open(QFile::ReadOnly))
        entry->second.load(file.readAll().replace("currentColor", colour.name().toLatin1()));
    entry->second.render(&painter, area);
}

QString iconName(const State& state) {
    if (state.use)
        return state.isObject() ? "object" : "use";
    constexpr std::array names{"state", "parallel", "final", "history", "deep-history", "choice"};
    return names[static_cast<std::size_t>(state.kind)];
}

QString iconName(Section section) {
    constexpr std::array names{"enum", "variable", "event", "function", "invariant"};
    return names[static_cast<std::size_t>(section)];
}

QIcon icon(Colour colour) {
    QPixmap swatch(64, 64);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor::fromRgb(indexOf(colour)));
    painter.drawEllipse(8, 8, 48, 48);
    return swatch;
}

QIcon icon(Severity severity) {
    return severity == Severity::Error ? icon("error", &Theme::error) : icon("warning", &Theme::warning);
}

} // namespace stateyard::style
