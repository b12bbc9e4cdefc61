// The real window on Qt's offscreen platform. A frame is one input event, and all the painting that follows from it.
#include "core/format/machine_file.h"
#include "core/layout/layout.h"
#include "editor/base/qt_conversions.h"
#include "editor/render/picture_exporter.h"
#include "editor/run/fire_transition.h"
#include "editor/window/main_window.h"
#include "editor/workspace/document_tab.h"
#include "tests/bench/editor/surroundings.h"
#include "tests/support/generated.h"
#include "tests/support/machine_text.h"

#include <QApplication>
#include <QTest>

#include <benchmark/benchmark.h>

namespace stateyard::test {
namespace {

class Session {
public:
    explicit Session(std::int64_t states) : path_(scratchFolder().filePath("generated.machine.json")) {
        storage::writeFileAtomically(path_, format::writeMachine(generatedMachine(static_cast<int>(states))));
        window_.show();
        window_.activateWindow();
        paint();
    }

    static void paint() {
        QApplication::processEvents();
        QApplication::processEvents();
    }

    void open() {
        window_.openFile(path_);
        paint();
    }

    void open(const Machine& machine) {
        storage::writeFileAtomically(path_, format::writeMachine(machine));
        open();
    }

    // At actual size, with the last group of ten states in the middle of the view. Gives the first of them.
    StateHandle zoomIn() {
        const Machine& machine = document().machine();
        const StateHandle leaf =
            *document().names().find(std::string("S").append(std::to_string(machine.states.extent() - 11)), rootState);
        view().zoomBy(1 / view().zoom());
        view().scrollBy(view().viewport()->rect().center() - view().toViewport(*document().boxOf(leaf)).center());
        paint();
        return leaf;
    }

    workspace::DocumentTab& tab() const { return *window_.tab(); }
    document::Document& document() const { return tab().document; }
    canvas::CanvasView& view() const { return tab().view; }
    QWindow* input() const { return window_.windowHandle(); }
    QPoint inWindow(Point point) const { return view().viewport()->mapTo(&window_, view().mapFromScene(toQt(point))); }

    // To and fro, a grid step at a time.
    void dragFrames(benchmark::State& state, QPoint from, Qt::MouseButton button) const {
        dragFrames(state, from, button, [&] { return button != Qt::LeftButton || document().isPreviewing(); });
    }

    void dragFrames(benchmark::State& state, QPoint from, Qt::MouseButton button,
                    const std::function<bool()>& tookHold) const {
        QTest::mousePress(input(), button, {}, from);
        int frame = 0;
        for ([[maybe_unused]] auto pass : state) {
            const int step = std::abs(++frame % 8 - 4) + 1;
            QTest::mouseMove(input(), from + QPoint(20 * step, 10 * step));
            paint();
        }
        if (!tookHold())
            state.SkipWithError("nothing was dragged");
        QTest::mouseRelease(input(), button, {}, from);
    }

    void typeFrames(benchmark::State& state) const {
        int frame = 0;
        for ([[maybe_unused]] auto pass : state) {
            if (frame++ % 16 < 8)
                QTest::keyClick(input(), 'x');
            else
                QTest::keyClick(input(), Qt::Key_Backspace);
            paint();
        }
    }

private:
    QString path_;
    window::MainWindow window_;
};

void openMachine(benchmark::State& state) {
    Session session(state.range());
    for ([[maybe_unused]] auto pass : state) {
        session.open();
        state.PauseTiming();
        QTest::keyClick(session.input(), Qt::Key_W, Qt::ControlModifier);
        Session::paint();
        state.ResumeTiming();
    }
}

void dragState(benchmark::State& state) {
    Session session(state.range());
    session.open();
    session.dragFrames(state, session.inWindow(session.document().boxOf(session.zoomIn())->centre()), Qt::LeftButton);
}

void dragParent(benchmark::State& state) {
    Session session(state.range());
    session.open();
    const Box parent = *session.document().boxOf(session.document().machine()[session.zoomIn()].parent);
    session.view().scrollBy(QPoint(60, 60) - session.view().toViewport(parent).topLeft());
    Session::paint();
    session.dragFrames(state, session.inWindow(parent.corner() + Point{20, 18}), Qt::LeftButton);
}

// Unlike a frame of a drag, this routes every arrow that the move affects.
void nudgeState(benchmark::State& state) {
    Session session(state.range());
    session.open();
    QTest::mouseClick(session.input(), Qt::LeftButton, {},
                      session.inWindow(session.document().boxOf(session.zoomIn())->centre()));
    int frame = 0;
    for ([[maybe_unused]] auto pass : state) {
        QTest::keyClick(session.input(), frame++ % 8 < 4 ? Qt::Key_Right : Qt::Key_Left);
        Session::paint();
    }
    if (!session.document().isModified())
        state.SkipWithError("nothing was moved");
}

void typeLabel(benchmark::State& state) {
    Session session(state.range());
    session.open();
    session.document().reveal({session.document().machine()[session.zoomIn()].transitions.front()});
    QTest::keyClick(session.input(), Qt::Key_Return);
    session.typeFrames(state);
}

void typeCode(benchmark::State& state) {
    Session session(state.range());
    session.open();
    session.document().reveal({session.zoomIn(), CodePart::Entry});
    session.typeFrames(state);
    if (!session.document().isModified())
        state.SkipWithError("nothing was typed");
}

void panNear(benchmark::State& state) {
    Session session(state.range());
    session.open();
    session.dragFrames(state, session.inWindow(session.document().boxOf(session.zoomIn())->centre()), Qt::MiddleButton);
}

void panWhole(benchmark::State& state) {
    Session session(state.range());
    session.open();
    session.dragFrames(state, session.inWindow(session.view().visibleArea().centre()), Qt::MiddleButton);
}

// The furthest out that text is drawn, where a frame has most to do.
void panBusiest(benchmark::State& state) {
    Session session(state.range());
    session.open();
    session.zoomIn();
    session.view().zoomBy(0.31);
    session.dragFrames(state, session.inWindow(session.view().visibleArea().centre()), Qt::MiddleButton);
}

void layOutAll(benchmark::State& state) {
    Session session(state.range());
    session.open();
    for ([[maybe_unused]] auto pass : state) {
        QTest::keyClick(session.input(), Qt::Key_L, Qt::ControlModifier);
        while (session.tab().layout.isRunning())
            QTest::qWait(2);
        Session::paint();
    }
}

// A million updates, each of which takes a transition, draws a random number and changes two plotted variables.
void playAMillionSteps(Session& session) {
    session.open(
        machineOf(R"~("variables": [{"name": "n", "type": "int"}, {"name": "roll", "type": "float"}], "states": [
        {"name": "On", "update": "n++; roll = random()", "transitions": [{"after": "20ms", "to": "Off"}]},
        {"name": "Off", "update": "n++", "transitions": [{"after": "20ms", "to": "On"}]}], "transitions": [{"after": "20000s"}])~"));
    QTest::keyClick(session.input(), Qt::Key_F10);
    run::Playback& playback = session.tab().playback;
    run::takeTransition(playback, session.document().machine()[rootState].transitions.front());
}

// Gives the longest time, in milliseconds, for which the window did not answer.
double waitForPlayback(Session& session) {
    double longest = 0;
    while (session.tab().playback.isBusy()) {
        QElapsedTimer stall;
        stall.start();
        QApplication::processEvents();
        longest = std::max(longest, static_cast<double>(stall.nsecsElapsed()) / 1e6);
    }
    return longest;
}

void recordLongRun(benchmark::State& state) {
    Session session(50);
    for ([[maybe_unused]] auto pass : state) {
        playAMillionSteps(session);
        state.counters["longest-stall-ms"] = waitForPlayback(session);
    }
    state.counters["steps"] = static_cast<double>(session.tab().playback.recording()->end().step);
}

void scrubLongRun(benchmark::State& state) {
    Session session(50);
    playAMillionSteps(session);
    waitForPlayback(session);
    const QWidget& timeline = *session.tab().timeline.view().viewport();
    const simulate::Recording& recording = *session.tab().playback.recording();
    session.dragFrames(state, timeline.mapTo(timeline.window(), timeline.rect().center()), Qt::LeftButton,
                       [&] { return recording.now() != recording.end(); });
    state.counters["at-step"] = static_cast<double>(recording.now().step);
}

void growShape(benchmark::State& state) {
    Session session(50);
    const Machine machine = machineOfShape(static_cast<Shape>(state.range(0)), static_cast<int>(state.range(1)));
    state.SetLabel(shapeNames[state.range(0)]);
    const auto measure = [&state](const char* name, const std::function<void()>& work) {
        QElapsedTimer timer;
        timer.start();
        work();
        state.counters[name] = static_cast<double>(timer.elapsed());
    };
    for ([[maybe_unused]] auto pass : state) {
        measure("open-ms", [&] { session.open(machine); });
        measure("layout-ms", [&] {
            session.tab().layout.start({rootState});
            while (session.tab().layout.isRunning())
                QTest::qWait(1);
        });
        measure("svg-ms", [&] {
            benchmark::DoNotOptimize(render::PictureExporter(session.document(), {}).exportAs(exchange::Format::Svg));
        });
    }
}

void smallAndLarge(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(50)->Arg(5000)->Iterations(240)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(openMachine)
    ->Name("editor/open")
    ->Arg(50)
    ->Arg(500)
    ->Arg(5000)
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(growShape)
    ->Name("editor/growth")
    ->ArgsProduct({benchmark::CreateDenseRange(0, shapeNames.size() - 1, 1), {500, 5000}})
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(dragState)->Name("editor/drag-state")->Apply(smallAndLarge);
BENCHMARK(dragParent)->Name("editor/drag-parent")->Apply(smallAndLarge);
BENCHMARK(nudgeState)->Name("editor/nudge-state")->Apply(smallAndLarge);
BENCHMARK(typeLabel)->Name("editor/type-label")->Apply(smallAndLarge);
BENCHMARK(typeCode)->Name("editor/type-code")->Apply(smallAndLarge);
BENCHMARK(panNear)->Name("editor/pan-near")->Apply(smallAndLarge);
BENCHMARK(panBusiest)->Name("editor/pan-busiest")->Apply(smallAndLarge);
BENCHMARK(panWhole)->Name("editor/pan-whole")->Apply(smallAndLarge);
BENCHMARK(recordLongRun)->Name("simulator/record")->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(scrubLongRun)->Name("simulator/scrub")->Iterations(240)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(layOutAll)->Name("editor/lay-out")->Arg(1000)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace stateyard::test
