#include "editor/run_panels/timeline_view.h"

#include "editor/base/qt_conversions.h"
#include "editor/run/log_text.h"
#include "editor/style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace stateyard::run_panels {
namespace {

using simulate::Series;
using simulate::Timeline;
using style::Theme;

constexpr int axisHeight = 20;
constexpr int stateRowHeight = 23;
constexpr int plotRowHeight = 38;
constexpr int rightMargin = 12;
constexpr double shortestSpan = 3;
constexpr double largestScale = 4000;

QString numberText(double number) {
    return QString::number(number, 'g', 6);
}

std::size_t columnOf(const Timeline& timeline, Series series) {
    return std::ranges::find(timeline.series(), series) - timeline.series().begin();
}

QColor colourOf(const run::MachineVersion& version, StateId state) {
    const State& drawn = version.whole[version.sources[state]];
    const std::vector<StateHandle>& siblings = version.whole[drawn.parent].children;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(siblings, version.sources[state]) - siblings.begin());
    // Three apart in the list, so that neighbours differ most.
    return QColor::fromRgb(indexOf(drawn.colour.value_or(
        style::stateColours[(4 + 3 * position + indexOf(drawn.parent)) % style::stateColours.size()].colour)));
}

} // namespace

TimelineView::TimelineView(run::Playback& playback) : playback_(playback) {
    setAccessibleName("Timeline");
    setObjectName("timeline");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(axisHeight + stateRowHeight);
    verticalScrollBar()->setSingleStep(stateRowHeight / 2);
    connect(&playback, &run::Playback::advanced, this, &TimelineView::follow);
    connect(&playback, &run::Playback::started, this, [this] { zoomed_.reset(); });
    connect(&playback.debugSettings(), &run::DebugSettings::changed, this, &TimelineView::follow);
}

double TimelineView::playhead() const {
    const simulate::Recording& recording = *playback_.recording();
    return recording.timeline().placeOf(recording.now(), recording.time());
}

void TimelineView::follow() {
    viewport()->update();
    if (playback_.recording() == nullptr)
        return;
    const double width = std::max(viewport()->width() - namesWidth - rightMargin, 1);
    const double length = playback_.recording()->timeline().length() + Timeline::spread;
    const double fitting = width / std::max(length, shortestSpan);
    if (zoomed_ <= fitting)
        zoomed_.reset();
    scale_ = zoomed_.value_or(fitting);
    const double span = width / scale_;
    left_ = std::clamp(std::clamp(left_, playhead() - span * 0.95, playhead()), 0.0, std::max(length - span, 0.0));
    verticalScrollBar()->setRange(0, std::max(contentHeight() - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
}

int TimelineView::contentHeight() const {
    const std::vector<Row> all = playback_.recording() != nullptr ? rows() : std::vector<Row>();
    return all.empty() ? 0 : all.back().area.bottom() + verticalScrollBar()->value() + 3;
}

std::vector<TimelineView::Row> TimelineView::rows() const {
    std::vector<Row> all;
    int top = axisHeight - verticalScrollBar()->value();
    const auto add = [&](auto subject, int height) {
        all.push_back({subject, QRect(namesWidth, top + 1, viewport()->width() - namesWidth, height - 2)});
        top += height;
    };
    std::vector<StateId> parents = playback_.recording()->timeline().parentsEntered();
    if (const auto use = playback_.shownUse())
        std::ranges::stable_partition(parents,
                                      [&](StateId state) { return playback_.version()->isWithin(state, use); });
    for (const StateId parent : parents)
        add(parent, stateRowHeight);
    for (const Series series : playback_.debugSettings().plotted(*playback_.recording()))
        add(series, plotRowHeight);
    return all;
}

TimelineView::Columns TimelineView::columns() const {
    const Timeline& timeline = playback_.recording()->timeline();
    const double end = std::min<double>(xOf(timeline.length() + Timeline::spread), viewport()->width());
    Columns all;
    for (int x = namesWidth; x < end; ++x)
        all.push_back(timeline.sampleAt(placeAt(x + 0.5)));
    return all;
}

void TimelineView::paintStates(QPainter& painter, StateId parent, const QRect& area, const Columns& columns) const {
    const Theme& theme = Theme::current();
    const Timeline& timeline = playback_.recording()->timeline();
    const auto sampleAt = [&](int column) -> const Timeline::Sample& { return timeline.samples()[columns[column]]; };
    for (int first = 0, next = 0; first < std::ssize(columns); first = next) {
        const auto child = timeline.activeChild(sampleAt(first), parent);
        while (next < std::ssize(columns) && timeline.activeChild(sampleAt(next), parent) == child)
            ++next;
        if (!child)
            continue;
        const QRect span(area.left() + first, area.top(), std::max(next - first - 1, 1), area.height());
        const QColor fill =
            style::blend(theme.panel, colourOf(*playback_.version(), *child), span.width() < 8 ? 0.6F : 0.3F);
        if (span.width() < 8) {
            painter.fillRect(span, fill);
            continue;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(fill);
        painter.drawRoundedRect(span, 4, 4);
        painter.setPen(theme.text);
        const QString name = toQt(playback_.version()->program->name(*child));
        if (span.width() > 26)
            painter.drawText(span.adjusted(5, 0, 0, 0), Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(name, Qt::ElideRight, span.width() - 7));
    }
}

void TimelineView::paintPlot(QPainter& painter, Series series, const QRect& area, const Columns& columns) const {
    const Theme& theme = Theme::current();
    const Timeline& timeline = playback_.recording()->timeline();
    const std::size_t number = columnOf(timeline, series);
    // Each column shows the extremes of all its samples, so that a spike is not lost between two pixels.
    std::vector<std::pair<double, double>> extremes;
    double low = std::numeric_limits<double>::max();
    double high = -low;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        auto [least, most] = std::pair(std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest());
        const std::size_t first = column > 0 ? columns[column - 1] : timeline.sampleAt(left_);
        const std::size_t last =
            column + 1 < columns.size() ? columns[column] : timeline.sampleAt(placeAt(area.right()));
        for (std::size_t sample = first; sample <= std::max(last, columns[column]); ++sample) {
            least = std::min(least, timeline.samples()[sample].numbers[number]);
            most = std::max(most, timeline.samples()[sample].numbers[number]);
        }
        extremes.emplace_back(least, most);
        low = std::min(low, least);
        high = std::max(high, most);
    }
    const auto yOf = [&](double value) {
        return area.bottom() - 2 -
               (area.height() - 6) * (high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5);
    };
    const QColor under = style::blend(theme.panel, theme.accent, 0.12F);
    for (int column = 0; column < std::ssize(extremes); ++column) {
        const double top = yOf(extremes[column].second);
        const double bottom = yOf(extremes[column].first);
        painter.fillRect(QRectF(area.left() + column, bottom, 1, area.bottom() + 1 - bottom), under);
        painter.fillRect(QRectF(area.left() + column, top - 0.75, 1, bottom - top + 1.5), theme.accent);
    }
    painter.setPen(theme.quietText);
    // What sums of floats leave over is no figure to show.
    const auto tidy = [&](double end) { return numberText(std::abs(end) < (high - low) * 1e-9 ? 0 : end); };
    if (high > low)
        painter.drawText(area.adjusted(5, 0, 0, 0), Qt::AlignVCenter, tidy(low) + " to " + tidy(high));
}

void TimelineView::paintName(QPainter& painter, const Row& row) const {
    const simulate::Recording& recording = *playback_.recording();
    const auto elided = [&](const QString& text) {
        return painter.fontMetrics().elidedText(text, Qt::ElideRight, namesWidth - 16);
    };
    QString text;
    if (const auto* series = std::get_if<Series>(&row.subject)) {
        const auto* variable = std::get_if<VariableId>(series);
        const double value = variable != nullptr
                                 ? recording.instance().get(*variable).asFloat()
                                 : std::get<double>(playback_.simulation().nextResult(std::get<FunctionId>(*series)));
        text = elided(toQt(run::nameOf(recording.program(), *series))) + "\n" + elided(numberText(value));
    } else {
        text = elided(toQt(recording.program().name(std::get<StateId>(row.subject))));
    }
    painter.setPen(Theme::current().quietText);
    painter.drawText(QRect(12, row.area.top(), namesWidth - 14, row.area.height()), Qt::AlignVCenter, text);
}

void TimelineView::paintAxis(QPainter& painter, const Columns& columns) const {
    const Theme& theme = Theme::current();
    const Timeline& timeline = playback_.recording()->timeline();
    painter.fillRect(0, 0, viewport()->width(), axisHeight, theme.panel);
    // 1, 2 or 5 times a power of ten, and far enough apart for the labels.
    const double least = 70 / scale_;
    double stride = std::pow(10, std::floor(std::log10(least)));
    stride *= stride * 2 >= least ? 2 : (stride * 5 >= least ? 5 : 10);
    double lastTick = -1;
    for (int column = 0; column < std::ssize(columns); ++column) {
        const int x = namesWidth + column;
        const Timeline::Sample& sample = timeline.samples()[columns[column]];
        const bool isNew = column > 0 && columns[column] != columns[column - 1];
        if (isNew && sample.isInput)
            painter.fillRect(QRectF(x - 1, axisHeight - 5, 2, 5), theme.accent);
        const double time = std::chrono::duration<double>(
                                playback_.recording()->inputLog().timeAfter(timeline.momentAt(placeAt(x)).step))
                                .count();
        const double tick = std::floor(time / stride + 1e-9);
        const bool isLabelled = tick > lastTick && (column > 0 || left_ == 0) && time - tick * stride < stride / 4;
        lastTick = tick;
        if (!isLabelled)
            continue;
        painter.fillRect(x, 3, 1, axisHeight - 8, theme.rule);
        painter.setPen(theme.quietText);
        painter.drawText(x + 4, 13, QString::number(tick * stride, 'g', 9) + " s");
    }
}

void TimelineView::paintPlayhead(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const simulate::Recording& recording = *playback_.recording();
    const double x = xOf(playhead()) + 1;
    if (recording.now() != recording.end())
        painter.fillRect(QRectF(x, axisHeight, viewport()->width(), viewport()->height()),
                         style::withOpacity(theme.panel, 0.55F));
    painter.setPen(QPen(theme.active, 2));
    painter.drawLine(QPointF(x, axisHeight - 4), QPointF(x, viewport()->height()));
    painter.setBrush(theme.active);
    painter.drawEllipse(QPointF(x, axisHeight - 4), 3.5, 3.5);
}

void TimelineView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), Theme::current().panel);
    painter.setFont(style::textFont(12));
    if (playback_.recording() == nullptr) {
        painter.setPen(Theme::current().quietText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, "Press Run to see when each state was active.");
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const Columns all = columns();
    for (const Row& row : rows()) {
        if (!row.area.intersects(viewport()->rect()))
            continue;
        paintName(painter, row);
        if (const auto* parent = std::get_if<StateId>(&row.subject))
            paintStates(painter, *parent, row.area, all);
        else
            paintPlot(painter, std::get<Series>(row.subject), row.area, all);
    }
    painter.setFont(style::textFont(11));
    paintAxis(painter, all);
    paintPlayhead(painter);
}

void TimelineView::resizeEvent(QResizeEvent*) {
    follow();
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    if (playback_.recording() != nullptr && event->buttons().testFlag(Qt::LeftButton))
        playback_.goTo(playback_.recording()->timeline().momentAt(placeAt(event->position().x())));
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    if (playback_.recording() == nullptr || !event->modifiers().testFlag(Qt::ControlModifier)) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    const double x = xOf(playhead());
    zoomed_ = std::min(scale_ * std::pow(1.4, event->angleDelta().y() / 120.0), largestScale);
    left_ = playhead() - (x - namesWidth) / *zoomed_;
    follow();
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const auto stride =
        event->modifiers().testFlag(Qt::ShiftModifier) ? run::StepSize::Microstep : run::StepSize::Event;
    if (event->key() == Qt::Key_Left)
        playback_.stepBack(stride);
    else if (event->key() == Qt::Key_Right)
        playback_.step(stride);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip || playback_.recording() == nullptr)
        return QAbstractScrollArea::viewportEvent(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    const simulate::Recording& recording = *playback_.recording();
    const Timeline::Sample& sample = recording.timeline().samples()[recording.timeline().sampleAt(placeAt(help.x()))];
    QString text;
    for (const Row& row : rows()) {
        if (!row.area.contains(help.pos()))
            continue;
        if (const auto* series = std::get_if<Series>(&row.subject))
            text = toQt(run::nameOf(recording.program(), *series)) + " was " +
                   numberText(sample.numbers[columnOf(recording.timeline(), *series)]);
        else if (const auto child = recording.timeline().activeChild(sample, std::get<StateId>(row.subject)))
            text = "In " + toQt(recording.program().path(*child));
    }
    QToolTip::showText(help.globalPos(), asToolTip(text.isEmpty() ? text : text + " at " + run::clockText(sample.time)),
                       this);
    return true;
}

} // namespace stateyard::run_panels
