// Slides the segments of a path sideways until none lies on top of another path.
#pragma once

#include "core/route/obstacle_query.h"
#include "core/route/path_search.h"

namespace stateyard::route {

// The search keeps paths apart by itself where they are few. In a crowd it has too few lines to choose from.
void moveToFreeTracks(Polyline& path, const PathRequest& request, ObstacleQuery& drawn);

} // namespace stateyard::route
