// A test fixture that uses the real window as a person does: every input is a mouse or key event sent to the window.
#pragma once

#include "editor/window/main_window.h"
#include "editor/workspace/document_tab.h"

#include <QMessageBox>
#include <QTemporaryDir>

#include <gmock/gmock.h>

namespace stateyard::test {

class EditorFixture : public testing::Test {
protected:
    explicit EditorFixture(const world::WorldPlugins& plugins = {});
    void TearDown() override;

    // Writes the machine to `file()` and opens it, at actual size.
    void open(std::string_view members);
    void openFile(const QString& path);
    QString file(const QString& name = "test.machine.json") const { return folder_.filePath(name); }
    static std::string contentOf(const QString& path);

    document::Document& document() const { return window.tab()->document; }
    const Machine& machine() const { return document().machine(); }
    canvas::CanvasView& view() const { return window.tab()->view; }
    run::Playback& playback() const { return window.tab()->playback; }
    std::string machineAsText() const;

    StateHandle state(std::string_view reference) const;
    TransitionHandle transition(std::string_view source, std::size_t position = 0) const;
    // "A -go-> B" for each transition, in document order.
    std::vector<std::string> arrows() const;
    std::vector<std::string> statePaths() const;
    std::vector<std::string> highlightedStates() const;
    render::Highlights marksOf(const Element& element) const { return view().diagramPainter().marksOf(element); }
    // What the status bar says.
    std::string statusMessage() const;

    // Items by name, and points in the stage's own units.
    std::size_t stageItem(std::string_view name) const;
    stage_panel::Pose poseOf(std::string_view name) const;
    void waitForStageAnimation() const;
    void clickStage(QPointF point, Qt::KeyboardModifiers modifiers = {});
    void clickItem(std::string_view name) { clickStage(poseOf(name).box.center()); }
    void dragOnStage(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {});
    QColor colourOnStage(QPointF point);

    // Points of the canvas.
    Box box(std::string_view reference) const { return *document().boxOf(state(reference)); }
    Point title(std::string_view reference) const { return box(reference).corner() + Point{40, 18}; }
    Point rightEdge(std::string_view reference) const { return {box(reference).right(), box(reference).y + 18}; }
    Point label(TransitionHandle handle) const { return document().boxOf(handle)->centre(); }
    const route::Route& route(TransitionHandle handle) const { return *document().diagram().route(handle); }
    Point inView(int x, int y) const { return view().toCanvas({x, y}); }

    void click(Point point, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(Point point);
    void pressAndMove(Point from, Point to);
    void release(Point point);
    void drag(Point from, Point to);
    // Between two rows of the outline. `height` says where in the second, from 0 at its top to 1.
    void dragRow(const QString& from, const QString& to, double height);

    static void type(const QString& text);
    // "Ctrl+Z"
    static void press(const char* keys);

    // Through the command palette.
    static void command(const QString& name);
    // Starts the layout and waits for it.
    void layOut(const char* keys = "Ctrl+L");

    // Widgets are found by the name that a screen reader would say. Only those shown count.
    QWidget& widget(const QString& name, int position = 0) const;
    void click(const QString& name, int position = 0);
    // Clicks its tab.
    void showPanel(const QString& title) const;
    void clickToolbar(const QString& text);
    // Replaces a field's text and leaves the field.
    void fill(const QString& name, const QString& text, int position = 0);
    void choose(const QString& name, const QString& option, int position = 0);
    std::string textOf(const QString& name) const;
    std::vector<std::string> rowsOf(const QString& list) const;
    void clickRow(const QString& list, const QString& text);
    // Whether a label shown holds the text.
    bool shows(const QString& text) const;

    // Each answers the next dialog to open, in the order asked. A dialog that never opens fails the test.
    void willChooseFile(const QString& path);
    void willTakeSuggestedFile();
    // Chooses a file that exists, and agrees when the file dialog asks whether to replace it.
    void willSaveOver(const QString& path);
    void willAnswer(QMessageBox::StandardButton button, const QString& expectedText = {});
    void willDismissDialogs() { dismissesDialogs_ = true; }
    void willUseDialog(const std::function<void()>& use) {
        answers_.emplace_back([use](QWidget&) { use(); });
    }

    // The gesture changes the machine, one undo gives back every byte, and one redo gives the change again.
    void asOneUndoStep(const std::function<void()>& gesture);
    static void activate(QWidget& window);
    static bool eventually(const std::function<bool()>& condition);

private:
    // Made before the window, which reads its settings from here.
    struct TemporaryHome : QTemporaryDir {
        TemporaryHome();
    };
    TemporaryHome folder_;

protected:
    window::MainWindow window;

private:
    QPoint inWindow(Point point) const;
    QPoint stageInWindow(QPointF point) const;
    void pressAndMove(QPoint start, QPoint end, Qt::KeyboardModifiers modifiers = {});
    static void clickAt(QWidget& target, QPoint point);
    void answerNextDialog();

    std::deque<std::function<void(QWidget&)>> answers_;
    QTimer dialogWatch_;
    bool dismissesDialogs_ = false;
};

} // namespace stateyard::test
