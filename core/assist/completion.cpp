#include "core/assist/completion.h"

#include "core/edit/label_syntax.h"
#include "core/edit/symbols.h"
#include "core/support/text.h"

namespace stateyard::assist {
namespace {

constexpr std::size_t mostChoices = 8;

const std::vector<Completion>& builtIn() {
    static const std::vector<Completion> words{{"event.", "a field of the event"},
                                               {"In('", "whether a state is active"},
                                               {"raise('", "an event, at once"},
                                               {"send('", "an event, later"},
                                               {"cancel('", "a sent event"},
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
                                               {"eventName", "string"},
                                               {"dt", "seconds in this update"},
                                               {"true", "bool"},
                                               {"false", "bool"}};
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

} // namespace

CompletionIndex::CompletionIndex(const Machine& machine, const StateNames& names, StateHandle scope) {
    const Declarations& declarations = machine.declarations;
    for (const Variable& variable : declarations.variables)
        words_.push_back({variable.name, variable.type.text()});
    for (const Function& function : declarations.functions)
        words_.push_back({function.name + (function.parameters.empty() ? "()" : "("), "function"});
    words_.insert(words_.end(), builtIn().begin(), builtIn().end());
    for (const Enumeration& enumeration : declarations.enums) {
        for (const std::string& value : enumeration.values)
            values_.push_back({value, enumeration.name});
    }
    for (const Event& event : declarations.events) {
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
    triggers_.insert(triggers_.end(), {{"after ", "a time, such as 3s"}, {"every ", "a period, such as 250ms"}});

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
}

Completions CompletionIndex::inQuotes(std::string_view code, std::size_t quoteMark) const {
    const std::string_view before = trimmed(code.substr(0, quoteMark));
    const std::string_view typed = code.substr(quoteMark + 1);
    Completions found;
    if (before.ends_with("In("))
        found = matching(states_, typed);
    else if (before.ends_with("raise(") || before.ends_with("send("))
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
    return inWord ? matching(words_, typed) : Completions();
}

Completions CompletionIndex::inLabel(std::string_view line) const {
    const edit::LabelParts parts = edit::splitLabel(line);
    for (const auto& code : {parts.action, parts.guard, parts.delay}) {
        if (code)
            return code->data() + code->size() == line.data() + line.size() ? inCode(*code) : Completions();
    }
    std::string_view typed = parts.trigger.substr(parts.trigger.rfind(',') + 1);
    typed.remove_prefix(std::min(typed.find_first_not_of(' '), typed.size()));
    return matching(triggers_, typed);
}

Completions CompletionIndex::inStateName(std::string_view text) const {
    return matching(states_, text);
}

} // namespace stateyard::assist
