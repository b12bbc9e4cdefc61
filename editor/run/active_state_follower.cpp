#include "editor/run/active_state_follower.h"

#include "core/model/polyline.h"
#include "editor/base/qt_conversions.h"

namespace stateyard::run {
namespace {

// Down to the first, labels are enlarged to stay readable. At the second, all text is.
constexpr double smallestReadableZoom = 0.58;
constexpr double followingZoom = 0.75;
constexpr int marginAround = 60;

} // namespace

ActiveStateFollower::ActiveStateFollower(canvas::CanvasView& view, const document::Document& document,
                                         const ShownRun& shown)
    : view_(view), document_(document), shown_(shown) {
    glide_.setDuration(300);
    glide_.setEasingCurve(QEasingCurve::InOutQuad);
    connect(&glide_, &QVariantAnimation::valueChanged, this, [this](const QVariant& centre) {
        if (glide_.state() == QAbstractAnimation::Running)
            view_.showAround({centre.toPoint().x(), centre.toPoint().y()}, view_.zoom());
    });
    connect(&shown, &ShownRun::advanced, this, &ActiveStateFollower::follow);
    connect(&view, &canvas::CanvasView::scrolled, this, [this] {
        glide_.stop();
        isLookingAway_ = true;
        fitsAfterwards_ = false;
    });
}

void ActiveStateFollower::setEnabled(bool enabled) {
    if (std::exchange(isEnabled_, enabled) != enabled)
        beginSoon_.start();
}

// Of a large state, the corner with its name.
std::optional<Box> ActiveStateFollower::boxOfFollowed() const {
    if (!followed_ || !document_.machine().states.has(*followed_))
        return std::nullopt;
    const Box box = *document_.boxOf(document_.diagram().frames().shownAs(*followed_));
    return Box::at(box.corner(), {std::min(box.w, 400), std::min(box.h, 200)});
}

bool ActiveStateFollower::noteEnteredState() {
    const Playback& playback = shown_.playback();
    const std::vector<StateId> before = std::exchange(leaves_, playback.animation().leaves());
    for (const StateId leaf : leaves_ == before ? std::vector<StateId>() : leaves_) {
        if (std::ranges::count(before, leaf) > 0)
            continue;
        const MachineVersion& version = *playback.version();
        for (StateHandle state = version.sources[leaf]; state != rootState; state = version.whole[state].parent) {
            if (const auto own = shown_.onCanvas(state)) {
                followed_ = std::get<StateHandle>(*own);
                return true;
            }
        }
    }
    return false;
}

void ActiveStateFollower::begin() {
    glide_.stop();
    isLookingAway_ = false;
    const auto box = isEnabled_ ? boxOfFollowed() : std::nullopt;
    if (!box && std::exchange(fitsAfterwards_, false))
        view_.fit();
    if (box && view_.zoom() < smallestReadableZoom) {
        fitsAfterwards_ = view_.isFitted();
        view_.showAround(box->centre(), followingZoom);
        glideTo(*box);
        glide_.setCurrentTime(glide_.duration());
    } else if (box && !view_.visibleArea().contains(*box)) {
        glideTo(*box);
    }
}

// As near the middle as it can be without showing empty canvas.
void ActiveStateFollower::glideTo(const Box& box) {
    const Box visible = view_.visibleArea();
    const Box all = document_.diagram().bounds().grownBy(marginAround / 3);
    Point centre = box.centre();
    for (const Axis axis : {0, 1}) {
        const Interval room = extent(all, axis).grownBy(-extent(visible, axis).length() / 2);
        along(centre, axis) =
            room.length() < 0 ? along(all.centre(), axis) : std::clamp(along(centre, axis), room.low, room.high);
    }
    fitsAfterwards_ = fitsAfterwards_ || view_.isFitted();
    glide_.stop();
    glide_.setStartValue(toQt(visible.centre()));
    glide_.setEndValue(toQt(centre));
    glide_.start();
}

void ActiveStateFollower::follow() {
    const Playback& playback = shown_.playback();
    const bool wasRunning = followed_.has_value();
    if (playback.version() == nullptr) {
        leaves_.clear();
        followed_.reset();
    }
    const bool hasMoved = playback.version() != nullptr && noteEnteredState();
    if (!std::exchange(isPlaying_, playback.isPlaying()) && isPlaying_)
        isLookingAway_ = false;
    if (wasRunning != followed_.has_value())
        beginSoon_.start();
    const auto box = isEnabled_ && !beginSoon_.isActive() ? boxOfFollowed() : std::nullopt;
    if (!box || document_.isPreviewing())
        return;
    const bool isInView = view_.visibleArea().contains(*box);
    if (hasMoved && !isInView && !isLookingAway_)
        glideTo(*box);
    isLookingAway_ = isLookingAway_ && !isInView;
}

} // namespace stateyard::run
