// Moving, resizing and selecting states, notes and frames.
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/layout/alignment.h"
#include "editor/canvas/canvas_view.h"
#include "editor/tools/gestures.h"

#include <ranges>

namespace stateyard::tools {
namespace {

// The corner opposite to the dragged one stays.
Box resized(const Box& old, Point corner, Point draggedTo, Size least) {
    const bool left = corner.x == old.x;
    const bool top = corner.y == old.y;
    const Point fixed{left ? old.right() : old.x, top ? old.bottom() : old.y};
    const Point span = edit::snapped(draggedTo) - fixed;
    const Size size = largerOf({left ? -span.x : span.x, top ? -span.y : span.y}, least);
    return Box::between(fixed, fixed + Point{left ? -size.w : size.w, top ? -size.h : size.h});
}

class MoveGesture final : public Gesture {
public:
    MoveGesture(const ToolContext& context, Point start)
        : Gesture(context, start), parts_(context.document.selectedParts()) {
        std::optional<Box> all;
        const auto addBox = [&](const Element& element) { extend(all, *context.document.boxOf(element)); };
        std::ranges::for_each(states_, addBox);
        std::ranges::for_each(parts_.annotations, addBox);
        bounds_ = *all;
        startParent_ = parentAt(start);
    }

    void moveTo(Point point) override {
        const layout::Snap snap = snapAt(point);
        if (std::exchange(shown_, snap.offset) != snap.offset)
            context_.document.preview([&](edit::Draft& draft) { edit::moveParts(draft, parts_, snap.offset); });
        const auto parent = newParentAt(point);
        canvas::Overlay& overlay = context_.view.editOverlay();
        overlay.dropTarget =
            parent && parent != context_.document.top() ? context_.document.boxOf(*parent) : std::nullopt;
        overlay.guides = snap.guides;
    }

    void finishAt(Point point) override {
        const auto parent = newParentAt(point);
        const Point offset = snapAt(point).offset;
        document::Selection selection = context_.document.selection();
        context_.document.edit(parent ? "Move into another state" : "Move", [&](edit::Draft& draft) {
            edit::moveParts(draft, parts_, offset);
            if (parent)
                moveInto(draft, *parent, selection);
        });
        context_.document.select(std::move(selection));
    }

private:
    void moveInto(edit::Draft& draft, StateHandle parent, document::Selection& selection) const {
        for (const StateHandle state : draft.machine().subtree()) {
            if (std::ranges::find(states_, state) != states_.end())
                edit::reparent(draft, state, parent);
        }
        // The last first, since they go by position.
        std::erase_if(selection, [](const Element& element) { return std::holds_alternative<AnnotationRef>(element); });
        for (const AnnotationRef one : std::views::reverse(parts_.annotations)) {
            const AnnotationRef moved = edit::changeHolder(draft, one, parent);
            if (context_.document.isSelected(one))
                selection.emplace_back(moved);
        }
    }

    // With the states in view that would be its siblings.
    layout::Snap snapAt(Point point) const {
        const document::Document& document = context_.document;
        const Box view = context_.view.visibleArea();
        std::vector<Box> others;
        for (const StateHandle state : document.machine()[parentAt(point)].children) {
            const auto box = document.boxOf(state);
            if (box && box->overlaps(view) && std::ranges::find(states_, state) == states_.end())
                others.push_back(*box);
        }
        return layout::snapMove(bounds_, point - start_, others, context_.reach());
    }

    StateHandle parentAt(Point point) const {
        const Machine& machine = context_.document.machine();
        StateHandle parent = canvas::stateAt(context_.document, point, states_);
        const auto fits = [&](StateHandle state) { return edit::canReparent(machine, state, parent); };
        const auto takesAll = [&] {
            return std::ranges::all_of(states_, fits) &&
                   (parts_.annotations.empty() || context_.document.diagram().frames()[parent].showsChildren);
        };
        while (parent != context_.document.top() && !takesAll())
            parent = machine[parent].parent;
        return parent;
    }

    // Only crossing a border changes parents, so a selection from several levels can be moved as it is.
    std::optional<StateHandle> newParentAt(Point point) const {
        const StateHandle parent = parentAt(point);
        return parent == startParent_ ? std::nullopt : std::optional(parent);
    }

    edit::MovedParts parts_;
    const std::vector<StateHandle>& states_ = parts_.states;
    Box bounds_;
    StateHandle startParent_{};
    Point shown_;
};

class ResizeGesture final : public Gesture {
public:
    ResizeGesture(const ToolContext& context, const canvas::Hit& corner)
        : Gesture(context, corner.nearest), state_(corner.state) {}

    void moveTo(Point point) override { context_.document.preview(changesFor(point)); }

    void finishAt(Point point) override {
        context_.document.edit("Resize", [&](edit::Draft& draft) {
            const Machine& machine = draft.machine();
            const Box old = *machine[state_].view;
            changesFor(point)(draft);
            // From inside it, its siblings are not shown.
            if (state_ == context_.document.top())
                return;
            for (const StateHandle sibling : std::vector(machine[machine[state_].parent].children)) {
                const Box box = edit::drawnBox(machine, context_.document.textLayout(), sibling);
                if (machine[state_].view->contains(box) && !old.contains(box) &&
                    edit::canReparent(machine, sibling, state_))
                    edit::reparent(draft, sibling, state_);
            }
        });
    }

private:
    document::Document::Changes changesFor(Point point) const {
        return [this, point](edit::Draft& draft) {
            const Machine& machine = draft.machine();
            const document::TextLayout& metrics = context_.document.textLayout();
            const Point origin = edit::originOf(machine, machine[state_].parent);
            const auto draggedWith = [&](Size least) {
                return resized(*machine[state_].view, start_ - origin, point - origin, least);
            };
            const int width = draggedWith({std::max(edit::snappedUp(metrics.heading(state_, 0).w), 60), 0}).w;
            const Box box = draggedWith({width, edit::snappedUp(metrics.heading(state_, width).h)});
            edit::reshape(draft, state_, box.united(edit::roomForChildren(machine, metrics, state_).value_or(box)));
        };
    }

    StateHandle state_;
};

class AnnotationResizeGesture final : public Gesture {
public:
    AnnotationResizeGesture(const ToolContext& context, const canvas::Hit& corner)
        : Gesture(context, corner.nearest), annotation_(*corner.annotation) {}

    void moveTo(Point point) override { context_.document.preview(changesFor(point)); }
    void finishAt(Point point) override { context_.document.edit("Resize", changesFor(point)); }

private:
    document::Document::Changes changesFor(Point point) const {
        return [this, point](edit::Draft& draft) {
            const Point origin = edit::originOf(draft.machine(), annotation_.holder);
            Box& box = edit::annotationAt(draft, annotation_).box;
            box = resized(box, start_ - origin, point - origin, {80, 40});
        };
    }

    AnnotationRef annotation_;
};

class RubberBandGesture final : public Gesture {
public:
    RubberBandGesture(const ToolContext& context, Point start)
        : Gesture(context, start), before_(context.document.selection()) {}

    void moveTo(Point point) override {
        const Box rubberBand = Box::between(start_, point);
        document::Selection selection = before_;
        addEnclosed(selection, context_.document.top(), rubberBand);
        context_.document.select(std::move(selection));
        context_.view.editOverlay().rubberBand = rubberBand;
    }

    void finishAt(Point point) override { moveTo(point); }

private:
    void addEnclosed(document::Selection& selection, StateHandle parent, const Box& rubberBand) const {
        for (AnnotationRef one{parent}; const auto box = context_.document.boxOf(one); ++one.position) {
            if (rubberBand.contains(*box) && std::ranges::count(before_, Element(one)) == 0)
                selection.emplace_back(one);
        }
        for (const StateHandle state : context_.document.machine()[parent].children) {
            const route::StateFrame& frame = context_.document.diagram().frames()[state];
            if (rubberBand.contains(frame.box) && std::ranges::find(before_, Element(state)) == before_.end())
                selection.emplace_back(state);
            else if (frame.showsChildren && rubberBand.overlaps(frame.box))
                addEnclosed(selection, state, rubberBand);
        }
    }

    document::Selection before_;
};

} // namespace

std::unique_ptr<Gesture> moveGesture(const ToolContext& context, Point start) {
    return std::make_unique<MoveGesture>(context, start);
}

std::unique_ptr<Gesture> resizeGesture(const ToolContext& context, const canvas::Hit& corner) {
    if (corner.annotation)
        return std::make_unique<AnnotationResizeGesture>(context, corner);
    return std::make_unique<ResizeGesture>(context, corner);
}

std::unique_ptr<Gesture> rubberBandGesture(const ToolContext& context, Point start) {
    return std::make_unique<RubberBandGesture>(context, start);
}

} // namespace stateyard::tools
