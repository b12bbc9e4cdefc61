#include "editor/inspector/type_fields.h"

#include "core/edit/symbols.h"
#include "core/simulate/literals.h"
#include "editor/base/qt_conversions.h"

namespace stateyard::inspector {
namespace {

TypeName withItemType(const TypeName& whole, const TypeName& item) {
    return {item.kind, item.enumeration, whole.collection, whole.keyEnum};
}

// Limits and an initial value that the new type cannot have go with the old one.
template <typename Typed>
void addTypeOf(Form& form, const Property<Typed>& whole) {
    const auto retype = [](Typed& typed, const std::string& text) {
        const TypeName before = std::exchange(typed.type, withItemType(typed.type, TypeName::parse(text)));
        if (before == typed.type || (before.isNumber() && typed.type.isNumber()))
            return;
        typed.min = typed.max = std::nullopt;
        if constexpr (requires { typed.initial; }) {
            typed.clamp = typed.type.isNumber();
            if (before.kind != TypeKind::Enum || typed.type.kind != TypeKind::Enum) {
                typed.initial.reset();
                typed.initialItems.clear();
            }
        }
    };
    form.addOptions(
        "Type", whole.template as<std::string>([](const Typed& typed) { return typed.type.itemType().text(); }, retype),
        [&machine = form.document().machine()] { return typeOptions(machine); });
}

template <typename Typed>
void addLimitsOf(Form& form, const Property<Typed>& whole) {
    const auto add = [&](const QString& caption, std::optional<double> Typed::*limit) {
        auto property = whole.template as<std::string>(
            [limit](const Typed& typed) { return typed.*limit ? toText(*(typed.*limit)) : std::string(); },
            [limit](Typed& typed, const std::string& text) { typed.*limit = simulate::parseNumber(text); });
        property.check = refuseUnlessNumber;
        form.addLine(caption, property, "no limit");
    };
    const Typed now = whole.get(form.document().machine());
    if (now.type.isNumber() || now.min || now.max) {
        form.addRow([&] {
            add("Min", &Typed::min);
            add("Max", &Typed::max);
        });
    }
}

} // namespace

void addName(Form& form) {
    const auto declared = std::get<DeclarationRef>(form.element());
    const auto get = [declared](const Machine& machine) {
        return edit::declaredNames(machine.declarations, declared.section)[declared.position];
    };
    form.addLine("Name", {get,
                          [declared](edit::Draft& draft, const std::string& name) {
                              edit::renameDeclaration(draft, declared, name);
                          },
                          [&machine = form.document().machine(), declared, get](const std::string& name) {
                              return edit::whyNotRename(machine, {declared.section, get(machine)}, name);
                          }});
}

std::optional<std::string> refuseUnlessNumber(const std::string& text) {
    return text.empty() || simulate::parseNumber(text)
               ? std::nullopt
               : std::optional<std::string>("Type a number such as 3 or 1.5, or nothing.");
}

Form::Options enumOptions(const Machine& machine) {
    Form::Options options;
    for (const Enumeration& enumeration : machine.declarations.enums)
        options.emplace_back(toQt(enumeration.name), enumeration.name);
    return options;
}

Form::Options typeOptions(const Machine& machine) {
    Form::Options options = enumOptions(machine);
    options.insert(options.begin(), {{"bool", "bool"}, {"int", "int"}, {"float", "float"}, {"string", "string"}});
    return options;
}

Form::Options valueOptions(const Machine& machine, const TypeName& type) {
    Form::Options values;
    if (type.kind == TypeKind::Bool)
        values = {{"false", "false"}, {"true", "true"}};
    const auto& enums = machine.declarations.enums;
    if (const auto found = std::ranges::find(enums, type.enumeration, &Enumeration::name); found != enums.end()) {
        for (const std::string& value : found->values)
            values.emplace_back(toQt(value), value);
    }
    return values;
}

void addType(Form& form, const Property<Variable>& whole) {
    addTypeOf(form, whole);
}

void addType(Form& form, const Property<Field>& whole) {
    addTypeOf(form, whole);
}

void addLimits(Form& form, const Property<Variable>& whole) {
    addLimitsOf(form, whole);
}

void addLimits(Form& form, const Property<Field>& whole) {
    addLimitsOf(form, whole);
}

} // namespace stateyard::inspector
