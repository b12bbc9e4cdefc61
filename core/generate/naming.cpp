// Names every part of a machine, clear of each other and of all that the generator itself declares.
#include "core/generate/identifiers.h"
#include "core/generate/library.h"
#include "core/generate/spelling.h"
#include "core/generate/subject.h"
#include "stateyard/program.h"

namespace stateyard::codegen {
namespace {

// What the fixed code of either language declares or uses, as far as a name of the machine's could get in its way.
struct FixedWords {
    Words inClass{"IHost",   "Equals",          "Finalize",        "GetHashCode",
                  "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"};
    Words fields;
};

void addFixedWords(FixedWords& words, std::string_view line) {
    // An enum's values have a scope of their own.
    const bool isEnum = line.starts_with("enum ") || line.starts_with("public enum ");
    const std::vector<Token> tokens = tokensOf(isEnum ? line.substr(0, line.find('{') + 1) : line);
    for (std::size_t position = 0; position + 1 < tokens.size(); ++position) {
        const std::string word(tokens[position].text);
        if (tokens[position].kind != Token::Word || tokens[position].isQualified ||
            std::isdigit(static_cast<unsigned char>(word[0])) != 0)
            continue;
        if (word.ends_with('_'))
            words.fields.insert(word);
        // No name of a machine's has a small letter after an underscore, or is all in capitals.
        else if (word.find('_') == std::string::npos && (word == capitalised(word) || tokens[position + 1].text == "("))
            words.inClass.insert(capitalised(word));
    }
}

const FixedWords& fixedWords() {
    static const FixedWords words = [] {
        FixedWords all;
        const auto add = [&all](std::string_view source) {
            for (; !source.empty(); source.remove_prefix(source.find('\n') + 1))
                addFixedWords(all, source.substr(0, source.find('\n')));
        };
        std::ranges::for_each(library(), add);
        add(cppSpelling.primitives);
        add(cSharpSpelling.primitives);
        // An enum's value is in no name's way, and a name that was free must stay so.
        all.inClass.erase("InCallback");
        // The last are macros of Windows that would swallow a constructor.
        all.inClass.insert(
            {"LogLine", "CopyCursor", "ExitWindows", "FreeModule", "LockSegment", "UnlockResource", "Yield"});
        return all;
    }();
    return words;
}

class Namer {
public:
    explicit Namer(Subject& subject) : subject_(subject), tables_(subject.tables), names_(subject.names) {}

    void run() {
        nameStates();
        nameEventsAndTransitions();
        nameVariables();
        nameTypes();
        nameFieldsAndFunctions();
        Scope tags({"Nothing"});
        for (auto& [id, name] : names_.cancelIds)
            name = tags.claim(pascalCase(id));
    }

private:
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
            names_.states.push_back(names_.claim(scope, wanted[state], "state", subject_.program.path(StateId{state})));
    }

    void nameEventsAndTransitions() {
        names_.events.resize(tables_.events.size());
        Scope events;
        for (const std::uint32_t event : subject_.eventOrder) {
            const std::string wanted = event == vm::unknownEvent ? "Unknown" : pascalCase(tables_.events[event].name);
            names_.events[event] = names_.claim(events, wanted, "event", tables_.events[event].name);
        }
        Scope transitions({"Nothing"});
        for (std::uint32_t transition = 0; transition < tables_.transitions.size(); ++transition) {
            const vm::Transition& row = tables_.transitions[transition];
            const std::string trigger = subject_.triggerOf(transition);
            std::string wanted = names_.states[row.source] + (trigger.empty() ? "" : pascalCase(trigger));
            if (row.targets.count > 0)
                wanted += "To" + names_.states[subject_.list(row.targets).front()];
            names_.transitions.push_back(transitions.claim(wanted));
        }
    }

    void nameVariables() {
        Scope fields(fixedWords().fields);
        Scope variables({"getHashCode", "getType"});
        for (const vm::Cell& variable : tables_.variables) {
            names_.variables.push_back(
                names_.claim(variables, "get" + pascalCase(variable.name), "variable", variable.name).substr(3));
            const std::string field = uncapitalised(names_.variables.back()) + '_';
            names_.variableFields.push_back(fields.claim(fields.isFree(field) ? field : "own" + capitalised(field)));
        }
    }

    void nameTypes() {
        Scope& types = names_.inClass = Scope(fixedWords().inClass);
        std::string own = pascalCase(tables_.name);
        if (own.starts_with('_'))
            own = "Machine" + own.substr(1);
        names_.machine = types.claim(types.isFree(own) ? own : own + "Machine");
        for (const vm::Enumeration& enumeration : tables_.enumerations) {
            names_.enums.push_back(names_.claim(types, pascalCase(enumeration.name), "enum", enumeration.name));
            Scope values;
            auto& valueNames = names_.enumValues.emplace_back();
            for (const std::string& value : enumeration.values)
                valueNames.push_back(names_.claim(values, pascalCase(value), "value", value));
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
        std::vector<const vm::Cell*> plainFirst = subject_.fields;
        std::ranges::stable_partition(plainFirst, [this](const vm::Cell* field) { return !hasNamesake(*field); });
        names_.eventFields.resize(plainFirst.size());
        for (const vm::Cell* field : plainFirst)
            names_.eventFields[field->key] = names_.claim(fields, nameWantedBy(*field), "field", field->name);
        Scope functions = lowerCaseScope({"onLog", "onFault", "iHost", "finalize"});
        for (const vm::Function& function : tables_.functions) {
            names_.functions.push_back(names_.claim(functions, camelCase(function.name), "function", function.name));
            Scope parameters = lowerCaseScope({});
            auto& parameterNames = names_.parameters.emplace_back();
            for (const vm::Cell& parameter : function.parameters)
                parameterNames.push_back(parameters.claim(camelCase(parameter.name)));
        }
    }

    Subject& subject_;
    const vm::Tables& tables_;
    Naming& names_;
};

} // namespace

const std::string& Naming::member(std::string_view verb, const std::string& part) {
    const auto [entry, isNew] = members.try_emplace({std::string(verb), part});
    if (!isNew)
        return entry->second;
    const std::string wanted = capitalised(std::string(verb)) + part;
    const bool isTheGames = verb == "send" || verb == "get" || verb == "set";
    return entry->second = uncapitalised(isTheGames ? claim(inClass, wanted, "method", uncapitalised(wanted))
                                                    : inClass.claim(wanted));
}

std::string Naming::claim(Scope& scope, const std::string& wanted, std::string_view kind, std::string_view own) {
    std::string name = scope.claim(wanted);
    if (name != wanted)
        numbered.push_back(
            fmt::format("the {} '{}' is called {} in code, since its plain name is taken", kind, own, name));
    return name;
}

const Words& namesOfTheClass() {
    return fixedWords().inClass;
}

void giveNames(Subject& subject) {
    Namer(subject).run();
}

} // namespace stateyard::codegen
