#include "core/format/object_reader.h"

#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace stateyard::format {
namespace {

using json::Json;

std::string describeJson(const Json& value) {
    switch (value.kind) {
    case Json::Kind::Array: return "a list";
    case Json::Kind::Object: return "an object";
    case Json::Kind::String: return "the text " + quote(value.text);
    default: return value.text;
    }
}

} // namespace

ObjectReader::ObjectReader(const Json& object, std::string what, std::optional<json::ReadError>& error)
    : object_(object), what_(std::move(what)), error_(error) {
    if (object.kind != Json::Kind::Object)
        fail(object, "expected an object in { }, not " + describeJson(object));
}

void ObjectReader::fail(const Json& at, std::string_view message) const {
    if (!error_)
        error_ = {at.line, fmt::format("{}: {}", what_, message)};
}

void ObjectReader::failType(const Json& value, std::string_view key, std::string_view expected) const {
    fail(value, fmt::format(R"("{}" must be {}, not {})", key, expected, describeJson(value)));
}

const Json* ObjectReader::typed(std::string_view key, Json::Kind kind, std::string_view expected) const {
    const Json* value = find(key);
    if (value == nullptr || value->kind == kind)
        return value;
    failType(*value, key, expected);
    return nullptr;
}

bool ObjectReader::require(std::string_view key) const {
    if (find(key) != nullptr)
        return true;
    std::string message = fmt::format(R"("{}" is missing)", key);
    for (const Json& member : object_.items) {
        if (!didYouMean(member.key, {key}).empty())
            message += "; is " + quote(member.key) + " a typo for it?";
    }
    fail(object_, message);
    return false;
}

std::string ObjectReader::name(std::string_view noun) {
    require("name");
    std::string name = text("name");
    what_ = fmt::format("{} {}", noun, quote(name));
    return name;
}

std::string ObjectReader::text(std::string_view key) const {
    const Json* value = typed(key, Json::Kind::String, "text in double quotes");
    return value != nullptr ? value->text : std::string();
}

bool ObjectReader::flag(std::string_view key) const {
    const Json* value = typed(key, Json::Kind::Bool, "true or false");
    return value != nullptr && value->text == "true";
}

std::optional<double> ObjectReader::number(std::string_view key) const {
    const Json* value = typed(key, Json::Kind::Number, "a number");
    return value != nullptr ? std::optional(value->number()) : std::nullopt;
}

std::optional<int> ObjectReader::whole(std::string_view key, int min, int max) const {
    const auto value = number(key);
    if (!value)
        return std::nullopt;
    if (*value == std::floor(*value) && *value >= min && *value <= max)
        return static_cast<int>(*value);
    failType(*find(key), key, fmt::format("a whole number from {} to {}", min, max));
    return std::nullopt;
}

std::optional<Literal> ObjectReader::literal(std::string_view key) const {
    const Json* value = find(key);
    return value == nullptr ? std::nullopt : literalIn(*value, key);
}

std::optional<Literal> ObjectReader::literalIn(const Json& value, std::string_view key) const {
    switch (value.kind) {
    case Json::Kind::Bool: return value.text == "true";
    case Json::Kind::Number: return value.number();
    case Json::Kind::String: return value.text;
    default: break;
    }
    if (&value == find(key))
        failType(value, key, "a number, a text, true or false");
    else
        fail(value, fmt::format(R"(each item of "{}" must be a number, a text, true or false, not {})", key,
                                describeJson(value)));
    return std::nullopt;
}

std::optional<Colour> ObjectReader::colour(std::string_view key) const {
    const auto colour = parseColour(text(key));
    if (!colour && find(key) != nullptr)
        fail(*find(key), fmt::format(R"("{}" must be written like "#e5484d")", key));
    return colour;
}

std::optional<std::size_t> ObjectReader::oneOf(std::string_view key, std::span<const std::string_view> words) const {
    if (find(key) == nullptr)
        return std::nullopt;
    const std::string word = text(key);
    if (const auto found = std::ranges::find(words, word); found != words.end())
        return found - words.begin();
    fail(*find(key), fmt::format("unknown {} {}{}", key, quote(word), suggestOrList(word, namesOf(words))));
    return std::nullopt;
}

std::span<const Json> ObjectReader::list(std::string_view key) const {
    const Json* value = typed(key, Json::Kind::Array, "a list in [ ]");
    return value != nullptr ? std::span(value->items) : std::span<const Json>();
}

std::vector<std::string> ObjectReader::texts(std::string_view key) const {
    std::vector<std::string> texts;
    const Json* value = find(key);
    if (value == nullptr)
        return texts;
    for (const Json& item : value->kind == Json::Kind::Array ? std::span(value->items) : std::span(value, 1)) {
        if (item.kind != Json::Kind::String)
            failType(item, key, "text in double quotes, or a list of such");
        texts.push_back(item.text);
    }
    return texts;
}

ExtraKeys ObjectReader::extraKeys(ObjectKind kind) const {
    ExtraKeys extra;
    const auto known = keysOf(kind);
    for (const Json& member : object_.items) {
        if (std::ranges::find(known, member.key) == known.end())
            extra.push_back({member.key, json::toJson(member)});
    }
    return extra;
}

} // namespace stateyard::format
