#include "core/generate/names.h"

#include <fmt/core.h>

namespace stateyard::generate {
namespace {

class Namer {
public:
    Namer(const compile::Context& context, CodeNames& names)
        : context_(context), tables_(context.tables), names_(names) {}

    void run() {
        names_.enums = {"State", "Event", "Transition_", "CancelId_"};
        names_.values.resize(ir::FirstOwnEnum);
        nameStates();
        nameEvents();
        nameTransitions();
        nameVariables();
        nameTypes();
        nameFieldsAndFunctions();
        nameMethods();
        Scope tags({"Nothing"});
        for (const std::string& id : tables_.cancelIds)
            names_.values[ir::CancelIds].push_back(tags.claim(pascalCase(id)));
    }

private:
    // For a name that the game sees. `kind` and `own` are as in "the event 'hit'".
    std::string claim(Scope& scope, const std::string& wanted, std::string_view kind, std::string_view own) {
        std::string name = scope.claim(wanted);
        if (name != wanted)
            names_.numbered.push_back(
                fmt::format("the {} '{}' is called {} in code, since its plain name is taken", kind, own, name));
        return name;
    }

    // States of the same name are told apart by as many of their ancestors' names as it takes.
    void nameStates() {
        std::vector<std::string> wanted;
        std::vector<std::uint32_t> above; // the next ancestor to go by
        for (const std::string& name : tables_.stateNames) {
            above.push_back(tables_.states[wanted.size()].parent);
            wanted.push_back(wanted.empty() ? "Root" : pascalCase(name));
        }
        const std::vector<std::string> plain = wanted;
        for (bool grew = true; std::exchange(grew, false);) {
            std::map<std::string, std::set<std::uint32_t>> branches;
            for (std::size_t state = 0; state < wanted.size(); ++state)
                branches[wanted[state]].insert(state == 0 ? vm::none : above[state]);
            for (std::size_t state = 1; state < wanted.size(); ++state) {
                if (branches[wanted[state]].size() == 1 || above[state] == 0)
                    continue;
                wanted[state] =
                    plain[above[state]] + "_" + wanted[state].substr(wanted[state].starts_with('_') ? 1 : 0);
                above[state] = tables_.states[above[state]].parent;
                grew = true;
            }
        }
        Scope scope;
        for (std::uint32_t state = 0; state < wanted.size(); ++state)
            names_.values[ir::States].push_back(
                claim(scope, wanted[state], "state", context_.machine.path(context_.sources.states[state])));
    }

    void nameEvents() {
        Scope events;
        for (const vm::Event& event : tables_.events)
            names_.values[ir::Events].push_back(
                claim(events, event.name.empty() ? "Unknown" : pascalCase(event.name), "event", event.name));
    }

    // By what they do and not by their number, so that an edit changes few of them.
    void nameTransitions() {
        const std::vector<std::string>& states = names_.values[ir::States];
        Scope transitions({"Nothing"});
        for (const vm::Transition& row : tables_.transitions) {
            const std::size_t trigger = row.label.find('(');
            std::string wanted =
                states[row.source] + (trigger == std::string::npos ? "" : pascalCase(row.label.substr(trigger)));
            if (row.targets.count > 0)
                wanted += "To" + states[tables_.lists[row.targets.first]];
            names_.values[ir::Transitions].push_back(transitions.claim(wanted));
        }
    }

    // "Gate/tries" for "Playing/Gate/tries", unless another ends so too.
    std::string shortNameOf(const std::string& variable) const {
        const std::string end = endOf(variable);
        return endings_.count(end) == 1 ? end : variable;
    }

    static std::string endOf(const std::string& variable) {
        const std::size_t last = variable.rfind('/');
        return last == std::string::npos ? variable : variable.substr(variable.rfind('/', last - 1) + 1);
    }

    void nameVariables() {
        for (const vm::Cell& variable : tables_.variables)
            endings_.insert(endOf(variable.name));
        Scope variables({"getHashCode", "getType"});
        for (const vm::Cell& variable : tables_.variables)
            names_.variables.push_back(
                claim(variables, "get" + pascalCase(shortNameOf(variable.name)), "variable", variable.name).substr(3));
    }

    void nameTypes() {
        std::string own = pascalCase(tables_.name);
        if (own.starts_with('_'))
            own = "Machine" + own.substr(1);
        names_.machine = inClass_.claim(inClass_.isFree(own) ? own : own + "Machine");
        for (const vm::Enumeration& enumeration : tables_.enumerations) {
            names_.enums.push_back(claim(inClass_, pascalCase(enumeration.name), "enum", enumeration.name));
            Scope values;
            auto& valueNames = names_.values.emplace_back();
            for (const std::string& value : enumeration.values)
                valueNames.push_back(claim(values, pascalCase(value), "value", value));
        }
    }

    // To a use. A machine's own internal events do have their methods.
    bool isPrivate(std::size_t event) const { return privateEvents_.contains(tables_.events[event].name); }

    void nameMethods() {
        const std::vector<Event>& events = context_.machine.declarations.events;
        for (std::size_t position = 0; position < events.size(); ++position) {
            if (events[position].internal && context_.sources.isPasted(DeclarationRef{Section::Events, position}))
                privateEvents_.insert(events[position].name);
        }
        const auto method = [this](const std::string& wanted) {
            return claim(inClass_, wanted, "method", uncapitalised(wanted));
        };
        for (std::size_t event = 0; event < tables_.events.size(); ++event) {
            const bool isOwn = event == vm::unknownEvent || tables_.events[event].name.starts_with(doneEventPrefix) ||
                               tables_.events[event].emits != vm::none || isPrivate(event);
            names_.senders.push_back(isOwn ? "" : method("Send" + names_.values[ir::Events][event]));
        }
        for (const std::string& variable : names_.variables) {
            names_.getters.push_back(method("Get" + variable));
            names_.setters.push_back(method("Set" + variable));
        }
        for (const vm::Cell& cell : tables_.variables) {
            const std::string& variable = names_.variables[names_.clearers.size()];
            const bool isList = cell.collection == Collection::List;
            names_.lengthGetters.push_back(isList ? method("Get" + variable + "Length") : "");
            names_.clearers.push_back(isList || cell.collection == Collection::Set ? method("Clear" + variable) : "");
        }
    }

    // In a script without capitals, these could come out as the name of a type.
    Scope lowerCaseScope(Words taken) const {
        taken.insert(names_.enums.begin(), names_.enums.end());
        taken.insert(names_.machine);
        return Scope(std::move(taken));
    }

    bool hasNamesake(const vm::Cell& field) const { return std::ranges::count(tables_.fieldNames, field.name) > 1; }

    // Fields that differ only in their types are told apart by those.
    std::string nameWantedBy(const vm::Cell& field) const {
        if (!hasNamesake(field))
            return camelCase(field.name);
        const bool isEnum = field.type.kind == TypeKind::Enum;
        return camelCase(
            field.name + " " +
            (isEnum ? tables_.enumerations[field.type.enumeration].name : TypeName{field.type.kind}.text()));
    }

    void nameFieldsAndFunctions() {
        // They are also the parameters of the methods that send events.
        Scope fields = lowerCaseScope({"eventId", "eventName", "message", "messageFor", "send"});
        std::vector<const vm::Cell*> plainFirst = fieldsByKey(tables_);
        std::ranges::stable_partition(plainFirst, [this](const vm::Cell* field) { return !hasNamesake(*field); });
        names_.fields.resize(plainFirst.size());
        for (const vm::Cell* field : plainFirst)
            names_.fields[field->key] = claim(fields, nameWantedBy(*field), "field", field->name);
        Scope functions = lowerCaseScope({"onLog", "onFault", "iHost", "finalize"});
        for (const vm::Function& function : tables_.functions) {
            names_.functions.push_back(claim(functions, camelCase(function.name), "function", function.name));
            Scope parameters = lowerCaseScope({});
            auto& parameterNames = names_.parameters.emplace_back();
            for (const vm::Cell& parameter : function.parameters)
                parameterNames.push_back(parameters.claim(camelCase(parameter.name)));
        }
    }

    const compile::Context& context_;
    const vm::Tables& tables_;
    CodeNames& names_;
    Scope inClass_{publicNames()};
    Words privateEvents_;
    std::multiset<std::string> endings_;
};

} // namespace

const Words& publicNames() {
    static const Words names = wordsOf(
        "ActiveLeaf ActiveLeafCount Attach Describe Event Fault FaultKind Host IHost IsActive IsFinished IsStarted "
        "Message "
        "MessageFor NameOf NanosecondsToDeadline Outcome Restore Restored RollBack Save Seed Send Snapshot Start State "
        "Emitted ISharedHost SharedHost StateRestored "
        "TakeSnapshot Update UpdateNanoseconds "
        // Every class of C# has these.
        "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString "
        // These macros of Windows would swallow a constructor.
        "CopyCursor ExitWindows FreeModule LockSegment UnlockResource Yield");
    return names;
}

CodeNames::CodeNames(const compile::Context& context) {
    Namer(context, *this).run();
}

std::vector<const vm::Cell*> fieldsByKey(const vm::Tables& tables) {
    std::vector<const vm::Cell*> fields(tables.fieldNames.size());
    for (const vm::Event& event : tables.events) {
        for (const vm::Cell& field : event.fields)
            fields[field.key] = &field;
    }
    return fields;
}

} // namespace stateyard::generate
