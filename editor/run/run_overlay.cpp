#include "editor/run/run_overlay.h"

#include "core/simulate/pending_triggers.h"
#include "editor/canvas/canvas_view.h"
#include "editor/run/fire_transition.h"
#include "editor/run/log_text.h"

#include <QEasingCurve>

namespace stateyard::run {
namespace {

using Layer = render::DiagramPainter::Layer;

class RunOverlay final : public QObject {
public:
    RunOverlay(canvas::CanvasView& view, const document::Document& document, Playback& playback)
        : QObject(&view), view_(view), document_(document), playback_(playback) {
        connect(&playback, &Playback::advanced, this, &RunOverlay::follow);
        connect(&playback, &Playback::versionChanged, this, [this] { hintsFor_.clear(); });
        connect(&document, &document::Document::changed, this, &RunOverlay::showCountdowns);
        connect(&playback.debugSettings(), &DebugSettings::changed, this,
                [this] { view_.mark(Layer::Breakpoint, playback_.debugSettings().breakpoints()); });
    }

private:
    void follow() {
        showAnimation();
        showCountdowns();
        showReady();
    }

    void showAnimation() {
        const TransitionAnimation& animation = playback_.animation();
        std::set<Element> active;
        for (const StateId leaf : animation.leaves()) {
            const MachineVersion& version = *playback_.version();
            for (StateHandle state = version.sources[leaf]; state != rootState; state = version.machine[state].parent)
                active.insert(state);
        }
        std::vector<QPointF> markers;
        const double eased = QEasingCurve(QEasingCurve::InOutSine).valueForProgress(animation.progress());
        for (const TransitionId id : animation.currentTransitions()) {
            const TransitionHandle transition = playback_.version()->sources[id];
            active.insert(transition);
            if (const route::Route* route = document_.diagram().route(transition)) {
                for (const Polyline& path : route->paths)
                    markers.push_back(render::roundedPath(path).pointAtPercent(eased));
            }
        }
        view_.mark(Layer::Active, std::move(active));
        if (markers != view_.overlay().markers)
            view_.editOverlay().markers = std::move(markers);
    }

    void showCountdowns() {
        std::vector<std::pair<Point, QString>> countdowns;
        const simulate::Recording* recording = playback_.recording();
        for (const simulate::RunningTimer& timer : recording != nullptr ? simulate::runningTimers(recording->instance())
                                                                        : std::vector<simulate::RunningTimer>()) {
            const auto* transition = std::get_if<TransitionId>(&timer.owner);
            if (const auto box =
                    transition != nullptr ? document_.boxOf(playback_.version()->sources[*transition]) : std::nullopt)
                countdowns.emplace_back(Point{box->right(), box->bottom()}, countdownText(timer.left));
        }
        if (countdowns != view_.overlay().countdowns)
            view_.editOverlay().countdowns = std::move(countdowns);
    }

    // Rehearsing every transition is too much work for every frame, but an input must show at once.
    void showReady() {
        const simulate::Recording* recording = playback_.recording();
        std::vector<StateId> leaves =
            recording != nullptr ? recording->instance().activeLeaves() : std::vector<StateId>();
        const bool onlyTimePassed = playback_.isPlaying() && recording != nullptr &&
                                    recording->inputLog().isRoutine(recording->now().step) && leaves == hintsFor_;
        if (onlyTimePassed && sinceHints_.isValid() && !sinceHints_.hasExpired(200))
            return;
        hintsFor_ = std::move(leaves);
        sinceHints_.start();
        const std::vector<TransitionHandle> ready = readyTransitions(playback_);
        view_.mark(Layer::Ready, {ready.begin(), ready.end()});
    }

    canvas::CanvasView& view_;
    const document::Document& document_;
    Playback& playback_;
    std::vector<StateId> hintsFor_;
    QElapsedTimer sinceHints_;
};

} // namespace

void addRunOverlay(canvas::CanvasView& view, const document::Document& document, Playback& playback) {
    new RunOverlay(view, document, playback);
}

} // namespace stateyard::run
