// Draws a run along its timeline: a row of states for each parent, and a row for each plot. Dragging scrubs.
#pragma once

#include "editor/run/playback.h"

#include <QAbstractScrollArea>

namespace stateyard::run_panels {

class TimelineView final : public QAbstractScrollArea {
public:
    explicit TimelineView(run::Playback& playback);

    // Between the timeline's axis and the viewport.
    double xOf(double place) const { return namesWidth + (place - left_) * scale_; }
    double placeAt(double x) const { return left_ + (x - namesWidth) / scale_; }
    int contentHeight() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    static constexpr int namesWidth = 92;

    struct Row {
        std::variant<StateId, simulate::Series> subject;
        QRect area;
    };

    // For each column of pixels, up to the end of the run.
    using Columns = std::vector<std::size_t>;

    void follow();
    double playhead() const;
    std::vector<Row> rows() const;
    Columns columns() const;
    void paintStates(QPainter& painter, StateId parent, const QRect& area, const Columns& columns) const;
    void paintPlot(QPainter& painter, simulate::Series series, const QRect& area, const Columns& columns) const;
    void paintName(QPainter& painter, const Row& row) const;
    void paintAxis(QPainter& painter, const Columns& columns) const;
    void paintPlayhead(QPainter& painter) const;

    run::Playback& playback_;
    double left_ = 0;
    double scale_ = 1;             // pixels to a second
    std::optional<double> zoomed_; // the scale that the user chose, in place of one that fits the whole run
};

} // namespace stateyard::run_panels
