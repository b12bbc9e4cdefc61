#include "core/edit/annotations.h"

#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"

namespace stateyard::edit {

Box canvasBox(const Machine& machine, AnnotationRef annotation) {
    return annotation.in(machine).box.movedBy(originOf(machine, annotation.holder));
}

Annotation& annotationAt(Draft& draft, AnnotationRef annotation) {
    return draft.state(annotation.holder).annotations[annotation.position];
}

AnnotationRef addAnnotation(Draft& draft, StateHandle holder, Annotation annotation) {
    std::vector<Annotation>& all = draft.state(holder).annotations;
    all.push_back(std::move(annotation));
    return {holder, all.size() - 1};
}

void removeAnnotation(Draft& draft, AnnotationRef annotation) {
    std::vector<Annotation>& all = draft.state(annotation.holder).annotations;
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(annotation.position));
}

AnnotationRef changeHolder(Draft& draft, AnnotationRef annotation, StateHandle holder) {
    if (holder == annotation.holder)
        return annotation;
    Annotation moved = annotation.in(draft.machine());
    moved.box = canvasBox(draft.machine(), annotation).movedBy(Point{} - originOf(draft.machine(), holder));
    removeAnnotation(draft, annotation);
    return addAnnotation(draft, holder, std::move(moved));
}

MovedParts contentsOfFrame(const Machine& machine, const Metrics& metrics, AnnotationRef frame) {
    const State& holder = machine[frame.holder];
    const Box& room = frame.in(machine).box;
    MovedParts contents;
    std::ranges::copy_if(holder.children, std::back_inserter(contents.states),
                         [&](StateHandle child) { return room.contains(drawnBox(machine, metrics, child)); });
    for (std::size_t position = 0; position < holder.annotations.size(); ++position) {
        if (const Box& box = holder.annotations[position].box; box != room && room.contains(box))
            contents.annotations.push_back({frame.holder, position});
    }
    return contents;
}

MovedParts partsToMove(const Machine& machine, const Metrics& metrics, MovedParts chosen) {
    std::set<StateHandle> states(chosen.states.begin(), chosen.states.end());
    std::set<AnnotationRef> annotations(chosen.annotations.begin(), chosen.annotations.end());
    for (const AnnotationRef one : chosen.annotations) {
        const MovedParts contents = one.in(machine).isFrame() ? contentsOfFrame(machine, metrics, one) : MovedParts();
        states.insert(contents.states.begin(), contents.states.end());
        annotations.insert(contents.annotations.begin(), contents.annotations.end());
    }
    chosen.states = outermost(machine, std::vector(states.begin(), states.end()));
    std::erase_if(annotations, [&](AnnotationRef one) {
        return std::ranges::any_of(chosen.states,
                                   [&](StateHandle state) { return machine.isAtOrInside(one.holder, state); });
    });
    return {std::move(chosen.states), {annotations.begin(), annotations.end()}};
}

void moveParts(Draft& draft, const MovedParts& parts, Point offset) {
    moveStates(draft, parts.states, offset);
    for (const AnnotationRef one : parts.annotations)
        annotationAt(draft, one).box = one.in(draft.machine()).box.movedBy(offset);
}

} // namespace stateyard::edit
