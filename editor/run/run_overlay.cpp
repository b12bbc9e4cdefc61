#include "editor/run/run_overlay.h"

#include "core/simulate/pending_triggers.h"
#include "editor/base/qt_conversions.h"
#include "editor/base/rounded_path.h"
#include "editor/canvas/canvas_view.h"
#include "editor/canvas/pill_placement.h"
#include "editor/run/fire_transition.h"
#include "editor/run/log_text.h"
#include "editor/run/shown_run.h"

#include <QEasingCurve>

namespace stateyard::run {
namespace {

using Layer = render::DiagramPainter::Layer;

class RunOverlay final : public QObject {
public:
    RunOverlay(canvas::CanvasView& view, const document::Document& document, ShownRun& shown)
        : QObject(&view), view_(view), document_(document), shown_(shown) {
        connect(&shown, &ShownRun::advanced, this, &RunOverlay::follow);
        connect(&shown, &ShownRun::versionChanged, this, [this] { hintsFor_.clear(); });
        connect(&document, &document::Document::changed, this, &RunOverlay::showCountdowns);
        connect(&view, &canvas::CanvasView::viewMoved, this, &RunOverlay::showCountdowns);
        connect(&document, &document::Document::changed, this, &RunOverlay::showInnerStates);
        connect(&shown, &ShownRun::breakpointsChanged, this,
                [this] { view_.mark(Layer::Breakpoint, shown_.breakpoints()); });
        view_.mark(Layer::Breakpoint, shown_.breakpoints());
    }

private:
    Playback& playback() const { return shown_.playback(); }

    void follow() {
        showActive();
        showMarkers();
        showCountdowns();
        showReady();
    }

    void showActive() {
        std::set<Element> active;
        render::DiagramPainter::InnerElements inside;
        innerStates_.clear();
        const auto add = [&](const Element& element) {
            if (const auto own = shown_.onCanvas(element))
                active.insert(*own);
            else if (const auto inner = shown_.insideUse(element))
                inside.insert(*inner);
        };
        for (const StateId leaf : playback().animation().leaves()) {
            const MachineVersion& version = *playback().version();
            bool isNamed = false;
            for (StateHandle state = version.sources[leaf]; state != rootState; state = version.whole[state].parent) {
                add(state);
                if (const auto inner = shown_.insideUse(state); inner && !std::exchange(isNamed, true))
                    innerStates_[inner->first].push_back(toQt(version.whole[state].name));
            }
        }
        for (const TransitionId id : playback().animation().currentTransitions())
            add(playback().version()->sources[id]);
        std::erase_if(inside, [this](const auto& one) {
            return !document_.machine().states.has(one.first) || !document_.machine()[one.first].expanded;
        });
        view_.mark(Layer::Active, std::move(active));
        view_.markInside(std::move(inside));
        showInnerStates();
    }

    void showInnerStates() {
        constexpr qsizetype longestText = 28;
        std::vector<std::pair<Point, QString>> pills;
        for (auto [use, names] : innerStates_) {
            names.removeDuplicates();
            const QString text = names.join(", ");
            if (const auto box = document_.boxOf(use))
                pills.emplace_back(Point{box->centre().x, box->bottom()},
                                   text.size() > longestText ? text.left(longestText) + "…" : text);
        }
        if (pills != view_.overlay().innerStates)
            view_.editOverlay().innerStates = std::move(pills);
    }

    void showMarkers() {
        const TransitionAnimation& animation = playback().animation();
        std::vector<QPointF> markers;
        const double eased = QEasingCurve(QEasingCurve::InOutSine).valueForProgress(animation.progress());
        for (const TransitionId id : animation.currentTransitions()) {
            const auto own = shown_.onCanvas(playback().version()->sources[id]);
            if (!own)
                continue;
            const auto transition = std::get<TransitionHandle>(*own);
            if (const auto wire = document_.wires().find(transition); wire != document_.wires().end())
                markers.push_back(wire->second.pointAtPercent(eased));
            if (const route::Route* route = document_.diagram().route(transition)) {
                for (const Polyline& path : route->paths)
                    markers.push_back(roundedPath(path).pointAtPercent(eased));
            }
        }
        if (markers != view_.overlay().markers)
            view_.editOverlay().markers = std::move(markers);
    }

    void showCountdowns() {
        std::vector<std::pair<Point, QString>> countdowns;
        std::vector<Box> taken;
        const simulate::Recording* recording = playback().recording();
        for (const simulate::RunningTimer& timer : recording != nullptr ? simulate::runningTimers(recording->instance())
                                                                        : std::vector<simulate::RunningTimer>()) {
            const auto* transition = std::get_if<TransitionId>(&timer.owner);
            const auto own =
                transition != nullptr ? shown_.onCanvas(playback().version()->sources[*transition]) : std::nullopt;
            const auto box = own ? document_.boxOf(*own) : std::nullopt;
            if (!box || !box->overlaps(view_.visibleArea()))
                continue;
            const QString text = countdownText(timer.left);
            const QSize size = (canvas::sizeOfPill(text) / view_.zoom()).toSize();
            taken.push_back(canvas::placePill(document_, *box, {size.width(), size.height()}, view_.zoom(), taken));
            countdowns.emplace_back(taken.back().centre(), text);
        }
        if (countdowns != view_.overlay().countdowns)
            view_.editOverlay().countdowns = std::move(countdowns);
    }

    // Rehearsing every transition is too much work for every frame, but an input must show at once.
    void showReady() {
        const simulate::Recording* recording = playback().recording();
        std::vector<StateId> leaves =
            recording != nullptr ? recording->instance().activeLeaves() : std::vector<StateId>();
        const bool onlyTimePassed = playback().isPlaying() && recording != nullptr &&
                                    recording->inputLog().isRoutine(recording->now().step) && leaves == hintsFor_;
        if (onlyTimePassed && sinceHints_.isValid() && !sinceHints_.hasExpired(200))
            return;
        hintsFor_ = std::move(leaves);
        sinceHints_.start();
        std::set<Element> ready;
        for (const TransitionHandle transition :
             readyTransitions(playback(), [this](TransitionHandle one) { return shown_.onCanvas(one).has_value(); }))
            ready.insert(*shown_.onCanvas(transition));
        view_.mark(Layer::Ready, std::move(ready));
    }

    canvas::CanvasView& view_;
    const document::Document& document_;
    ShownRun& shown_;
    std::map<StateHandle, QStringList> innerStates_; // by the use
    std::vector<StateId> hintsFor_;
    QElapsedTimer sinceHints_;
};

} // namespace

void addRunOverlay(canvas::CanvasView& view, const document::Document& document, ShownRun& shownRun) {
    new RunOverlay(view, document, shownRun);
}

} // namespace stateyard::run
