// JSON as a tree that keeps the order of keys, the spelling of numbers and the line of every value.
#pragma once

#include "core/model/declarations.h"
#include "core/support/expected.h"

#include <string>
#include <vector>

namespace stateyard::json {

// Why a file cannot be opened. The line counts from 1, and is 0 if the fault is in no particular line.
struct ReadError {
    std::uint32_t line = 0;
    std::string message;
};

struct Json {
    enum class Kind : std::uint8_t { Null, Bool, Number, String, Array, Object };

    Kind kind = Kind::Null;
    std::uint32_t line = 0;
    std::string key{};  // if it is a member of an object
    std::string text{}; // a string's content, or how any other scalar is written
    std::vector<Json> items{};

    const Json* find(std::string_view member) const;
    double number() const;
};

// Refuses an object that has a key twice, since one of the two would be lost.
Expected<Json, ReadError> parseJson(std::string_view text);

// Each of these gives one line.
std::string toJson(const Json& value);
std::string jsonString(std::string_view text);
std::string jsonLiteral(const Literal& literal);

} // namespace stateyard::json
