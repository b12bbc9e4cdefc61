// Values as people type them in a scenario or a form.
#pragma once

#include "core/model/declarations.h"
#include "core/support/expected.h"
#include "runtime/vm/tables.h"
#include "stateyard/program.h"

#include <chrono>

namespace stateyard::simulate {

// A number, with `s` or `ms` if it is a time. Times come out in seconds.
std::optional<double> parseNumber(std::string_view text);

Expected<std::uint64_t, std::string> parseSeed(std::string_view text);

// The value that `text` gives a variable, field or result, or why it gives none. Limits are not checked.
Expected<Literal, std::string> parseLiteral(const vm::Tables& tables, const vm::Cell& cell, std::string_view text);

// Those of the event, or of the nearest that the program names.
const std::vector<vm::Cell>& declaredFields(const Program& program, std::string_view event);

// False, zero (or the nearest number allowed), no text, or an enum's first value.
Literal defaultValueOf(const vm::Tables& tables, const vm::Cell& cell);

// Every value of a bool or an enum, as text. Empty for other types.
std::vector<std::string> valuesOf(const vm::Tables& tables, const vm::Cell& cell);

// As a guard would have it: text is in single quotes.
std::string asCode(Value value);

// In double quotes if it is text that needs them.
std::string scenarioText(Value value);
std::string scenarioText(std::chrono::nanoseconds time);

} // namespace stateyard::simulate
