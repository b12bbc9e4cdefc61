// Drawing, reconnecting and shaping transitions.
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/layout/layout.h"
#include "editor/canvas/canvas_view.h"
#include "editor/document/edit_commands.h"
#include "editor/tools/gestures.h"
#include "editor/tools/in_place_editor.h"

namespace stateyard::tools {
namespace {

using canvas::Hit;

// The point from which a transition's label and bends are measured.
Point pinOrigin(const Machine& machine, TransitionHandle transition) {
    return edit::originOf(machine, machine[machine[transition].source].parent);
}

class ConnectGesture final : public Gesture {
public:
    ConnectGesture(const ToolContext& context, const Hit& border)
        : Gesture(context, border.nearest), source_(border.state) {}

    void moveTo(Point point) override {
        const DropTarget drop = dropTargetAt(point);
        canvas::Overlay& overlay = context_.view.editOverlay();
        overlay.pendingArrow = {start_, point};
        overlay.dropTarget = drop.isNew ? std::nullopt : context_.document.boxOf(drop.state);
        overlay.newStateOutline =
            drop.isNew ? std::optional(Box::around(point, layout::defaultStateSize)) : std::nullopt;
    }

    void finishAt(Point point) override {
        document::Document& document = context_.document;
        const DropTarget drop = dropTargetAt(point);
        const document::EditSeries series = document.newSeries();
        const auto target =
            drop.isNew ? document::addState(document, drop.state, point, StateKind::Plain, series) : drop.state;
        if (!target || (source_ == rootState && target == rootState))
            return;
        const TransitionHandle transition = document::addTransition(document, source_, target, series);
        context_.inPlaceEditor.edit(
            drop.isNew ? document::Selection{*target, transition} : document::Selection{transition}, series);
    }

private:
    // An existing target, or the parent of a new one.
    struct DropTarget {
        StateHandle state;
        bool isNew;
    };

    // Empty space makes a state only around the source. Elsewhere the user is aiming at that parent itself.
    DropTarget dropTargetAt(Point point) const {
        const document::Document& document = context_.document;
        const Box& sourceBox = document.diagram().frames()[source_].box;
        const StateHandle state = canvas::stateAt(document, point, {}, context_.reach());
        const route::StateFrame& frame = document.diagram().frames()[state];
        const bool aroundSource = document.machine().isInside(source_, state) || state == rootState;
        if (aroundSource && sourceBox.grownBy(parentPadding).contains(point))
            return {source_, false};
        const bool isOutside = state == rootState || !frame.box.grownBy(context_.reach()).contains(point);
        const bool inOpenSpace =
            frame.box.grownBy(-context_.reach()).contains(point) && point.y > frame.heading.bottom();
        return {state, isOutside || (aroundSource && inOpenSpace)};
    }

    StateHandle source_;
};

class ReconnectGesture final : public Gesture {
public:
    ReconnectGesture(const ToolContext& context, const Hit& end)
        : Gesture(context, end.nearest), transition_(*end.transition), isSource_(end.position == 0) {
        const route::Route& route = *context.document.diagram().route(transition_);
        leaving_ = route.needs.ends[end.position].state;
        fixed_ = canvas::endsOf(route)[isSource_ ? 1 : 0];
    }

    void moveTo(Point point) override {
        const auto state = dropTargetAt(point);
        canvas::Overlay& overlay = context_.view.editOverlay();
        overlay.pendingArrow = isSource_ ? std::pair(point, fixed_) : std::pair(fixed_, point);
        overlay.dropTarget = state ? context_.document.boxOf(*state) : std::nullopt;
    }

    void finishAt(Point point) override {
        const auto state = dropTargetAt(point);
        if (!state || state == leaving_)
            return;
        const route::StateFrames& frames = context_.document.diagram().frames();
        context_.document.edit("Reconnect", [&](edit::Draft& draft) {
            // They were placed for the old way.
            edit::unpin(draft.transition(transition_));
            if (isSource_) {
                edit::changeSource(draft, transition_, *state);
                return;
            }
            *std::ranges::find_if(draft.transition(transition_).targets, [&](const StateRef& target) {
                return std::holds_alternative<StateHandle>(target) &&
                       frames.shownAs(std::get<StateHandle>(target)) == leaving_;
            }) = *state;
        });
    }

private:
    std::optional<StateHandle> dropTargetAt(Point point) const {
        const StateHandle state = canvas::stateAt(context_.document, point, {}, context_.reach());
        const bool isOnIt = context_.document.boxOf(state)->grownBy(context_.reach()).contains(point);
        return isOnIt && (isSource_ || state != rootState) ? std::optional(state) : std::nullopt;
    }

    TransitionHandle transition_;
    bool isSource_;
    StateHandle leaving_{};
    Point fixed_;
};

// Sets a pin to where the pointer is, on the grid.
class MovePinGesture final : public Gesture {
public:
    using Pin = std::function<void(Transition&, Point)>;

    MovePinGesture(const ToolContext& context, TransitionHandle transition, QString title, Point grip, Pin pin)
        : Gesture(context, {}), transition_(transition), title_(std::move(title)), grip_(grip), pin_(std::move(pin)) {}

    void moveTo(Point point) override { context_.document.preview(changesFor(point)); }
    void finishAt(Point point) override { context_.document.edit(title_, changesFor(point)); }

private:
    document::Document::Changes changesFor(Point point) const {
        return [this, point](edit::Draft& draft) {
            pin_(draft.transition(transition_), edit::snapped(point + grip_ - pinOrigin(draft.machine(), transition_)));
        };
    }

    TransitionHandle transition_;
    QString title_;
    Point grip_;
    Pin pin_;
};

// The arrow of a state that is not shown stands in for the real one, and has no pins of its own.
bool canBeShaped(document::Document& document, TransitionHandle handle) {
    const Transition& transition = document.machine()[handle];
    const auto isShown = [&](StateHandle state) { return document.boxOf(state).has_value(); };
    if (isShown(transition.source) && std::ranges::all_of(resolvedStates(transition.targets), isShown))
        return true;
    document.showMessage("You can shape an arrow only while both its ends are visible.");
    return false;
}

} // namespace

std::unique_ptr<Gesture> connectGesture(const ToolContext& context, const Hit& border) {
    return std::make_unique<ConnectGesture>(context, border);
}

std::unique_ptr<Gesture> reconnectGesture(const ToolContext& context, const Hit& end) {
    return std::make_unique<ReconnectGesture>(context, end);
}

std::unique_ptr<Gesture> labelGesture(const ToolContext& context, Point start, TransitionHandle transition) {
    if (!canBeShaped(context.document, transition))
        return nullptr;
    return std::make_unique<MovePinGesture>(context, transition, "Move label",
                                            context.document.boxOf(transition)->centre() - start,
                                            [](Transition& shaped, Point point) { shaped.label = point; });
}

std::unique_ptr<Gesture> bendGesture(const ToolContext& context, Point start, const Hit& hit) {
    const route::Route& route = *context.document.diagram().route(*hit.transition);
    if (route.needs.source() == route.needs.target() || !canBeShaped(context.document, *hit.transition))
        return labelGesture(context, start, *hit.transition);
    if (hit.zone == Hit::Zone::Bend) {
        return std::make_unique<MovePinGesture>(
            context, *hit.transition, "Move bend", Point{},
            [position = hit.position](Transition& shaped, Point point) { shaped.bends[position] = point; });
    }
    if (route.needs.bends.size() == maxBends)
        return nullptr;
    const int grabbed = nearestOn(route.paths.front(), start).travelled;
    const auto earlier = std::ranges::count_if(
        route.needs.bends, [&](Point bend) { return nearestOn(route.paths.front(), bend).travelled < grabbed; });
    return std::make_unique<MovePinGesture>(
        context, *hit.transition, "Add bend", Point{},
        [earlier](Transition& shaped, Point point) { shaped.bends.insert(shaped.bends.begin() + earlier, point); });
}

} // namespace stateyard::tools
