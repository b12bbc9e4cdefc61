// Reads typed values out of one JSON object. The first wrong one becomes the error, and the rest read as absent.
#pragma once

#include "core/format/keys.h"
#include "core/json/json.h"

#include <span>

namespace stateyard::format {

class ObjectReader {
public:
    // `what` names the object in messages: "a state", "state 'Open'".
    ObjectReader(const json::Json& object, std::string what, std::optional<json::ReadError>& error);

    // A reader for an object inside this one, with the same error.
    ObjectReader inner(const json::Json& object, std::string what) const { return {object, std::move(what), error_}; }
    // Reads the required "name", and from then on calls the object `noun 'name'`.
    std::string name(std::string_view noun);
    const std::string& what() const { return what_; }

    const json::Json* find(std::string_view key) const { return object_.find(key); }
    bool require(std::string_view key) const;
    std::string text(std::string_view key) const;
    bool flag(std::string_view key) const;
    std::optional<double> number(std::string_view key) const;
    std::optional<int> whole(std::string_view key, int min, int max) const;
    std::optional<Literal> literal(std::string_view key) const;
    // Of a value that is under that key, or an item of what is.
    std::optional<Literal> literalIn(const json::Json& value, std::string_view key) const;
    std::optional<Colour> colour(std::string_view key) const;
    // The position of the text among `words`.
    std::optional<std::size_t> oneOf(std::string_view key, std::span<const std::string_view> words) const;
    std::span<const json::Json> list(std::string_view key) const;
    // One text, or a list of them.
    std::vector<std::string> texts(std::string_view key) const;
    ExtraKeys extraKeys(ObjectKind kind) const;

    bool failed() const { return error_.has_value(); }
    void fail(const json::Json& at, std::string_view message) const;
    void failType(const json::Json& value, std::string_view key, std::string_view expected) const;

private:
    const json::Json* typed(std::string_view key, json::Json::Kind kind, std::string_view expected) const;

    const json::Json& object_;
    std::string what_;
    std::optional<json::ReadError>& error_;
};

} // namespace stateyard::format
