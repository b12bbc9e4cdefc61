// Automatic layout: each state's children are arranged by themselves, from the innermost outward.
#pragma once

#include "core/edit/edit.h"
#include "core/model/text_metrics.h"

#include <span>

namespace stateyard::layout {

constexpr Size defaultStateSize{140, 60};

// Lays out all that is inside the states, and those of them that are siblings among themselves, in one edit. Labels
// and bends placed by hand on their arrows are dropped. Frames keep their states. If `proceed` cancels, the machine is
// left half done.
edit::Edit layOut(Machine& machine, const Metrics& metrics, std::span<const StateHandle> states,
                  const Progress& proceed = {});

// Gives a place to every state that has none. The rest stay put, unless a parent that grows must push them aside.
void placeMissingStates(Machine& machine, const Metrics& metrics);

} // namespace stateyard::layout
