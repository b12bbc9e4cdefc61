#include "editor/check_panel/sweep_chart.h"

#include "core/odds/odds_text.h"
#include "editor/base/qt_conversions.h"
#include "editor/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace stateyard::check_panel {
namespace {

constexpr int gridLines = 4;
constexpr int lineOfText = 16;

} // namespace

SweepChart::SweepChart() {
    setFixedHeight(190);
    setMouseTracking(true);
    setAccessibleName("Chart of the odds");
    hide();
}

void SweepChart::showResults(const odds::Sweep& sweep, std::vector<odds::Odds> results, double now) {
    sweep_ = sweep;
    results_ = std::move(results);
    now_ = now;
    pointedAt_.reset();
    double highest = 0;
    QStringList lines;
    for (std::size_t result = 0; result < results_.size(); ++result) {
        highest = std::max(highest, results_[result].isKnown() ? results_[result].high : 0);
        lines.push_back(textOf(result));
    }
    top_ = 1;
    for (const double lower : {0.4, 0.2, 0.1, 0.04, 0.02, 0.01, 0.004})
        top_ = highest > 0 && highest <= lower ? lower : top_;
    setAccessibleDescription(lines.join('\n'));
    setVisible(!results_.empty());
    update();
}

QRectF SweepChart::plotArea() const {
    return QRectF(rect()).adjusted(44, lineOfText + 12, -12, -2 * lineOfText - 4);
}

double SweepChart::xOf(double value) const {
    const double span = sweep_.values.back() - sweep_.values.front();
    return plotArea().left() + plotArea().width() * (span > 0 ? (value - sweep_.values.front()) / span : 0.5);
}

double SweepChart::yOf(double chance) const {
    return plotArea().bottom() - plotArea().height() * chance / top_;
}

std::size_t SweepChart::nearestTo(double x) const {
    return std::ranges::min_element(sweep_.values, {}, [&](double value) { return std::abs(xOf(value) - x); }) -
           sweep_.values.begin();
}

QString SweepChart::textOf(std::size_t result) const {
    const odds::Odds& odds = results_[result];
    const QString sampled = odds.isLowerBound() ? "at least " : "about ";
    return toQt(sweep_.variable) + " = " + QString::number(sweep_.values[result]) + ": " +
           (odds.isKnown() ? (odds.isExact ? "" : sampled) + toQt(odds::percentOf(odds.probability)) : "undecided");
}

void SweepChart::paintAxes(QPainter& painter) const {
    const style::Theme& theme = style::Theme::current();
    const QRectF area = plotArea();
    for (int line = 0; line <= gridLines; ++line) {
        const double chance = top_ * line / gridLines;
        painter.setPen(line == 0 ? theme.outline : theme.rule);
        painter.drawLine(QLineF(area.left(), yOf(chance), area.right(), yOf(chance)));
        painter.setPen(theme.quietText);
        painter.drawText(QRectF(0, yOf(chance) - lineOfText / 2.0, area.left() - 7, lineOfText),
                         Qt::AlignRight | Qt::AlignVCenter, toQt(odds::percentOf(chance)));
    }
    double firstFree = 0;
    for (const double value : sweep_.values) {
        const QString text = QString::number(value);
        const double half = painter.fontMetrics().horizontalAdvance(text) / 2.0;
        const double left = std::min(xOf(value) - half, width() - 2 * half);
        if (left < firstFree)
            continue;
        painter.drawText(QPointF(left, area.bottom() + lineOfText), text);
        firstFree = left + 2 * half + 14;
    }
    painter.drawText(QRectF(area.left(), height() - lineOfText, area.width(), lineOfText), Qt::AlignCenter,
                     toQt(sweep_.variable));
    if (sweep_.values.front() <= now_ && now_ <= sweep_.values.back()) {
        painter.setPen(QPen(theme.quietText, 1, Qt::DashLine));
        painter.drawLine(QLineF(xOf(now_), area.top(), xOf(now_), area.bottom()));
    }
}

void SweepChart::paintCurve(QPainter& painter) const {
    const style::Theme& theme = style::Theme::current();
    QPolygonF curve;
    QPolygonF interval;
    for (std::size_t result = 0; result < results_.size(); ++result) {
        if (!results_[result].isKnown())
            continue;
        curve.append(pointOf(result));
        interval.append({curve.back().x(), yOf(results_[result].high)});
        interval.prepend({curve.back().x(), yOf(results_[result].low)});
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(style::withOpacity(theme.accent, 0.2F));
    painter.drawPolygon(interval);
    painter.setPen(QPen(theme.accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(curve);
    painter.setBrush(theme.accent);
    constexpr int mostDots = 30;
    for (const QPointF point : curve.size() <= mostDots ? curve : QPolygonF())
        painter.drawEllipse(point, 2, 2);
}

void SweepChart::paintEvent(QPaintEvent*) {
    const style::Theme& theme = style::Theme::current();
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    painter.setFont(style::textFont(11));
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintCurve(painter);
    const auto isAsTheFirst = [this](const odds::Odds& one) {
        return one.isExact && std::abs(one.probability - results_.front().probability) < 1e-9;
    };
    const bool isFlat = !pointedAt_ && results_.size() > 1 && std::ranges::all_of(results_, isAsTheFirst);
    const std::size_t shown = pointedAt_.value_or(nearestTo(xOf(now_)));
    painter.setBrush(theme.field);
    if (results_[shown].isKnown())
        painter.drawEllipse(pointOf(shown), 4.5, 4.5);
    painter.setPen(theme.text);
    painter.setFont(style::textFont(12, QFont::DemiBold));
    painter.drawText(QRectF(0, 0, width(), lineOfText), Qt::AlignCenter,
                     painter.fontMetrics().elidedText(isFlat ? "This number does not change the odds" : textOf(shown),
                                                      Qt::ElideLeft, width()));
}

void SweepChart::mouseMoveEvent(QMouseEvent* event) {
    pointedAt_ = nearestTo(event->position().x());
    update();
}

void SweepChart::leaveEvent(QEvent*) {
    pointedAt_.reset();
    update();
}

} // namespace stateyard::check_panel
