// Reads a machine file's "stage".
#pragma once

#include "core/format/object_reader.h"

namespace stateyard::format {

Stage readStage(const ObjectReader& object);

} // namespace stateyard::format
