#include "core/assist/completion.h"

#include "core/compose/event_interface.h"
#include "core/edit/code_tokens.h"
#include "core/edit/label_syntax.h"
#include "core/edit/symbols.h"
#include "core/language/built_ins.h"
#include "core/language/methods.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <ranges>

namespace stateyard::assist {
namespace {

constexpr std::size_t mostChoices = 8;

const std::vector<Completion>& builtIn() {
    static const std::vector<Completion> words{{"event.", "a field of the event"},
                                               {"In('", "whether a state is active"},
                                               {"raise('", "an event, at once"},
                                               {"send('", "an event, later"},
                                               {"cancel('", "a sent event"},
                                               {"emit('", "an event, to the outside"},
                                               {"log(", "a line of text"},
                                               {"random()", "from 0 up to 1"},
                                               {"randomInt(", "low, high"},
                                               {"min(", "the smaller"},
                                               {"max(", "the larger"},
                                               {"abs(", "without its sign"},
                                               {"clamp(", "value, low, high"},
                                               {"floor(", "down to an int"},
                                               {"round(", "to the nearest int"},
                                               {"pow(", "base, exponent"},
                                               {"sqrt(", "square root"},
                                               {"ceil(", "up to an int"},
                                               {"sign(", "-1, 0 or 1"},
                                               {"lerp(", "from, to, part"},
                                               {"hypot(", "length of x, y"},
                                               {"sin(", "of radians"},
                                               {"cos(", "of radians"},
                                               {"atan2(", "y, x: the angle"},
                                               {"Math.PI", "3.14159"},
                                               {"eventName", "string"},
                                               {"dt", "seconds in this update"},
                                               {"true", "bool"},
                                               {"false", "bool"},
                                               {"let ", "a local"},
                                               {"const ", "a local that keeps its value"},
                                               {"for (const ", "item of a set, a list or an enum"},
                                               {"for (let i = 0; i < ", "a counted loop"},
                                               {"break", "leaves the loop"},
                                               {"continue", "to the next turn"}};
    return words;
}

bool startsAlike(std::string_view text, std::string_view typed) {
    const auto fold = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return std::ranges::equal(text.substr(0, typed.size()), typed, {}, fold, fold);
}

Completions matching(const std::vector<Completion>& all, std::string_view typed) {
    Completions found{typed.size()};
    for (auto choice = all.begin(); choice != all.end() && found.choices.size() < mostChoices; ++choice) {
        if (startsAlike(choice->text, typed) && choice->text != typed &&
            std::ranges::find(found.choices, choice->text, &Completion::text) == found.choices.end())
            found.choices.push_back(*choice);
    }
    return found;
}

std::optional<std::size_t> openQuoteIn(std::string_view code) {
    std::optional<std::size_t> open;
    for (std::size_t position = 0; position < code.size(); ++position) {
        if (open && code[position] == '\\')
            ++position;
        else if (open && code[position] == code[*open])
            open.reset();
        else if (!open && (code[position] == '\'' || code[position] == '"'))
            open = position;
    }
    return open;
}

std::vector<Completion> valuesOf(const Declarations& declarations, const std::string& enumeration) {
    const auto found = std::ranges::find(declarations.enums, enumeration, &Enumeration::name);
    if (found == declarations.enums.end())
        return {};
    return mapTo<Completion>(found->values, [&](const std::string& value) { return Completion{value, enumeration}; });
}

std::vector<Completion> membersOf(const TypeName& type, const Declarations& declarations) {
    std::vector<Completion> members;
    if (type.collection == Collection::Table)
        std::ranges::copy_if(valuesOf(declarations, type.keyEnum), std::back_inserter(members), language::isIdentifier,
                             &Completion::text);
    else
        members.push_back({std::string(language::sizeWordOf(type.collection)), "how many items it has"});
    for (const language::MethodInfo& method : language::methods) {
        if (method.of == type.collection || method.of == Collection::None)
            members.push_back({std::string(method.name) + (method.takes == language::MethodInfo::Nothing ? "()" : "("),
                               std::string(method.meaning)});
    }
    return members;
}

} // namespace

CompletionIndex::CompletionIndex(const Machine& machine, const StateNames& names, StateHandle scope) {
    addWordsOfCode(machine.declarations);
    addUses(machine, names, scope);
    addEvents(machine);
    addStates(machine, names, scope);
}

void CompletionIndex::addUses(const Machine& machine, const StateNames& names, StateHandle scope) {
    for (const std::string& outcome : scope == rootState ? std::vector<std::string>() : machine.outcomesOf(scope))
        triggers_.push_back({"done " + edit::joinList({outcome}), "when it ends so"});
    compose::EventInterfaces interfaces;
    for (const StateHandle state : machine.usedFiles.empty() ? std::vector<StateHandle>() : machine.subtree()) {
        const Machine* const used = machine.usedBy(state);
        if (used == nullptr)
            continue;
        const std::string& name = machine[state].name;
        const std::string lead = machine[state].isObject() ? name + "." : "";
        for (const std::string& event : interfaces.of(*used).inputs)
            events_.push_back({lead + event, "event of " + name});
        for (const StateHandle inner : used->subtree()) {
            if (inner != rootState)
                usedStates_.push_back({names.spell(state, scope) + "/" + used->path(inner), "in " + used->name()});
        }
        if (lead.empty())
            continue;
        for (const std::string& event : interfaces.of(*used).outputs)
            events_.push_back({lead + event, "emitted by " + name});
        words_.push_back({lead, "object"});
        for (const Variable& variable : used->declarations.variables)
            collections_[name].members.push_back({variable.name, variable.type.text()});
    }
}

void CompletionIndex::addWordsOfCode(const Declarations& declarations) {
    for (const Variable& variable : declarations.variables) {
        const TypeName& type = variable.type;
        words_.push_back({variable.name, (variable.isConstant ? "constant " : "") + type.text()});
        if (type.isCollection())
            collections_[variable.name] = {
                membersOf(type, declarations),
                valuesOf(declarations, type.keyEnum.empty() ? type.enumeration : type.keyEnum)};
        if (type.isCollection() && type.collection != Collection::Table)
            loopSources_.push_back(words_.back());
    }
    for (const Completion& word : builtIn()) {
        const language::BuiltIn* function = language::findBuiltIn(word.text.substr(0, word.text.find('(')));
        if (function != nullptr && function->define != nullptr)
            maths_.push_back(word);
    }
    maths_.push_back({"PI", "3.14159"});
    for (const Function& function : declarations.functions)
        words_.push_back({function.name + (function.parameters.empty() ? "()" : "("), "function"});
    words_.insert(words_.end(), builtIn().begin(), builtIn().end());
    for (const Enumeration& enumeration : declarations.enums) {
        loopSources_.push_back({enumeration.name, "enum"});
        for (const std::string& value : enumeration.values)
            values_.push_back({value, enumeration.name});
    }
}

void CompletionIndex::addEvents(const Machine& machine) {
    for (const Event& event : machine.declarations.events) {
        events_.push_back({event.name, "event"});
        for (const Field& field : event.fields)
            fields_.push_back({field.name, field.type.text() + ", of " + event.name});
    }
    for (const edit::Symbol& symbol : edit::symbolsUsed(machine)) {
        if (symbol.section == Section::Events)
            events_.push_back({symbol.name, "event"});
    }
    for (const Completion& event : events_)
        triggers_.push_back({edit::joinList({event.text}), event.detail});
    triggers_.insert(triggers_.end(), {{"after ", "a time, such as 3s"},
                                       {"every ", "a period, such as 250ms"},
                                       {"weight(", "its chance; or type 30%"}});
}

void CompletionIndex::addStates(const Machine& machine, const StateNames& names, StateHandle scope) {

    std::vector<StateHandle> states = machine.subtree();
    std::ranges::stable_partition(states,
                                  [&](StateHandle state) { return machine[state].parent == machine[scope].parent; });
    for (const StateHandle state : states) {
        if (state == rootState)
            continue;
        const StateHandle parent = machine[state].parent;
        states_.push_back({names.spell(state, scope), parent == rootState ? "state" : "in " + machine[parent].name});
        if (machine[state].kind == StateKind::Final && parent != rootState)
            triggers_.push_back({edit::joinList({names.spellPattern(DoneEvent{parent}, scope)}), "when it finishes"});
    }
    states_.insert(states_.end(), usedStates_.begin(), usedStates_.end());
}

void CompletionIndex::addParameters(const std::vector<Field>& parameters) {
    for (const Field& parameter : std::views::reverse(parameters))
        words_.insert(words_.begin(), {parameter.name, parameter.type.text()});
    words_.push_back({"return ", "ends the function"});
}

Completions CompletionIndex::inQuotes(std::string_view code, std::size_t quoteMark) const {
    const std::string_view before = trimmed(code.substr(0, quoteMark));
    const std::string_view typed = code.substr(quoteMark + 1);
    const std::vector<language::Token> tokens = language::tokenize(before);
    const auto owner =
        collections_.find(language::tokenAt(tokens, tokens.size() - (before.ends_with('[') ? 2 : 4)).text);
    Completions found;
    if (owner != collections_.end() && (before.ends_with('[') || before.ends_with('(')))
        found = matching(owner->second.values, typed);
    else if (before.ends_with("In("))
        found = matching(states_, typed);
    else if (before.ends_with("raise(") || before.ends_with("emit(") || before.ends_with("send("))
        found = matching(events_, typed);
    else if (!before.ends_with("log(") && !before.ends_with("cancel("))
        found = matching(values_, typed);
    for (Completion& choice : found.choices)
        choice.text =
            language::stringLiteral(choice.text, code[quoteMark]).substr(1) + (before.ends_with("In(") ? ")" : "");
    return found;
}

Completions CompletionIndex::inCode(std::string_view code) const {
    if (const auto open = openQuoteIn(code))
        return inQuotes(code, *open);
    const std::vector<language::Token> tokens = language::tokenize(code);
    const bool inWord = !tokens.empty() && tokens.back().kind == language::TokenKind::Name &&
                        tokens.back().span.offset + tokens.back().span.length == code.size();
    const std::string_view typed = inWord ? code.substr(tokens.back().span.offset) : std::string_view();
    if (code.substr(0, code.size() - typed.size()).ends_with("event."))
        return matching(fields_, typed);
    const std::size_t position = tokens.size() - (inWord ? 1 : 0);
    const language::Token& before = language::tokenAt(tokens, position - 1);
    if (before.is(".")) {
        const std::string& owner = language::tokenAt(tokens, position - 2).text;
        const auto collection = collections_.find(owner);
        if (collection != collections_.end())
            return matching(collection->second.members, typed);
        return owner == "Math" ? matching(maths_, typed) : Completions();
    }
    if (language::isLoopSource(tokens, position))
        return matching(loopSources_, typed);
    if (!inWord || before.isWord("let") || before.isWord("const"))
        return {};
    auto words = mapTo<Completion>(language::localsDeclaredIn(tokens), [](const std::string& name) {
        return Completion{name, "local"};
    });
    words.insert(words.end(), words_.begin(), words_.end());
    return matching(words, typed);
}

Completions CompletionIndex::inLabel(std::string_view line) const {
    const edit::LabelParts parts = edit::splitLabel(line);
    for (const auto& code : {parts.action, parts.guard, parts.weight, parts.delay}) {
        if (code && code->data() + code->size() == line.data() + line.size())
            return inCode(*code);
    }
    if (parts.guard || parts.weight)
        return {};
    std::string_view typed = parts.trigger.substr(parts.trigger.rfind(',') + 1);
    typed.remove_prefix(std::min(typed.find_first_not_of(' '), typed.size()));
    return matching(triggers_, typed);
}

Completions CompletionIndex::inStateName(std::string_view text) const {
    return matching(states_, text);
}

} // namespace stateyard::assist
