// Lowers the code that a designer wrote, and makes each run-time error that it can meet a check with its place.
#pragma once

#include "core/lower/context.h"

namespace stateyard::lower {

// Gives the new function. For a time, that starts its timer.
std::uint32_t lowerCode(Context& context, const DesignersCode& code);

// The limits of a variable or a field, which are infinite where its type's own will do.
ir::Bounds limitsOf(const vm::Cell& cell);
// The value as a cell takes it: clamped, or checked against those limits.
Node limited(Builder& builder, const vm::Cell& cell, Node value, ir::Bounds limits);
// Gives each field of the event the value nearest to zero, where that is not zero itself.
Node defaultFields(const vm::Event& event, ir::Storage storage);

} // namespace stateyard::lower
