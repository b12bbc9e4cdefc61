// Finds the transitions that join the same two states, either way, and that the user has not shaped.
#pragma once

#include "core/model/text_metrics.h"
#include "core/route/route.h"

namespace stateyard::route {

// It remembers what it has found, so make a new one after each edit.
class Bundles {
public:
    struct Bundle {
        std::vector<TransitionHandle> members; // in the order of the document
        Size widestLabel;
    };

    // `positions` are those of the transitions in the document, by handle.
    Bundles(const Machine& machine, const Metrics& metrics, const std::vector<std::uint32_t>& positions)
        : machine_(machine), metrics_(metrics), positions_(positions) {}

    const Bundle& between(StateHandle a, StateHandle b);
    BundlePlace placeOf(TransitionHandle transition, StateHandle a, StateHandle b);

private:
    using ByTarget = std::map<StateHandle, std::vector<TransitionHandle>>;

    ByTarget& leaving(StateHandle source);

    const Machine& machine_;
    const Metrics& metrics_;
    const std::vector<std::uint32_t>& positions_;
    std::map<StateHandle, ByTarget> leaving_;
    std::map<std::pair<StateHandle, StateHandle>, Bundle> bundles_;
};

} // namespace stateyard::route
