// Draws the odds against the values of a sweep.
#pragma once

#include "core/odds/sweep.h"

#include <QWidget>

namespace stateyard::check_panel {

class SweepChart final : public QWidget {
public:
    SweepChart();

    // `now` is the value that the machine has. Without results it hides.
    void showResults(const odds::Sweep& sweep, std::vector<odds::Odds> results, double now);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF plotArea() const;
    double xOf(double value) const;
    double yOf(double chance) const;
    QPointF pointOf(std::size_t result) const {
        return {xOf(sweep_.values[result]), yOf(results_[result].probability)};
    }
    std::size_t nearestTo(double x) const;
    QString textOf(std::size_t result) const;
    void paintAxes(QPainter& painter) const;
    void paintCurve(QPainter& painter) const;

    odds::Sweep sweep_;
    std::vector<odds::Odds> results_;
    double now_ = 0;
    double top_ = 1; // of the scale of chances
    std::optional<std::size_t> pointedAt_;
};

} // namespace stateyard::check_panel
