// The part of the evaluator for sets, tables and lists.
#include "tests/runtime/reference/evaluator.h"

#include <algorithm>

namespace stateyard::reference {

const Variable* Evaluator::collectionIn(const language::Expr& name) const {
    if (name.kind != language::ExprKind::Name || !collections.contains(name.text))
        return nullptr;
    return &*std::ranges::find(declarations_.variables, name.text, &Variable::name);
}

const std::vector<std::string>& Evaluator::valuesOf(const std::string& enumeration) const {
    return std::ranges::find(declarations_.enums, enumeration, &Enumeration::name)->values;
}

std::vector<Datum> Evaluator::initialItems(const Variable& collection) const {
    const bool isList = collection.type.collection == Collection::List;
    std::vector<Datum> items(isList ? 0 : valuesOf(collection.type.keyEnum).size(), initialValue(collection));
    for (const InitialItem& item : collection.initialItems) {
        const Datum value =
            fitted(collection, std::visit([](const auto& one) { return Datum(one); }, item.value), false);
        if (isList) {
            items.push_back(value);
            continue;
        }
        const std::vector<std::string>& keys = valuesOf(collection.type.keyEnum);
        items[std::ranges::find(keys, item.key.value_or(show(value))) - keys.begin()] = item.key ? value : true;
    }
    return items;
}

std::vector<Datum> Evaluator::itemsIn(const language::Expr& literal, const Variable& collection, bool fits) {
    std::vector<Datum> items;
    for (const language::Expr& given : literal.operands) {
        const Datum value = evaluate(given.kind == language::ExprKind::RecordField ? given.operands[0] : given);
        items.push_back(fits ? fitted(collection, value, collection.clamp) : value);
    }
    if (collection.type.collection == Collection::List)
        return items;
    std::vector<Datum> byKey;
    for (const std::string& key : valuesOf(collection.type.keyEnum)) {
        const auto written = std::ranges::find(literal.operands, key, &language::Expr::text) - literal.operands.begin();
        byKey.push_back(collection.type.collection == Collection::Set ? std::ranges::count(items, Datum(key)) > 0
                                                                      : items[written]);
    }
    return byKey;
}

Datum Evaluator::keyIn(const language::Expr& access) {
    return access.kind == language::ExprKind::Member ? Datum(access.text) : evaluate(access.operands[1]);
}

Datum& Evaluator::itemAt(const Variable& collection, const Datum& key) {
    std::vector<Datum>& items = collections[collection.name];
    if (const auto* index = std::get_if<std::int32_t>(&key)) {
        if (*index < 0 || *index >= std::ssize(items))
            throw Failure{FaultKind::BadIndex};
        return items[*index];
    }
    const std::vector<std::string>& keys = valuesOf(collection.type.keyEnum);
    return items[std::ranges::find(keys, show(key)) - keys.begin()];
}

Datum Evaluator::member(const language::Expr& access) {
    const Variable& collection = *collectionIn(access.operands[0]);
    const std::vector<Datum>& items = collections[collection.name];
    if (collection.type.collection == Collection::Table)
        return itemAt(collection, access.text);
    return static_cast<std::int32_t>(access.text == "size" ? std::ranges::count(items, Datum(true))
                                                           : std::ssize(items));
}

Datum Evaluator::method(const language::Expr& call) {
    const std::string& name = call.text;
    surroundings_.saw("." + name + "()");
    const Variable& collection = *collectionIn(call.operands[0]);
    const Datum given = call.operands.size() > 1 ? evaluate(call.operands[1]) : Datum();
    std::vector<Datum>& items = collections[collection.name];
    if (name == "join") {
        std::string text = joined(collection, show(given));
        if (std::ssize(text) > declarations_.capacities.stringBytes)
            throw Failure{FaultKind::StringTooLong};
        return text;
    }
    if (name == "has")
        return itemAt(collection, given);
    if (name == "add" || name == "delete")
        return itemAt(collection, given) = name == "add";
    if (name == "clear") {
        std::ranges::fill(items, false);
        return {};
    }
    if (name == "push") {
        const Datum added = fitted(collection, given, collection.clamp);
        if (std::ssize(items) == collection.capacity)
            throw Failure{FaultKind::ListFull};
        return items.emplace_back(added);
    }
    if (name == "pop" || name == "shift") {
        if (items.empty())
            throw Failure{FaultKind::ListEmpty};
        const auto taken = name == "pop" ? items.end() - 1 : items.begin();
        Datum item = *taken;
        items.erase(taken);
        return item;
    }
    const auto found = std::ranges::find(items, fitted(collection.type, {}, {}, given, false));
    if (name == "includes")
        return found != items.end();
    return static_cast<std::int32_t>(found == items.end() ? -1 : found - items.begin());
}

std::string Evaluator::joined(const Variable& collection, const std::string& separator) const {
    const std::vector<Datum>& items = collections.at(collection.name);
    std::string text;
    bool isFirst = true;
    for (std::size_t position = 0; position < items.size(); ++position) {
        if (collection.type.collection == Collection::Set && !std::get<bool>(items[position]))
            continue;
        text += std::exchange(isFirst, false) ? "" : separator;
        if (collection.type.collection != Collection::List)
            text += valuesOf(collection.type.keyEnum)[position] +
                    (collection.type.collection == Collection::Table ? ": " : "");
        text += collection.type.collection == Collection::Set ? "" : show(items[position]);
    }
    return text;
}

} // namespace stateyard::reference
