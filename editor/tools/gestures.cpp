#include "editor/tools/gestures.h"

#include "core/edit/structure.h"
#include "core/layout/frames.h"
#include "core/layout/placement.h"
#include "editor/canvas/canvas_view.h"
#include "editor/document/editing.h"
#include "editor/tools/in_place_editor.h"

namespace stateyard {
namespace {

class Move final : public Gesture {
public:
    Move(const Workbench& bench, Point start)
        : Gesture(bench, start), states_(outermost(bench.document.machine(), bench.document.selectedStates())),
          homeUnderPointer_(homeAt(start)) {}

    void moveTo(Point point) override {
        bench_.document.preview([&](Draft& draft) { moveStates(draft, states_, snapped(point - start_)); });
        const auto parent = newParentAt(point);
        bench_.view.editOverlay().dropTarget =
            parent && parent != rootState ? bench_.view.boxOf(*parent) : std::nullopt;
    }

    void finishAt(Point point) override {
        const auto parent = newParentAt(point);
        bench_.document.edit(parent ? "Move into another state" : "Move", [&](Draft& draft) {
            moveStates(draft, states_, snapped(point - start_));
            for (const StateHandle state : states_) {
                if (parent)
                    reparent(draft, state, *parent);
            }
        });
    }

private:
    StateHandle homeAt(Point point) const {
        const Machine& machine = bench_.document.machine();
        StateHandle home = stateAt(bench_.document, point, states_);
        const auto fits = [&](StateHandle state) { return canReparent(machine, state, home); };
        while (home != rootState && !std::ranges::all_of(states_, fits))
            home = machine[home].parent;
        return home;
    }

    // Only crossing a border changes parents, so a selection from several levels can be moved as it is.
    std::optional<StateHandle> newParentAt(Point point) const {
        const StateHandle home = homeAt(point);
        return home == homeUnderPointer_ ? std::nullopt : std::optional(home);
    }

    std::vector<StateHandle> states_;
    StateHandle homeUnderPointer_;
};

class Resize final : public Gesture {
public:
    Resize(const Workbench& bench, const Hit& corner) : Gesture(bench, corner.nearest), state_(corner.state) {}

    void moveTo(Point point) override { bench_.document.preview(changesFor(point)); }
    void finishAt(Point point) override { bench_.document.edit("Resize", changesFor(point)); }

private:
    Document::Changes changesFor(Point point) const {
        return [this, point](Draft& draft) {
            const Machine& machine = draft.machine();
            const Typesetter& metrics = bench_.document.typesetter();
            const Point origin = originOf(machine, machine[state_].parent);
            const Box old = *machine[state_].view;
            const bool left = start_.x - origin.x == old.x;
            const bool top = start_.y - origin.y == old.y;
            const Point fixed{left ? old.right() : old.x, top ? old.bottom() : old.y};
            const Point span = snapped(point - origin) - fixed;
            const int width = std::max({left ? -span.x : span.x, snappedUp(metrics.heading(state_, 0).w), 60});
            const int height = std::max(top ? -span.y : span.y, snappedUp(metrics.heading(state_, width).h));
            const Box box = Box::between(fixed, fixed + Point{left ? -width : width, top ? -height : height});
            reshape(draft, state_, box.united(roomForChildren(machine, metrics, state_).value_or(box)));
        };
    }

    StateHandle state_;
};

class Connect final : public Gesture {
public:
    Connect(const Workbench& bench, const Hit& border) : Gesture(bench, border.nearest), source_(border.state) {}

    void moveTo(Point point) override {
        const Landing landing = landingAt(point);
        Overlay& overlay = bench_.view.editOverlay();
        overlay.wire = {start_, point};
        overlay.dropTarget = landing.isNew ? std::nullopt : bench_.view.boxOf(landing.state);
        overlay.ghost = landing.isNew ? std::optional(Box::around(point, usualStateSize)) : std::nullopt;
    }

    void finishAt(Point point) override {
        Document& document = bench_.document;
        const Landing landing = landingAt(point);
        const EditSeries series = document.newSeries();
        const auto target =
            landing.isNew ? addState(document, landing.state, point, StateKind::Plain, series) : landing.state;
        if (!target || (source_ == rootState && target == rootState))
            return;
        const TransitionHandle transition = addTransition(document, source_, target, series);
        bench_.typing.edit(landing.isNew ? Selection{*target, transition} : Selection{transition}, series);
    }

private:
    // An existing target, or the parent of a new one.
    struct Landing {
        StateHandle state;
        bool isNew;
    };

    // Open space makes a state only around the source. Elsewhere the user is aiming at that parent itself.
    Landing landingAt(Point point) const {
        const Document& document = bench_.document;
        const Box& sourceBox = document.diagram().states.at(source_).box;
        const StateHandle state = stateAt(document, point, {}, bench_.reach());
        const StateFrame& frame = document.diagram().states.at(state);
        const bool aroundSource = document.machine().isInside(source_, state) || state == rootState;
        if (aroundSource && sourceBox.grownBy(parentPadding).contains(point))
            return {source_, false};
        const bool inOpenSpace =
            frame.box.grownBy(-bench_.reach()).contains(point) && point.y > frame.box.y + frame.heading.h;
        return {state, state == rootState || (aroundSource && inOpenSpace)};
    }

    StateHandle source_;
};

class MoveLabel final : public Gesture {
public:
    MoveLabel(const Workbench& bench, Point start, TransitionHandle transition)
        : Gesture(bench, start), transition_(transition) {
        // Grabbed by the arrow instead, the label comes to the pointer.
        if (const Box label = *bench.view.boxOf(transition); label.contains(start))
            grip_ = label.centre() - start;
    }

    void moveTo(Point point) override { bench_.document.preview(changesFor(point)); }
    void finishAt(Point point) override { bench_.document.edit("Move label", changesFor(point)); }

private:
    Document::Changes changesFor(Point point) const {
        return [this, point](Draft& draft) {
            const Machine& machine = draft.machine();
            draft.transition(transition_).label =
                snapped(point + grip_ - originOf(machine, machine[machine[transition_].source].parent));
        };
    }

    TransitionHandle transition_;
    Point grip_;
};

class Band final : public Gesture {
public:
    Band(const Workbench& bench, Point start) : Gesture(bench, start), before_(bench.document.selection()) {}

    void moveTo(Point point) override {
        const Box band = Box::between(start_, point);
        Selection selection = before_;
        for (const auto& [state, frame] : bench_.document.diagram().states) {
            if (state != rootState && band.contains(frame.box) &&
                std::ranges::find(before_, Element(state)) == before_.end())
                selection.emplace_back(state);
        }
        bench_.document.select(std::move(selection));
        bench_.view.editOverlay().band = band;
    }

    void finishAt(Point point) override { moveTo(point); }

private:
    Selection before_;
};

} // namespace

int Workbench::reach() const {
    return std::max(2, static_cast<int>(6 / view.zoom()));
}

Gesture::~Gesture() {
    Overlay& overlay = bench_.view.editOverlay();
    overlay.dropTarget = overlay.ghost = overlay.band = std::nullopt;
    overlay.wire.reset();
    bench_.document.endPreview();
}

std::unique_ptr<Gesture> moveGesture(const Workbench& bench, Point start) {
    return std::make_unique<Move>(bench, start);
}

std::unique_ptr<Gesture> resizeGesture(const Workbench& bench, const Hit& corner) {
    return std::make_unique<Resize>(bench, corner);
}

std::unique_ptr<Gesture> connectGesture(const Workbench& bench, const Hit& border) {
    return std::make_unique<Connect>(bench, border);
}

std::unique_ptr<Gesture> labelGesture(const Workbench& bench, Point start, TransitionHandle transition) {
    return std::make_unique<MoveLabel>(bench, start, transition);
}

std::unique_ptr<Gesture> bandGesture(const Workbench& bench, Point start) {
    return std::make_unique<Band>(bench, start);
}

} // namespace stateyard
