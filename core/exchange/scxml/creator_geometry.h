// Qt Creator's <qt:editorinfo>. A state's `geometry` is x;y;rx;ry;w;h: its origin, from its parent's origin, then its
// box from its own. Bends are measured from where the arrow starts, and a label from the middle of the arrow.
#pragma once

#include "core/model/machine.h"

#include <pugixml.hpp>

namespace stateyard::exchange::scxml {

// Each adds to the element what the state or transition has of places and colour.
void writeGeometry(pugi::xml_node element, const State& state);
void writeGeometry(pugi::xml_node element, const Machine& machine, const Transition& transition);
// A box around the machine's states, for a state that stands for the machine. Their places stay as they are.
void writeFrame(pugi::xml_node element, const Machine& machine, int margin);

} // namespace stateyard::exchange::scxml
