// Moving, resizing and selecting states.
#include "core/edit/placement.h"
#include "core/edit/structure.h"
#include "core/layout/alignment.h"
#include "editor/canvas/canvas_view.h"
#include "editor/tools/gestures.h"

namespace stateyard {
namespace {

class Move final : public Gesture {
public:
    Move(const Workbench& bench, Point start) : Gesture(bench, start) {
        const Document& document = bench.document;
        std::vector<StateHandle> selected = document.selectedStates();
        std::erase_if(selected, [&](StateHandle state) { return state == document.top() || !document.boxOf(state); });
        states_ = outermost(document.machine(), selected);
        bounds_ = *document.boxOf(states_.front());
        for (const StateHandle state : states_)
            bounds_ = bounds_.united(*document.boxOf(state));
        homeUnderPointer_ = homeAt(start);
    }

    void moveTo(Point point) override {
        const Snap snap = snapAt(point);
        if (std::exchange(shown_, snap.offset) != snap.offset)
            bench_.document.preview([&](Draft& draft) { moveStates(draft, states_, snap.offset); });
        const auto parent = newParentAt(point);
        Overlay& overlay = bench_.view.editOverlay();
        overlay.dropTarget = parent && parent != bench_.document.top() ? bench_.document.boxOf(*parent) : std::nullopt;
        overlay.guides = snap.guides;
    }

    void finishAt(Point point) override {
        const auto parent = newParentAt(point);
        const Point offset = snapAt(point).offset;
        bench_.document.edit(parent ? "Move into another state" : "Move", [&](Draft& draft) {
            moveStates(draft, states_, offset);
            for (const StateHandle state : draft.machine().subtree()) {
                if (parent && std::ranges::find(states_, state) != states_.end())
                    reparent(draft, state, *parent);
            }
        });
    }

private:
    // With the states in view that would be its siblings.
    Snap snapAt(Point point) const {
        const Document& document = bench_.document;
        const Box view = bench_.view.visibleArea();
        std::vector<Box> others;
        for (const StateHandle state : document.machine()[homeAt(point)].children) {
            const auto box = document.boxOf(state);
            if (box && box->overlaps(view) && std::ranges::find(states_, state) == states_.end())
                others.push_back(*box);
        }
        return snapMove(bounds_, point - start_, others, bench_.reach());
    }

    StateHandle homeAt(Point point) const {
        const Machine& machine = bench_.document.machine();
        StateHandle home = stateAt(bench_.document, point, states_);
        const auto fits = [&](StateHandle state) { return canReparent(machine, state, home); };
        while (home != bench_.document.top() && !std::ranges::all_of(states_, fits))
            home = machine[home].parent;
        return home;
    }

    // Only crossing a border changes parents, so a selection from several levels can be moved as it is.
    std::optional<StateHandle> newParentAt(Point point) const {
        const StateHandle home = homeAt(point);
        return home == homeUnderPointer_ ? std::nullopt : std::optional(home);
    }

    std::vector<StateHandle> states_;
    Box bounds_;
    StateHandle homeUnderPointer_{};
    Point shown_;
};

class Resize final : public Gesture {
public:
    Resize(const Workbench& bench, const Hit& corner) : Gesture(bench, corner.nearest), state_(corner.state) {}

    void moveTo(Point point) override { bench_.document.preview(changesFor(point)); }

    void finishAt(Point point) override {
        bench_.document.edit("Resize", [&](Draft& draft) {
            const Machine& machine = draft.machine();
            const Box old = *machine[state_].view;
            changesFor(point)(draft);
            // From inside it, its siblings are not on show.
            if (state_ == bench_.document.top())
                return;
            for (const StateHandle sibling : std::vector(machine[machine[state_].parent].children)) {
                const Box box = drawnBox(machine, bench_.document.typesetter(), sibling);
                if (machine[state_].view->contains(box) && !old.contains(box) && canReparent(machine, sibling, state_))
                    reparent(draft, sibling, state_);
            }
        });
    }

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

class Band final : public Gesture {
public:
    Band(const Workbench& bench, Point start) : Gesture(bench, start), before_(bench.document.selection()) {}

    void moveTo(Point point) override {
        const Box band = Box::between(start_, point);
        Selection selection = before_;
        addEnclosed(selection, bench_.document.top(), band);
        bench_.document.select(std::move(selection));
        bench_.view.editOverlay().band = band;
    }

    void finishAt(Point point) override { moveTo(point); }

private:
    void addEnclosed(Selection& selection, StateHandle parent, const Box& band) const {
        for (const StateHandle state : bench_.document.machine()[parent].children) {
            const StateFrame& frame = bench_.document.diagram().frames()[state];
            if (band.contains(frame.box) && std::ranges::find(before_, Element(state)) == before_.end())
                selection.emplace_back(state);
            else if (frame.showsChildren && band.overlaps(frame.box))
                addEnclosed(selection, state, band);
        }
    }

    Selection before_;
};

} // namespace

std::unique_ptr<Gesture> moveGesture(const Workbench& bench, Point start) {
    return std::make_unique<Move>(bench, start);
}

std::unique_ptr<Gesture> resizeGesture(const Workbench& bench, const Hit& corner) {
    return std::make_unique<Resize>(bench, corner);
}

std::unique_ptr<Gesture> bandGesture(const Workbench& bench, Point start) {
    return std::make_unique<Band>(bench, start);
}

} // namespace stateyard
