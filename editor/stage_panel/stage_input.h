// Turns the mouse and keys on the stage into events for the machine, or while editing, into edits.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/stage_panel/stage_view.h"

class QKeyEvent;

namespace stateyard::stage_panel {

class StageInput final : public QObject {
public:
    StageInput(document::Document& document, run::Playback& playback, StageScene& scene, StageView& view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Drag {
        std::optional<std::size_t> item;
        std::optional<int> corner; // as in StageView::handles; without it the selected items move
        QPointF from;
        bool extends = false; // Shift or Ctrl was down
        Pose pose{};
        bool hasBegun = false;

        bool isRubberBand() const { return extends || !item; }
    };

    QPointF onStage(QPointF point) const { return view_.stageToView().inverted().map(point); }
    std::optional<int> handleAt(QPointF point) const;
    void play(std::optional<std::size_t> item);
    std::optional<std::size_t> itemToGrab(QPointF point) const;
    void beginDrag(QPointF point, bool extends);
    void selectAfter(const Drag& drag, QPointF point);
    document::Document::Changes dragChanges(QPointF point) const;
    void move(QPointF point);
    void release(QPointF point);
    void cancel();
    bool editKey(const QKeyEvent& event);

    document::Document& document_;
    run::Playback& playback_;
    StageScene& scene_;
    StageView& view_;
    std::optional<Drag> drag_;
    document::EditSeries nudges_ = document::EditSeries::None;
    Debouncer releaseTimer_{110, [this] { view_.editInteraction().pressed.reset(); }};
};

} // namespace stateyard::stage_panel
