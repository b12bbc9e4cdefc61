// The states as a tree, in which they can be selected, renamed, reordered and nested.
#pragma once

#include "editor/panels/outline_model.h"

#include <QTreeView>

namespace stateyard::panels {

class OutlinePanel final : public QTreeView {
public:
    explicit OutlinePanel(document::Document& document);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Drop {
        StateHandle parent;
        std::optional<StateHandle> before; // else it goes last
        QRect mark;
    };

    std::optional<Drop> dropAt(QPoint point) const;
    void followSelection();

    document::Document& document_;
    OutlineModel model_;
    std::optional<QPoint> pressedAt_;
    bool dragging_ = false;
    std::optional<Drop> drop_;
    bool syncing_ = false;
};

} // namespace stateyard::panels
