// Lets layout keep frames around their states and find room for notes: in a copy of the machine, each is a state.
#pragma once

#include "core/edit/annotations.h"

namespace stateyard::layout {

// It also measures the copy, by way of the original's metrics.
class FrameGroups final : public Metrics {
public:
    FrameGroups(const Machine& machine, const Metrics& metrics);

    Machine& grouped() { return grouped_; }
    // Gives the original the places that the copy has now.
    void copyPlacesBack(edit::Draft& draft) const;

    Size heading(StateHandle state, int width) const override;
    int widthTaken(StateHandle state, int width) const override;
    Size collapsed(StateHandle state) const override { return metrics_.collapsed(state); }
    Size label(TransitionHandle transition) const override { return metrics_.label(transition); }

private:
    void group(StateHandle holder);
    void moveInto(StateHandle member, StateHandle frame);

    const Machine& original_;
    const Metrics& metrics_;
    Machine grouped_;
    std::map<StateHandle, AnnotationRef> standIns_;
};

bool hasAnnotations(const Machine& machine);

} // namespace stateyard::layout
