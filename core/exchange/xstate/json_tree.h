// Builds, takes apart and prints JSON trees in the ways that XState configs call for.
#pragma once

#include "core/json/json.h"

#include <span>

namespace stateyard::exchange::xstate {

using json::Json;

inline bool isObject(const Json& value) {
    return value.kind == Json::Kind::Object;
}
inline bool isText(const Json& value) {
    return value.kind == Json::Kind::String;
}
inline bool isEmptyList(const Json& value) {
    return value.kind == Json::Kind::Array && value.items.empty();
}

Json objectOf(std::initializer_list<std::pair<std::string_view, Json>> members = {});
Json textOf(std::string_view text);
Json jsonOf(const Literal& literal);
// A config may write a list of one as its item.
Json oneOrList(std::vector<Json> items);

// The items of a list, or else the value itself. Nothing for a null pointer.
std::span<const Json> itemsOf(const Json* value);
// Empty unless there is such a member and it is a string.
std::string textAt(const Json& object, std::string_view key);
bool isTrueAt(const Json& object, std::string_view key);
// Nothing for null, a list or an object.
std::optional<Literal> scalarOf(const Json& value);

// Adds a member, whose key must be new.
void put(Json& object, std::string_view key, Json value);
// The same, unless there are no items.
void putList(Json& object, std::string_view key, std::vector<Json> items);
std::optional<Json> take(Json& object, std::string_view key);

// Indented, with whatever fits on one line kept there.
std::string prettyJson(const Json& value);

} // namespace stateyard::exchange::xstate
