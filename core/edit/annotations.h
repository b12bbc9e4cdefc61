// Where notes and frames are on the canvas, and the edits that move them.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"
#include "core/model/text_metrics.h"

namespace stateyard::edit {

// The strip at the top of a frame that has its title.
constexpr int frameTitleHeight = 30;

Box canvasBox(const Machine& machine, AnnotationRef annotation);
Annotation& annotationAt(Draft& draft, AnnotationRef annotation);
AnnotationRef addAnnotation(Draft& draft, StateHandle holder, Annotation annotation);
// Those after it in the same state get other positions.
void removeAnnotation(Draft& draft, AnnotationRef annotation);
// It stays where it is on the canvas.
AnnotationRef changeHolder(Draft& draft, AnnotationRef annotation, StateHandle holder);

// States and annotations that move as one.
struct MovedParts {
    std::vector<StateHandle> states{};
    std::vector<AnnotationRef> annotations{};
};

// Those that lie inside the frame and have the same holder.
MovedParts contentsOfFrame(const Machine& machine, const Metrics& metrics, AnnotationRef frame);
// With the contents of each frame, and without what a moving state takes along.
MovedParts partsToMove(const Machine& machine, const Metrics& metrics, MovedParts chosen);
void moveParts(Draft& draft, const MovedParts& parts, Point offset);

} // namespace stateyard::edit
