// The members that are a machine's own, in the dialect. The library calls them, and they call it.
#pragma once

#include "core/generate/lines.h"
#include "core/generate/subject.h"

namespace stateyard::codegen {

// Enums, constants, tables and the host's interface.
Lines declarationsOf(Subject& subject);
// Events as messages: how they are made, checked, sent and saved.
Lines messagesOf(Subject& subject);
// What an instance keeps, and how it is read, written, copied and saved.
Lines memoryOf(Subject& subject);
// How each state is entered, updated and left.
Lines statesOf(Subject& subject);
// How transitions are chosen and taken. It adds the feature `goals` if the library has to work out what to enter.
Lines transitionsOf(Subject& subject);

// The statements that enter what is inside a state, so as to reach the goals.
Lines entryInside(Subject& subject, std::uint32_t state, std::span<const std::uint32_t> goals);
// The statements that leave all that is inside `domain`, given that `from` is active.
Lines exitUpTo(Subject& subject, std::uint32_t domain, std::uint32_t from);
// The call that runs a piece of code, if there is any.
Lines callOf(Subject& subject, CodePart part, std::uint32_t owner);
std::string methodOf(Subject& subject, CodePart part, std::uint32_t owner);
void addCodeMethod(Lines& lines, Subject& subject, CodePart part, std::uint32_t owner);

// The statement that writes a variable or a field to a save.
Lines writingOf(const vm::Cell& cell, const std::string& name, const std::string& value);
// The statement that sets it from `saved`, as far as that fits.
Lines fittingOf(Subject& subject, const vm::Cell& cell, const std::string& target);

} // namespace stateyard::codegen
