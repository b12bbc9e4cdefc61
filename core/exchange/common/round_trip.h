// An exported file carries the machine that it was made from. Another tool may have edited the file since.
#pragma once

#include "core/format/conversion.h"

#include <functional>

namespace stateyard::exchange::inline common {

// Exports a machine, and imports the result as the file itself was imported, leaving aside the machine that it carries.
using Reimport = std::function<std::optional<format::Imported>(const Machine&)>;

// The carried machine itself, if the file reads as a fresh export of it does. Otherwise the file as it was `read`, with
// all of the carried machine that the edits leave standing: types, limits, notes, the stage, the spelling of code.
format::Imported reconcile(const Machine& carried, format::Imported read, const Reimport& reread);

} // namespace stateyard::exchange::inline common
