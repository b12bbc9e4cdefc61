// A machine's guards, actions and times as the bodies of methods, which give false after a fault.
#pragma once

#include "core/generate/lines.h"
#include "core/generate/subject.h"

namespace stateyard::codegen {

// A guard gives its value, and a block true.
Lines bodyOf(Subject& subject, const ParsedCode& code);

// It starts the timer, with at most `mostLeft` to go.
Lines bodyOfTimer(Subject& subject, std::uint32_t transition);

} // namespace stateyard::codegen
