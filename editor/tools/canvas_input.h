// Turns the mouse and keys on a canvas into selections, gestures and edits.
#pragma once

#include "editor/run/shown_run.h"
#include "editor/tools/gestures.h"
#include "editor/tools/in_place_editor.h"

#include <QPoint>

class QKeyEvent;
class QMouseEvent;

namespace stateyard::tools {

class CanvasInput final : public QObject {
    Q_OBJECT

public:
    CanvasInput(document::Document& document, canvas::CanvasView& view, run::ShownRun& shownRun);

    const ToolContext& context() const { return context_; }
    // Where the context menu was opened, while it is open.
    std::optional<Point> menuPoint() const { return menuPoint_; }
    void typeOnSelection();
    // Drops a drag that is under way.
    void cancel();

signals:
    // Connect directly: the menu must have closed when this returns.
    void menuRequested(QPoint screenPoint);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Press {
        canvas::Hit hit;
        QPoint at;
        bool extends; // Shift or Ctrl was down
    };

    bool viewportEvent(QEvent* event);
    bool hasInvalidText();
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void doubleClick(const QMouseEvent& event);
    void contextMenu(QPoint at, QPoint screenPoint);
    bool key(const QKeyEvent& event);
    void hover(QPoint at);
    std::unique_ptr<Gesture> gestureFor(const Press& press) const;
    canvas::Hit hitAt(QPoint at) const;
    bool isReadyToTake(const canvas::Hit& hit) const;
    bool tryTakeTransition(const Press& press);
    void nudge(Point direction, bool far);

    run::ShownRun& shownRun_;
    InPlaceEditor inPlaceEditor_;
    ToolContext context_;
    std::optional<Press> press_;
    std::unique_ptr<Gesture> gesture_;
    std::optional<QPoint> panFrom_;
    std::optional<Point> menuPoint_;
    document::EditSeries nudges_ = document::EditSeries::None;
    bool spaceDown_ = false;
};

} // namespace stateyard::tools
