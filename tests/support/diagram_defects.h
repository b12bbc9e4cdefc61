// Counts what is wrong in a drawn diagram, by plain geometry and with none of the router's own code.
#pragma once

#include "core/route/diagram.h"

#include <iosfwd>

namespace stateyard::test {

struct DiagramDefects {
    int arrowsThroughStates = 0; // other than those that hold one of its ends
    int labelsOnStates = 0;      // likewise; or on the border or the text of one that does
    int labelsOnLabels = 0;
    int arrowsOffTheirEnds = 0;
    int slantedSegments = 0;

    bool operator==(const DiagramDefects&) const = default;
};

DiagramDefects defectsIn(const Machine& machine, const route::Diagram& diagram);
std::ostream& operator<<(std::ostream& out, const DiagramDefects& faults);

} // namespace stateyard::test
