// Where everything is drawn: a function of the machine and the size of its text, and of nothing else.
#pragma once

#include "core/layout/metrics.h"
#include "core/layout/path_search.h"

#include <map>

namespace stateyard {

struct StateFrame {
    Box box; // for the machine itself, its card above the states
    Size heading;
    bool isInitial = false;

    // The dot and arrow above a state that is entered by default.
    Box initialMark() const { return {box.x + 12, box.y - 24, 12, 24}; }
    bool operator==(const StateFrame&) const = default;
};

// A transition that leads to no state has none: it is a line of its source's heading.
struct Route {
    std::vector<Polyline> paths; // to the first target, then from the label to each further one
    Box label;

    bool operator==(const Route&) const = default;
};

struct Diagram {
    std::map<StateHandle, StateFrame> states;
    std::map<TransitionHandle, Route> routes;
    Box bounds;
};

// Remembers its searches, so that after an edit only the paths whose surroundings changed are searched again.
class DiagramBuilder {
public:
    Diagram build(const Machine& machine, const Metrics& metrics);

    using Searches = std::map<std::pair<TransitionHandle, std::size_t>, std::pair<PathRequest, Polyline>>;

private:
    Searches searches_;
};

} // namespace stateyard
