// The inspector's fields for an enum, variable, event, function or invariant.
#include "core/edit/enum_values.h"
#include "core/edit/field_renames.h"
#include "core/edit/label_syntax.h"
#include "core/edit/symbols.h"
#include "core/simulate/literals.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"
#include "editor/inspector/form.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::inspector {
namespace {

std::optional<std::string> refuseUnlessNumber(const std::string& text) {
    return text.empty() || simulate::parseNumber(text)
               ? std::nullopt
               : std::optional<std::string>("Type a number such as 3 or 1.5, or nothing.");
}

Form::Options typeOptions(const Machine& machine) {
    Form::Options options{{"bool", "bool"}, {"int", "int"}, {"float", "float"}, {"string", "string"}};
    for (const Enumeration& enumeration : machine.declarations.enums)
        options.emplace_back(toQt(enumeration.name), enumeration.name);
    return options;
}

// Limits and an initial value that the new type cannot have go with the old one.
template <typename Typed>
void addType(Form& form, const Property<Typed>& whole) {
    const auto retype = [](Typed& typed, const std::string& text) {
        const TypeName before = std::exchange(typed.type, TypeName::parse(text));
        if (before == typed.type || (before.isNumber() && typed.type.isNumber()))
            return;
        typed.min = typed.max = std::nullopt;
        if constexpr (requires { typed.initial; }) {
            typed.clamp = typed.type.isNumber();
            if (before.kind != TypeKind::Enum || typed.type.kind != TypeKind::Enum)
                typed.initial.reset();
        }
    };
    form.addOptions("Type",
                    whole.template as<std::string>([](const Typed& typed) { return typed.type.text(); }, retype),
                    [&machine = form.document().machine()] { return typeOptions(machine); });
}

template <typename Typed>
void addLimits(Form& form, const Property<Typed>& whole) {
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

void addInitialValue(Form& form, const Property<Variable>& whole) {
    const Machine& machine = form.document().machine();
    const TypeName type = whole.get(machine).type;
    const auto options = [&machine, type] { return valueOptions(machine, type); };
    const auto read = [options](const Variable& variable) {
        if (variable.initial)
            return toText(valueOf(*variable.initial));
        return options().empty() ? std::string() : options().front().second;
    };
    const auto write = [](Variable& variable, const std::string& text) {
        if (variable.type.isNumber())
            variable.initial = simulate::parseNumber(text);
        else
            variable.initial = variable.type.kind == TypeKind::Bool ? Literal(text == "true") : Literal(text);
    };
    auto initial = whole.as<std::string>(read, write);
    if (type.isNumber())
        initial.check = refuseUnlessNumber;
    if (type.isNumber() || type.kind == TypeKind::String)
        form.addLine("Initial value", initial, type.isNumber() ? "nearest to 0" : "empty");
    else
        form.addOptions("Initial value", initial, options);
}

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

Property<std::string> nameOfField(const Form& form, const Property<Field>& field, std::size_t position) {
    Property<std::string> name = field.member(&Field::name);
    const auto declared = std::get<DeclarationRef>(form.element());
    name.check = [&machine = form.document().machine(), declared, position](const std::string& text) {
        return edit::whyNotRenameField(machine, declared, position, text);
    };
    if (declared.section == Section::Events) {
        name.set = [declared, position](edit::Draft& draft, const std::string& text) {
            edit::renameField(draft, declared.position, position, text);
        };
    }
    return name;
}

void fillVariable(Form& form, const Property<Variable>& whole) {
    form.dependsOn(
        [whole](const Machine& machine) { return std::pair(whole.get(machine).handle, whole.get(machine).type); });
    form.addUnknownKeys(whole.member(&Variable::extra));
    addName(form);
    form.addRow([&] {
        addType(form, whole);
        addInitialValue(form, whole);
    });
    addLimits(form, whole);
    if (whole.get(form.document().machine()).type.isNumber())
        form.addCheckBox("Clamp: keep it between min and max", whole.member(&Variable::clamp));
    form.addCheckBox("Input: the game writes it", whole.member(&Variable::input));
    form.addText("Note", whole.member(&Variable::note));
    form.addLine("Id for saved games", whole.member(&Variable::id), "automatic");
}

void addFields(Form& form, const Property<std::vector<Field>>& list, const std::string& noun) {
    document::Document& document = form.document();
    form.dependsOn([list](const Machine& machine) {
        std::vector<bool> numeric;
        for (const Field& field : list.get(machine))
            numeric.push_back(field.type.isNumber());
        return numeric;
    });
    const auto change = [&document, list](const QString& title, const std::function<void(std::vector<Field>&)>& how) {
        std::vector<Field> fields = list.get(document.machine());
        how(fields);
        document.edit(title, [&](edit::Draft& draft) { list.set(draft, fields); });
    };
    const std::size_t count = list.get(document.machine()).size();
    for (std::size_t position = 0; position < count; ++position) {
        const Property<Field> field = itemOf(list, position);
        form.addRow([&] {
            form.addLine(toQt(noun), nameOfField(form, field, position));
            addType(form, field);
            form.addWidget(widgets::makeIconButton("remove", "Remove", [change, position] {
                change("Remove", [position](auto& fields) {
                    fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(position));
                });
            }));
        });
        if (noun == "Field")
            addLimits(form, field);
        form.addUnknownKeys(field.member(&Field::extra));
    }
    const QString title = "Add a " + toQt(noun).toLower();
    form.addWidget(widgets::makeButton(title, [&form, change, title, noun] {
        form.captionToFocus = toQt(noun);
        change(title, [](auto& fields) {
            fields.push_back({fields.empty() ? "value" : "value" + std::to_string(fields.size() + 1)});
        });
    }));
}

void fillEvent(Form& form, const Property<Event>& whole) {
    form.addUnknownKeys(whole.member(&Event::extra));
    addName(form);
    addFields(form, whole.member(&Event::fields), "Field");
    form.addCheckBox("Internal: the game never sends it", whole.member(&Event::internal));
    form.addText("Note", whole.member(&Event::note));
}

void fillFunction(Form& form, const Property<Function>& whole) {
    form.addUnknownKeys(whole.member(&Function::extra));
    addName(form);
    addFields(form, whole.member(&Function::parameters), "Parameter");
    const auto returns = whole.as<std::string>(
        [](const Function& function) { return function.returns ? function.returns->text() : std::string(); },
        [](Function& function, const std::string& text) {
            function.returns = text.empty() ? std::nullopt : std::optional(TypeName::parse(text));
        });
    form.addOptions("Returns", returns, [&machine = form.document().machine()] {
        Form::Options options = typeOptions(machine);
        options.insert(options.begin(), {"nothing", ""});
        return options;
    });
    form.addText("Note", whole.member(&Function::note));
}

void fillEnum(Form& form, const Property<Enumeration>& whole) {
    addName(form);
    const std::size_t position = std::get<DeclarationRef>(form.element()).position;
    form.addLine("Values, with commas between",
                 {[whole](const Machine& machine) { return edit::joinList(whole.get(machine).values); },
                  [position](edit::Draft& draft, const std::string& text) {
                      edit::setEnumValues(draft, position, edit::splitList(text));
                  },
                  [&machine = form.document().machine(), position](const std::string& text) {
                      return edit::whyNotSetValues(machine, position, edit::splitList(text));
                  }});
}

} // namespace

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

void fillDeclarationForm(Form& form, DeclarationRef declared) {
    const auto one = [&](auto list, const QString& title) {
        form.addHeading(style::iconName(declared.section), title);
        return itemOf(declarationsProperty().member(list), declared.position);
    };
    switch (declared.section) {
    case Section::Enums: fillEnum(form, one(&Declarations::enums, "Enum")); break;
    case Section::Variables: fillVariable(form, one(&Declarations::variables, "Variable")); break;
    case Section::Events: fillEvent(form, one(&Declarations::events, "Event")); break;
    case Section::Functions: fillFunction(form, one(&Declarations::functions, "Function of the game")); break;
    case Section::Invariants:
        form.addCode("Must be true after every step", CodePart::Invariant, one(&Declarations::invariants, "Invariant"),
                     "a condition");
        break;
    }
    QPushButton* remove = widgets::makeButton(
        "Delete", [&document = form.document()] { document::deleteSelection(document); }, "row");
    remove->setIcon(style::icon("delete", &style::Theme::error));
    form.addWidget(remove);
}

} // namespace stateyard::inspector
