#include "core/exchange/xstate/json_tree.h"

#include <algorithm>

namespace stateyard::exchange::xstate {
namespace {

constexpr std::ptrdiff_t pageWidth = 110;

// Negative if the value does not fit.
std::ptrdiff_t roomAfter(const Json& value, std::ptrdiff_t room) {
    room -= std::ssize(value.key) + std::ssize(value.text) + (value.key.empty() ? 4 : 8);
    for (auto item = value.items.begin(); item != value.items.end() && room >= 0; ++item)
        room = roomAfter(*item, room);
    return room;
}

void printJson(const Json& value, std::size_t indent, std::string& text) {
    if (value.items.empty() || roomAfter(value, pageWidth - static_cast<std::ptrdiff_t>(indent)) >= 0) {
        text += json::toJson(value);
        return;
    }
    text += isObject(value) ? '{' : '[';
    for (const Json& item : value.items) {
        text.append(&item == value.items.data() ? "\n" : ",\n").append(indent + 2, ' ');
        if (isObject(value))
            text += json::jsonString(item.key) + ": ";
        printJson(item, indent + 2, text);
    }
    text.append("\n").append(indent, ' ') += isObject(value) ? '}' : ']';
}

} // namespace

Json objectOf(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json object{.kind = Json::Kind::Object};
    for (const auto& [key, value] : members)
        put(object, key, value);
    return object;
}

Json textOf(std::string_view text) {
    return {.kind = Json::Kind::String, .text = std::string(text)};
}

Json jsonOf(const Literal& literal) {
    if (const auto* text = std::get_if<std::string>(&literal))
        return textOf(*text);
    return {.kind = std::holds_alternative<bool>(literal) ? Json::Kind::Bool : Json::Kind::Number,
            .text = json::jsonLiteral(literal)};
}

Json oneOrList(std::vector<Json> items) {
    return items.size() == 1 ? std::move(items.front()) : Json{.kind = Json::Kind::Array, .items = std::move(items)};
}

std::span<const Json> itemsOf(const Json* value) {
    if (value == nullptr)
        return {};
    return value->kind == Json::Kind::Array ? std::span(value->items) : std::span(value, 1);
}

std::string textAt(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    return member != nullptr && isText(*member) ? member->text : std::string();
}

bool isTrueAt(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    return member != nullptr && scalarOf(*member) == Literal(true);
}

std::optional<Literal> scalarOf(const Json& value) {
    switch (value.kind) {
    case Json::Kind::Bool: return value.text == "true";
    case Json::Kind::Number: return value.number();
    case Json::Kind::String: return value.text;
    default: return std::nullopt;
    }
}

void put(Json& object, std::string_view key, Json value) {
    value.key = key;
    object.items.push_back(std::move(value));
}

void putList(Json& object, std::string_view key, std::vector<Json> items) {
    if (!items.empty())
        put(object, key, oneOrList(std::move(items)));
}

std::optional<Json> take(Json& object, std::string_view key) {
    const auto member = std::ranges::find(object.items, key, &Json::key);
    if (member == object.items.end())
        return std::nullopt;
    Json taken = std::move(*member);
    object.items.erase(member);
    return taken;
}

std::string prettyJson(const Json& value) {
    std::string text;
    printJson(value, 0, text);
    return text + '\n';
}

} // namespace stateyard::exchange::xstate
