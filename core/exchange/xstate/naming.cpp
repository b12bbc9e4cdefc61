#include "core/exchange/xstate/naming.h"

#include "core/exchange/xstate/json_tree.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <algorithm>

namespace stateyard::exchange::xstate {
namespace {

constexpr std::string_view originKeyName = "x-xstate";
constexpr std::string_view starLookalike = "∗";
constexpr std::string_view dotLookalike = "․";

} // namespace

ExtraKey originKey(std::string_view aspect, const Json& value) {
    return {std::string(originKeyName), json::toJson(objectOf({{aspect, value}}))};
}

std::optional<Json> originOf(const ExtraKeys& extra, std::string_view aspect) {
    const auto found = std::ranges::find(extra, originKeyName, &ExtraKey::key);
    if (found == extra.end())
        return std::nullopt;
    auto origin = json::parseJson(found->json);
    return origin ? take(*origin, aspect) : std::nullopt;
}

std::string typeOf(const Json& reference) {
    return isText(reference) ? reference.text : textAt(reference, "type");
}

// XState copies the context by assignment, which would take `__proto__` for the prototype.
std::string contextKeyOf(const Variable& variable) {
    const auto origin = originOf(variable.extra, "key");
    const std::string key = origin ? origin->text : variable.name;
    return key == "__proto__" ? key + '$' : key;
}

Json contextValueOf(const Variable& variable, const Declarations& declarations) {
    if (!variable.type.isCollection())
        return jsonOf(startOf(variable, declarations));
    Json value{.kind = Json::Kind::Array, .items = mapTo<Json>(startItemsOf(variable, declarations), jsonOf)};
    const auto keys = vm::findByName(declarations.enums, variable.type.keyEnum, &Enumeration::name);
    if (variable.type.collection == Collection::Table && keys != declarations.enums.end()) {
        value.kind = Json::Kind::Object;
        for (std::size_t position = 0; position < value.items.size(); ++position)
            value.items[position].key = keys->values[position];
    }
    return value;
}

std::string fieldKeyOf(const std::string& field) {
    return field == "type" || field == "__proto__" ? field + '$' : field;
}

std::string storedEventName(std::string name) {
    if (name.ends_with('.'))
        name.replace(name.size() - 1, 1, dotLookalike);
    return replaceAll(std::move(name), "*", starLookalike);
}

std::string originalEventName(std::string name) {
    return replaceAll(replaceAll(std::move(name), starLookalike, "*"), dotLookalike, ".");
}

std::string originalStateName(std::string name) {
    return replaceAll(std::move(name), "∕", "/");
}

bool isIndexKey(std::string_view key) {
    return !key.empty() && key.size() < 10 && key.find_first_not_of("0123456789") == std::string_view::npos &&
           (key.size() == 1 || key[0] != '0');
}

} // namespace stateyard::exchange::xstate
