// The inspector's fields for a variable, which may be a set, a table or a list.
#include "core/edit/label_syntax.h"
#include "core/simulate/literals.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/inspector/type_fields.h"

namespace stateyard::inspector {
namespace {

constexpr int usualCapacity = 8;
// By Collection.
constexpr std::array<const char*, 4> holdings{"One value", "A set of an enum's values", "A table: a value for each key",
                                              "A list"};

Literal literalFrom(const TypeName& type, const std::string& text) {
    if (type.isNumber())
        return simulate::parseNumber(text).value_or(0);
    return type.kind == TypeKind::Bool ? Literal(text == "true") : Literal(text);
}

// A set or a table needs an enum, so a machine without one gets one.
void setCollection(edit::Draft& draft, std::size_t position, Collection collection) {
    Declarations& declarations = draft.declarations();
    Variable& variable = declarations.variables[position];
    TypeName& type = variable.type;
    if (type.collection == collection)
        return;
    if (type.collection == Collection::Set)
        type = {TypeKind::Enum, type.keyEnum};
    const bool isKeyed = collection == Collection::Set || collection == Collection::Table;
    if (isKeyed && declarations.enums.empty())
        declarations.enums.push_back({"Item", {"first", "second"}});
    const std::string keys = type.keyEnum.empty() ? type.enumeration : type.keyEnum;
    type.keyEnum = !isKeyed ? "" : (keys.empty() ? declarations.enums.front().name : keys);
    type.collection = collection;
    if (collection == Collection::Set) {
        type = {TypeKind::Bool, {}, collection, type.keyEnum};
        variable.min = variable.max = std::nullopt;
        variable.clamp = false;
    }
    variable.capacity = collection == Collection::List ? std::optional(usualCapacity) : std::nullopt;
    variable.initial.reset();
    variable.initialItems.clear();
}

void addHolding(Form& form, const Property<Variable>& whole) {
    const std::size_t position = std::get<DeclarationRef>(form.element()).position;
    form.addOptions("Holds",
                    {[whole](const Machine& machine) -> std::string {
                         return holdings[indexOf(whole.get(machine).type.collection)];
                     },
                     [position](edit::Draft& draft, const std::string& chosen) {
                         setCollection(draft, position,
                                       static_cast<Collection>(std::ranges::find(holdings, chosen) - holdings.begin()));
                     }},
                    [] {
                        return mapTo<Form::Options::value_type>(
                            holdings, [](const char* one) { return Form::Options::value_type(one, one); });
                    });
}

void addKeys(Form& form, const Property<Variable>& whole, const QString& caption) {
    const auto write = [](Variable& variable, const std::string& name) {
        if (std::exchange(variable.type.keyEnum, name) != name)
            variable.initialItems.clear();
    };
    form.addOptions(caption,
                    whole.as<std::string>([](const Variable& variable) { return variable.type.keyEnum; }, write),
                    [&machine = form.document().machine()] { return enumOptions(machine); });
}

// `value` is empty where none is given.
void addValue(Form& form, const QString& caption, const TypeName& type, const Property<std::optional<Literal>>& value,
              const QString& numberHint, const Machine& declaring) {
    const auto options = [&declaring, type] { return valueOptions(declaring, type); };
    const auto read = [options](const std::optional<Literal>& given) {
        if (given)
            return toText(valueOf(*given));
        return options().empty() ? std::string() : options().front().second;
    };
    const auto write = [type](std::optional<Literal>& given, const std::string& text) {
        given = text.empty() && type.isNumber() ? std::nullopt : std::optional(literalFrom(type, text));
    };
    auto text = value.as<std::string>(read, write);
    if (type.isNumber())
        text.check = refuseUnlessNumber;
    if (type.isNumber() || type.kind == TypeKind::String)
        form.addLine(caption, text, type.isNumber() ? numberHint : "empty");
    else
        form.addOptions(caption, text, options);
}

// The items stay in the enum's order. A member of a set is its own key.
Property<std::optional<Literal>> itemAt(const Property<Variable>& whole, const Form::Options& keys,
                                        const std::string& key) {
    const auto keyOf = [](const InitialItem& item) { return item.key.value_or(toText(valueOf(item.value))); };
    const auto read = [=](const Variable& variable) {
        const auto found = std::ranges::find(variable.initialItems, key, keyOf);
        return found == variable.initialItems.end() ? std::nullopt : std::optional(found->value);
    };
    const auto write = [=](Variable& variable, const std::optional<Literal>& value) {
        std::erase_if(variable.initialItems, [&](const InitialItem& item) { return keyOf(item) == key; });
        if (value)
            variable.initialItems.push_back(
                {variable.type.collection == Collection::Table ? std::optional(key) : std::nullopt, *value});
        std::ranges::stable_sort(variable.initialItems, {}, [&](const InitialItem& item) {
            return std::ranges::find(keys, keyOf(item), &Form::Options::value_type::second);
        });
    };
    return whole.as<std::optional<Literal>>(read, write);
}

void addKeyedItems(Form& form, const QString& title, const Property<Variable>& whole, const TypeName& type,
                   const Machine& declaring) {
    const Form::Options keys = valueOptions(declaring, {TypeKind::Enum, type.keyEnum});
    const bool isSet = type.collection == Collection::Set;
    form.addCaption(title);
    const auto add = [&](std::size_t position) {
        const auto& [caption, key] = keys[position];
        const auto item = itemAt(whole, keys, key);
        if (isSet)
            form.addCheckBox(caption,
                             item.as<bool>([](const std::optional<Literal>& given) { return given.has_value(); },
                                           [member = key](std::optional<Literal>& given, bool isIn) {
                                               given = isIn ? std::optional<Literal>(member) : std::nullopt;
                                           }));
        else
            addValue(form, caption, type.itemType(), item, "default", declaring);
    };
    const std::size_t perRow = isSet ? 1 : 3;
    for (std::size_t first = 0; first < keys.size(); first += perRow) {
        form.addRow([&] {
            for (std::size_t position = first; position < std::min(first + perRow, keys.size()); ++position)
                add(position);
        });
    }
}

void addListItems(Form& form, const QString& caption, const Property<Variable>& whole, const TypeName& type,
                  const Machine& declaring) {
    const auto read = [](const Variable& variable) {
        return edit::joinList(mapTo<std::string>(variable.initialItems,
                                                 [](const InitialItem& item) { return toText(valueOf(item.value)); }));
    };
    const auto write = [type](Variable& variable, const std::string& text) {
        variable.initialItems = mapTo<InitialItem>(edit::splitList(text), [&](const std::string& item) {
            return InitialItem{std::nullopt, literalFrom(type, item)};
        });
        variable.capacity = std::max(variable.capacity.value_or(1), static_cast<int>(variable.initialItems.size()));
    };
    auto items = whole.as<std::string>(read, write);
    items.check = [&declaring, type](const std::string& text) -> std::optional<std::string> {
        const Form::Options values = valueOptions(declaring, type);
        for (const std::string& item : edit::splitList(text)) {
            if (type.isNumber()
                    ? !simulate::parseNumber(item)
                    : !values.empty() && std::ranges::count(values, item, &Form::Options::value_type::second) == 0)
                return quote(item) + " is not " + (type.isNumber() ? "a number." : "a value of " + type.text() + ".");
        }
        return std::nullopt;
    };
    form.addLine(caption + ", with commas between", items, "empty");
}

} // namespace

void addInitialValue(Form& form, const Property<Variable>& whole, const Machine& declaring) {
    const Variable variable = whole.get(form.document().machine());
    if (variable.type.collection == Collection::List)
        addListItems(form, toQt(variable.name), whole, variable.type.itemType(), declaring);
    else if (variable.type.isCollection())
        addKeyedItems(form, toQt(variable.name), whole, variable.type, declaring);
    else
        addValue(form, toQt(variable.name), variable.type, whole.member(&Variable::initial), "nearest to 0", declaring);
}

void fillVariableForm(Form& form, const Property<Variable>& whole) {
    form.dependsOn(
        [whole](const Machine& machine) { return std::pair(whole.get(machine).handle, whole.get(machine).type); });
    const Machine& machine = form.document().machine();
    const TypeName type = whole.get(machine).type;
    form.dependsOn([type](const Machine& now) { return valueOptions(now, {TypeKind::Enum, type.keyEnum}); });
    form.addUnknownKeys(whole.member(&Variable::extra));
    addName(form);
    addHolding(form, whole);
    form.addRow([&] {
        if (type.collection == Collection::Set || type.collection == Collection::Table)
            addKeys(form, whole, type.collection == Collection::Set ? "Members" : "Keys");
        if (type.collection != Collection::Set)
            addType(form, whole);
        if (type.collection == Collection::List)
            form.addInteger("Capacity",
                            whole.as<int>([](const Variable& list) { return list.capacity.value_or(0); },
                                          [](Variable& list, int capacity) { list.capacity = capacity; }),
                            1, largestListCapacity);
        if (!type.isCollection())
            addValue(form, "Initial value", type, whole.member(&Variable::initial), "nearest to 0", machine);
    });
    addLimits(form, whole);
    if (type.collection == Collection::List) {
        addListItems(form, "Initial items", whole, type.itemType(), machine);
    } else if (type.isCollection()) {
        addKeyedItems(form, type.collection == Collection::Set ? "In the set at the start" : "Initial values", whole,
                      type, machine);
        form.addCaption("Options");
    }
    if (type.isNumber())
        form.addCheckBox("Clamp: keep it between min and max", whole.member(&Variable::clamp));
    // Each rules out the other.
    const auto exclusive = [&whole](bool Variable::*own, bool Variable::*other) {
        return whole.as<bool>([own](const Variable& variable) { return variable.*own; },
                              [own, other](Variable& variable, bool isOn) {
                                  variable.*own = isOn;
                                  variable.*other = variable.*other && !isOn;
                              });
    };
    form.addCheckBox("Constant: code cannot change it", exclusive(&Variable::isConstant, &Variable::input));
    form.addCheckBox("Input: the game writes it", exclusive(&Variable::input, &Variable::isConstant));
    form.addText("Note", whole.member(&Variable::note));
    form.addLine("Id for saved games", whole.member(&Variable::id), "automatic");
}

} // namespace stateyard::inspector
