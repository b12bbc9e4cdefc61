// The names and expressions that an export uses for features that SCXML lacks, and that an import recognises.
#pragma once

#include <string_view>

namespace stateyard::exchange::scxml {

constexpr const char* scxmlNamespace = "http://www.w3.org/2005/07/scxml";
constexpr const char* creatorNamespace = "http://www.qt.io/2015/02/scxml-ext";
constexpr const char* ownNamespace = "urn:stateyard:1";

constexpr const char* embeddedMachineElement = "stateyard:machine";
constexpr const char* editorInfo = "qt:editorinfo";

// <scxml> can have no code, transitions or regions, so these states stand in for it.
constexpr const char* wrapperId = "stateyard.machine";
constexpr const char* regionsId = "stateyard.regions";
constexpr const char* finishId = "stateyard.done";

constexpr const char* updateEvent = "stateyard.update";
// A number follows each of these.
constexpr std::string_view timerEvent = "stateyard.timer.";
constexpr std::string_view periodVariable = "stateyard_period_";

constexpr std::string_view weightFunction = "stateyard_weight_";

// The condition of a weighted transition passes its own weight and those after it. The first that is enabled makes the
// draw, and until the drawn one is reached, no other transition is taken.
constexpr std::string_view takesFunction = "stateyard_takes";
constexpr std::string_view takesScript =
    "all => { const first = stateyard_drawn ? 0 : all[0](); if (first > 0) stateyard_drawn = "
    "all[stateyard_pick(all.map((one, at) => at === 0 ? first : Math.max(one(), 0)), Math.random())]; "
    "if (stateyard_drawn !== all[0]) return false; stateyard_drawn = null; return true; }";
constexpr std::string_view drawnVariable = "stateyard_drawn";
constexpr std::string_view notDrawn = "!stateyard_drawn";
constexpr std::string_view weightScriptStart = "() => ";

// A script cannot raise, send, cancel or log, so it lists those calls, and a <foreach> after it makes them.
constexpr std::string_view callsVariable = "stateyard_calls";
constexpr std::string_view callVariable = "stateyard_call";

constexpr std::string_view notOwnEvent = "_event.name.indexOf('stateyard.') !== 0";
// Before the first event, `_event` does not exist.
constexpr std::string_view eventNameOrNothing = "(typeof _event === 'object' ? _event.name : '')";
constexpr std::string_view dtOrZero =
    "(typeof _event === 'object' && _event.name === 'stateyard.update' ? _event.data.dt : 0)";
constexpr std::string_view hostFunctionMark = "/* the game supplies this */";

} // namespace stateyard::exchange::scxml
