// The Tuning panel's table: each number has a slider, and the keys are a spreadsheet's.
#pragma once

#include "editor/tuning/slider_range.h"
#include "editor/tuning/tuning_model.h"

#include <QTableView>

namespace stateyard::tuning {

class TuningView final : public QTableView {
public:
    explicit TuningView(TuningModel& model);

    // In the viewport. Empty for a cell that is no number.
    QRect sliderOf(const QModelIndex& index) const;
    SliderRange rangeOf(const QModelIndex& index) const;
    QModelIndexList allCells() const;
    void copy(const QModelIndexList& cells);
    void paste();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Drag {
        QModelIndex cell;
        QRect slider;
        SliderRange range;
        double wanted = 0;
    };

    bool beginDrag(const QMouseEvent& event);
    void dragTo(int x);
    void writeDragged();
    void stepBy(int steps);
    // Empty unless the key is one of its own.
    std::function<void()> commandFor(const QKeyEvent& key);

    TuningModel& model_;
    std::optional<Drag> drag_;
    bool isWriting_ = false;
    // Each value replays the run, so those that come meanwhile are passed over.
    Debouncer writeSoon_{15, [this] { writeDragged(); }};
};

} // namespace stateyard::tuning
