// Draws an arrow of a state that has hundreds. They share a trunk beside that state, and branch off above their other
// ends. Nothing is searched for, and other arrows do not avoid them, so each costs the same however many there are.
#pragma once

#include "core/route/route.h"

namespace stateyard::route {

// With more arrows out of it, or more into it, a state is a hub.
constexpr std::size_t mostArrowsOfOrdinaryState = 150;

// The labels of more arrows than this between a hub and one state are below that state, and take this much room.
constexpr int mostLabelsAbove = 2;
int heightOfHubLabels(int count, Size widest);
// Its path and its label.
Route hubRoute(const RouteInputs& needs, const RoutePlan& plan);

} // namespace stateyard::route
