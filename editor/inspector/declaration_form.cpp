// The inspector's fields for an enum, event, function or invariant.
#include "core/edit/enum_values.h"
#include "core/edit/field_renames.h"
#include "core/edit/label_syntax.h"
#include "core/edit/locals.h"
#include "core/edit/symbols.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"
#include "editor/inspector/type_fields.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::inspector {
namespace {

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
    } else if (form.document().machine().declarations.functions[declared.position].body) {
        name.set = [declared, old = name.get](edit::Draft& draft, const std::string& text) {
            edit::renameLocal(draft, {declared, CodePart::Function}, old(draft.machine()), text);
        };
    }
    return name;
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
    const auto hasBody = [whole](const Machine& machine) { return whole.get(machine).body.has_value(); };
    form.dependsOn(hasBody);
    const auto owner =
        whole.as<std::string>([](const Function& function) { return function.body ? "machine" : "game"; },
                              [](Function& function, const std::string& chosen) {
                                  function.body =
                                      chosen == "game" ? std::nullopt : std::optional(function.body.value_or(""));
                              });
    form.addOptions("Its code is", owner, [] {
        return Form::Options{{"In the game", "game"}, {"Here, in the machine", "machine"}};
    });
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
    if (hasBody(form.document().machine()))
        form.addCode("Code", CodePart::Function,
                     whole.as<std::string>([](const Function& function) { return function.body.value_or(""); },
                                           [](Function& function, const std::string& code) { function.body = code; }),
                     "such as return hp < 10");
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

void fillDeclarationForm(Form& form, DeclarationRef declared) {
    const auto one = [&](auto list, const QString& title) {
        form.addHeading(style::iconName(declared.section), title);
        return itemOf(declarationsProperty().member(list), declared.position);
    };
    switch (declared.section) {
    case Section::Enums: fillEnum(form, one(&Declarations::enums, "Enum")); break;
    case Section::Variables: fillVariableForm(form, one(&Declarations::variables, "Variable")); break;
    case Section::Events: fillEvent(form, one(&Declarations::events, "Event")); break;
    case Section::Functions: fillFunction(form, one(&Declarations::functions, "Function")); break;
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
