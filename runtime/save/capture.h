// From an instance to what a save holds.
#pragma once

#include "runtime/save/saved.h"

namespace stateyard {
class Instance;
}

namespace stateyard::save {

Saved capture(const Instance& instance);

} // namespace stateyard::save
