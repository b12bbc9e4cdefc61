// The inspector's fields for a state that uses a machine, and for a wire.
#include "core/support/containers.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/use_commands.h"
#include "editor/inspector/form.h"

namespace stateyard::inspector {
namespace {

// The used machine's variable, with the value that this use gives it.
Property<Variable> settingOf(const Property<Use>& use, const Variable& declared) {
    const auto read = [declared](const Use& whole) {
        Variable variable = declared;
        if (const auto given = std::ranges::find(whole.settings, declared.name, &Setting::name);
            given != whole.settings.end())
            std::tie(variable.initial, variable.initialItems) = std::tie(given->value, given->items);
        return variable;
    };
    const auto write = [declared](Use& whole, const Variable& variable) {
        const Setting wanted{declared.name, variable.initial, variable.initialItems};
        const auto given = std::ranges::find(whole.settings, declared.name, &Setting::name);
        const bool isUsual = wanted == Setting{declared.name, declared.initial, declared.initialItems} ||
                             (!wanted.value && !declared.type.isCollection());
        if (isUsual)
            std::erase_if(whole.settings, [&](const Setting& one) { return one.name == declared.name; });
        else if (given == whole.settings.end())
            whole.settings.push_back(wanted);
        else
            *given = wanted;
    };
    return use.as<Variable>(read, write);
}

std::string sharedWith(const Use& use, const std::string& inner) {
    const auto found = std::ranges::find(use.shared, inner, &SharedVariable::inner);
    return found != use.shared.end() ? found->outer : "";
}

// Gives its name.
std::string declareLike(edit::Draft& draft, Variable variable, const Machine& used) {
    Declarations& declarations = draft.declarations();
    for (const Enumeration& one : used.declarations.enums) {
        const bool isNeeded = one.name == variable.type.enumeration || one.name == variable.type.keyEnum;
        if (isNeeded && std::ranges::count(declarations.enums, one.name, &Enumeration::name) == 0)
            declarations.enums.push_back(one);
    }
    const std::string stem = variable.name;
    for (int number = 2; std::ranges::count(declarations.variables, variable.name, &Variable::name) > 0; ++number)
        variable.name = stem + std::to_string(number);
    variable.handle = draft.newVariableHandle();
    variable.id.clear();
    variable.note.clear();
    return declarations.variables.emplace_back(std::move(variable)).name;
}

void addSharing(Form& form, const Property<Use>& use, const Variable& declared, const Machine& used) {
    // No variable can have this name.
    static const std::string newVariable = "+";
    const auto write = [inner = declared.name](Use& whole, const std::string& outer) {
        std::erase_if(whole.shared, [&](const SharedVariable& one) { return one.inner == inner; });
        if (outer.empty())
            return;
        whole.shared.push_back({inner, outer});
        std::erase_if(whole.settings, [&](const Setting& one) { return one.name == inner; });
    };
    const auto options = [&machine = form.document().machine(), type = declared.type] {
        Form::Options all{{"Not shared", ""}};
        for (const Variable& outer : machine.declarations.variables) {
            if (outer.type == type)
                all.emplace_back(toQt(outer.name), outer.name);
        }
        all.emplace_back("A new variable here", newVariable);
        return all;
    };
    auto outer =
        use.as<std::string>([inner = declared.name](const Use& whole) { return sharedWith(whole, inner); }, write);
    outer.set = [set = outer.set, declared, &used](edit::Draft& draft, const std::string& name) {
        set(draft, name == newVariable ? declareLike(draft, declared, used) : name);
    };
    form.addOptions("Share " + toQt(declared.name) + " with", outer, options);
}

// A name that the used machine lacks has no field, so it gets a way to be removed.
void addUnknownNames(Form& form, const Property<Use>& use, const Machine& used) {
    document::Document& document = form.document();
    const Use now = use.get(document.machine());
    std::vector<std::string> names = mapTo<std::string>(now.settings, [](const Setting& one) { return one.name; });
    std::ranges::transform(now.shared, std::back_inserter(names), &SharedVariable::inner);
    for (const std::string& name : names) {
        if (std::ranges::count(used.declarations.variables, name, &Variable::name) > 0)
            continue;
        form.addWidget(widgets::makeButton(
            "Remove " + toQt(name) + ", which it does not have",
            [&document, use, name] {
                Use rest = use.get(document.machine());
                std::erase_if(rest.settings, [&](const Setting& one) { return one.name == name; });
                std::erase_if(rest.shared, [&](const SharedVariable& one) { return one.inner == name; });
                document.edit("Remove setting", [&](edit::Draft& draft) { use.set(draft, rest); });
            },
            "link"));
    }
}

void addVariables(Form& form, const Property<Use>& use, const Machine& used) {
    const Use now = use.get(form.document().machine());
    for (const bool areConstants : {true, false}) {
        if (std::ranges::count(used.declarations.variables, areConstants, &Variable::isConstant) > 0)
            form.addCaption(areConstants ? "Its constants" : "Its variables, and their first values");
        for (const Variable& variable : used.declarations.variables) {
            const bool isShared = !sharedWith(now, variable.name).empty();
            if (variable.isConstant != areConstants)
                continue;
            const auto addFields = [&] {
                if (!isShared)
                    addInitialValue(form, settingOf(use, variable), used);
                if (isShared || !areConstants)
                    addSharing(form, use, variable, used);
            };
            if (variable.type.isCollection())
                addFields();
            else
                form.addRow(addFields);
        }
    }
}

} // namespace

void addUseFields(Form& form, StateHandle handle) {
    document::Document& document = form.document();
    const auto use = propertyOf(handle).as<Use>([](const State& state) { return *state.use; },
                                                [](State& state, const Use& value) { state.use = value; });
    form.dependsOn([handle](const Machine& machine) {
        const Use now = machine[handle].use.value_or(Use{});
        const UsedFile* file = machine.fileUsedBy(handle);
        const auto isUnknown = [file](const Setting& one) {
            return file != nullptr && file->machine &&
                   std::ranges::count(file->machine->declarations.variables, one.name, &Variable::name) == 0;
        };
        return std::tuple(now.shared, std::ranges::count_if(now.settings, isUnknown),
                          file != nullptr ? file->text : "");
    });
    form.addRow([&] {
        form.addLine("Uses the file", use.member(&Use::file));
        form.addWidget(widgets::makeIconButton("open", "Locate the file", [&document, use] {
            emit document.locateRequested(use.get(document.machine()).file);
        }));
    });
    form.addCheckBox("Object: it has events of its own", use.member(&Use::isObject));
    if (document.machine().usedBy(handle) == nullptr)
        return;
    // The document may read the file again while the form is up.
    const std::shared_ptr<const Machine> used = document.machine().fileUsedBy(handle)->machine;
    form.addWidget(widgets::makeButton("Go inside", [&document, handle, used] { document.revealInUse({{handle}}); }));
    addUnknownNames(form, use, *used);
    addVariables(form, use, *used);
    form.addCaption("The state itself");
}

void fillWireForm(Form& form, TransitionHandle handle) {
    const document::Document& document = form.document();
    const Property<Transition> whole = propertyOf(handle);
    form.addHeading("wire", "Wire");
    form.addUnknownKeys(whole.member(&Transition::extra));
    const auto portsOfKind = [&document](bool isOutput) {
        return [&document, isOutput] {
            Form::Options options;
            for (const document::Port& port : document::allPorts(document)) {
                if (port.isOutput == isOutput)
                    options.emplace_back(toQt(port.event), port.event);
            }
            for (const Event& own : document.machine().declarations.events)
                options.emplace_back(toQt(own.name), own.name);
            return options;
        };
    };
    form.addOptions(
        "On the event",
        whole.as<std::string>([](const Transition& wire) { return wire.wireFrom(); },
                              [](Transition& wire, const std::string& event) { wire.trigger = OnEvents{{event}}; }),
        portsOfKind(true));
    form.addOptions("Send the event",
                    whole.as<std::string>([](const Transition& wire) { return *wire.wireTo; },
                                          [](Transition& wire, const std::string& event) { wire.wireTo = event; }),
                    portsOfKind(false));
    form.addWidget(widgets::makeLabel("Fields that have the same name in both events are carried along.", "quiet"));
    form.addText("Note", whole.member(&Transition::note), "shown when you point at the wire");
}

} // namespace stateyard::inspector
