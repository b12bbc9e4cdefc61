// An exported file carries the machine that it was made from. Another tool may have edited the file since.
#pragma once

#include "core/format/conversion.h"

#include <functional>

namespace stateyard {

// Exports a machine, and imports the result as the file itself was imported, leaving aside the machine that it carries.
using Reread = std::function<std::optional<Imported>(const Machine&)>;

// The carried machine itself, if the file reads as a fresh export of it does. Otherwise the file as it was `read`, with
// all of the carried machine that the edits leave standing: types, limits, notes, the stage, the spelling of code.
Imported reconcile(const Machine& carried, Imported read, const Reread& reread);

} // namespace stateyard
