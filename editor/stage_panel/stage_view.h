// Draws the stage as large as it fits. StageInput, not this, interprets the mouse and keys.
#pragma once

#include "editor/stage_panel/stage_scene.h"

#include <QWidget>

namespace stateyard::stage_panel {

class StageView final : public QWidget {
public:
    // What is drawn besides the scene.
    struct Interaction {
        bool isEditing = false;
        std::optional<std::size_t> hovered{};
        std::optional<std::size_t> pressed{};
        std::optional<QRectF> rubberBand{};
    };

    StageView(const document::Document& document, StageScene& scene);

    const Interaction& interaction() const { return interaction_; }
    // Repaints afterwards.
    Interaction& editInteraction();
    // From the stage's units to the widget's.
    QTransform stageToView() const;
    // Clockwise from its top left corner, in the widget's units.
    QList<QPointF> cornersOf(std::size_t item) const;
    // The corners of the one selected item, while editing.
    QList<QPointF> handles() const;

    QSize sizeHint() const override { return {420, 315}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintItem(QPainter& painter, std::size_t position) const;
    void paintPicture(QPainter& painter, std::size_t position, const Pose& pose) const;
    void paintSelection(QPainter& painter) const;

    const document::Document& document_;
    StageScene& scene_;
    Interaction interaction_;
};

} // namespace stateyard::stage_panel
