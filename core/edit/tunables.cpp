#include "core/edit/tunables.h"

#include "core/edit/numbers_in_code.h"
#include "core/language/lexer.h"
#include "core/support/text.h"

namespace stateyard::edit {
namespace {

using TunableKind = Tunable::Kind;

std::vector<std::string> valuesOfEnum(const Declarations& declarations, const std::string& name) {
    const auto found = std::ranges::find(declarations.enums, name, &Enumeration::name);
    return found != declarations.enums.end() ? found->values : std::vector<std::string>();
}

// A set has a truth value for each possible member.
std::vector<Literal> tunedItemsOf(const Variable& variable, const Declarations& declarations) {
    std::vector<Literal> items = startItemsOf(variable, declarations);
    if (variable.type.collection != Collection::Set)
        return items;
    std::vector<Literal> members;
    for (const std::string& key : valuesOfEnum(declarations, variable.type.keyEnum))
        members.emplace_back(std::ranges::count(items, Literal(key)) > 0);
    return members;
}

std::vector<Tunable> tunablesOfVariable(const Variable& variable, std::size_t position, const Declarations& all) {
    const Tunable whole{variable.isConstant ? TunableKind::Constant : TunableKind::FirstValue,
                        variable.name,
                        {DeclarationRef{Section::Variables, position}},
                        variable.type.itemType(),
                        variable.type.isCollection() ? Literal() : startOf(variable, all),
                        variable.min,
                        variable.max,
                        std::nullopt,
                        variable.note};
    if (!variable.type.isCollection())
        return {whole};
    const std::vector<std::string> keys = valuesOfEnum(all, variable.type.keyEnum);
    std::vector<Tunable> items;
    for (std::size_t item = 0; Literal & value : tunedItemsOf(variable, all)) {
        Tunable& one = items.emplace_back(whole);
        one.name += item < keys.size() ? "." + keys[item] : "[" + std::to_string(item) + "]";
        one.value = std::move(value);
        one.item = item++;
    }
    return items;
}

Variable withTunedValue(Variable variable, std::optional<std::size_t> item, const Literal& value,
                        const Declarations& all) {
    if (!item) {
        variable.initial = value;
        return variable;
    }
    std::vector<Literal> items = tunedItemsOf(variable, all);
    items.resize(std::max(items.size(), *item + 1), defaultOf(variable.type.itemType(), all));
    items[*item] = value;
    const std::vector<std::string> keys = valuesOfEnum(all, variable.type.keyEnum);
    variable.initial.reset();
    variable.initialItems.clear();
    for (std::size_t position = 0; position < items.size(); ++position) {
        if (variable.type.collection != Collection::Set)
            variable.initialItems.push_back(
                {position < keys.size() ? std::optional(keys[position]) : std::nullopt, items[position]});
        else if (items[position] == Literal(true))
            variable.initialItems.push_back({std::nullopt, keys[position]});
    }
    return variable;
}

std::size_t variablePositionOf(const Tunable& tunable) {
    return std::get<DeclarationRef>(tunable.place.element).position;
}

Expected<Literal, std::string> parseTunedNumber(const Tunable& tunable, std::string_view text) {
    const bool isNegative = text.starts_with('-');
    const std::vector<language::Token> tokens =
        language::tokenize(replaceAll(std::string(text.substr(isNegative || text.starts_with('+') ? 1 : 0)), " ", ""));
    if (tokens.size() != 1 ||
        (tokens[0].kind != language::TokenKind::Int && tokens[0].kind != language::TokenKind::Float))
        return quote(text) + " is not a number.";
    const double number = isNegative ? 0 - tokens[0].number : tokens[0].number;
    if (tunable.type.kind == TypeKind::Int && valueOf(number).kind() != TypeKind::Int)
        return quote(text) + " is not a whole number that an int can hold.";
    if (tunable.min && number < *tunable.min)
        return "It cannot be less than " + toText(*tunable.min) + ".";
    if (tunable.max && number > *tunable.max)
        return "It cannot be more than " + toText(*tunable.max) + ".";
    return Literal(number);
}

// The used machine's variable, with the value that the use gives it.
Variable variableInUse(const Use& use, Variable variable) {
    if (const auto given = std::ranges::find(use.settings, variable.name, &Setting::name); given != use.settings.end())
        std::tie(variable.initial, variable.initialItems) = std::tie(given->value, given->items);
    return variable;
}

// The holder's variable that stands for one of the used machine, or null.
const Variable* sharedWith(const Machine& holder, const Use& use, const Variable& inner) {
    const std::vector<Variable>& all = holder.declarations.variables;
    const auto shared = std::ranges::find(use.shared, inner.name, &SharedVariable::inner);
    const auto outer = shared != use.shared.end() ? std::ranges::find(all, shared->outer, &Variable::name) : all.end();
    return outer != all.end() && outer->type == inner.type ? &*outer : nullptr;
}

} // namespace

std::vector<Tunable> tunablesOf(const Machine& machine, const std::set<std::string>& alsoVariables) {
    std::vector<Tunable> all;
    for (std::size_t position = 0; const Variable& variable : machine.declarations.variables) {
        if (variable.isConstant || alsoVariables.contains(variable.name) ||
            (variable.type.isNumber() && variable.initial && !variable.input))
            std::ranges::move(tunablesOfVariable(variable, position, machine.declarations), std::back_inserter(all));
        ++position;
    }
    std::ranges::move(numbersInCode(machine), std::back_inserter(all));
    std::map<std::string, int> namesakes;
    for (Tunable& tunable : all) {
        if (const int number = ++namesakes[tunable.name]; number > 1)
            tunable.name += " " + std::to_string(number);
    }
    std::ranges::stable_sort(all, {}, &Tunable::kind);
    return all;
}

std::vector<std::string> choicesOf(const Machine& machine, const Tunable& tunable) {
    return tunable.type.kind == TypeKind::Bool ? std::vector<std::string>{"false", "true"}
                                               : valuesOfEnum(machine.declarations, tunable.type.enumeration);
}

Expected<Literal, std::string> parseTunable(const Machine& machine, const Tunable& tunable, std::string_view text) {
    if (tunable.type.kind == TypeKind::String)
        return Literal(std::string(text));
    text = trimmed(text);
    if (tunable.type.isNumber())
        return parseTunedNumber(tunable, text);
    const bool isBool = tunable.type.kind == TypeKind::Bool;
    const std::vector<std::string> values = choicesOf(machine, tunable);
    if (std::ranges::count(values, isBool ? lowerCased(text) : std::string(text)) == 0)
        return "It can be " + listOfChoices(namesOf(values)) + ", but not " + quote(text) + ".";
    return isBool ? Literal(lowerCased(text) == "true") : Literal(std::string(text));
}

void setTunable(Draft& draft, const Tunable& tunable, const Literal& value) {
    if (value == tunable.value)
        return;
    if (tunable.isVariable()) {
        Declarations& all = draft.declarations();
        Variable& variable = all.variables[variablePositionOf(tunable)];
        variable = withTunedValue(variable, tunable.item, value, all);
        return;
    }
    setNumberInCode(draft, tunable, std::get<double>(value));
}

ValueInUse valueInUse(const Machine& holder, StateHandle use, const Machine& used, const Tunable& tunable) {
    using Source = ValueInUse::Source;
    if (!tunable.isVariable())
        return {Source::UsedMachine, tunable};
    const Variable& declared = used.declarations.variables[variablePositionOf(tunable)];
    const Use& own = *holder[use].use;
    const auto itemAmong = [&](const std::vector<Tunable>& all) {
        return tunable.item.value_or(0) < all.size() ? all[tunable.item.value_or(0)] : tunable;
    };
    if (const Variable* outer = sharedWith(holder, own, declared)) {
        const Declarations& all = holder.declarations;
        return {Source::SharedVariable, itemAmong(tunablesOfVariable(*outer, outer - all.variables.data(), all))};
    }
    Tunable given =
        itemAmong(tunablesOfVariable(variableInUse(own, declared), variablePositionOf(tunable), used.declarations));
    return {given.value == tunable.value ? Source::UsedMachine : Source::Setting, std::move(given)};
}

Machine withValuesOfUse(const Machine& outermost, std::span<const StateHandle> uses, Machine inner) {
    const std::span outerUses = uses.first(uses.empty() ? 0 : uses.size() - 1);
    if (uses.empty() || chainOfUses(outermost, uses).machine == nullptr)
        return inner;
    const Machine holder = withValuesOfUse(outermost, outerUses, *chainOfUses(outermost, outerUses).machine);
    const Use& use = *holder[uses.back()].use;
    for (Variable& variable : inner.declarations.variables) {
        variable = variableInUse(use, variable);
        if (const Variable* outer = sharedWith(holder, use, variable)) {
            variable.initial = outer->initial;
            variable.initialItems = outer->initialItems;
        }
    }
    return inner;
}

void setInUse(Draft& draft, StateHandle use, const Machine& used, const Tunable& tunable, const Literal& value) {
    const Variable& declared = used.declarations.variables[variablePositionOf(tunable)];
    const std::vector<SharedVariable>& shared = draft.machine()[use].use->shared;
    if (const auto found = std::ranges::find(shared, declared.name, &SharedVariable::inner); found != shared.end()) {
        Declarations& all = draft.declarations();
        if (const auto outer = std::ranges::find(all.variables, found->outer, &Variable::name);
            outer != all.variables.end())
            *outer = withTunedValue(*outer, tunable.item, value, all);
        return;
    }
    Use& own = *draft.state(use).use;
    const Variable wanted = withTunedValue(variableInUse(own, declared), tunable.item, value, used.declarations);
    const bool isUsual = tunable.item
                             ? tunedItemsOf(wanted, used.declarations) == tunedItemsOf(declared, used.declarations)
                             : value == tunable.value;
    auto given = std::ranges::find(own.settings, declared.name, &Setting::name);
    if (given == own.settings.end())
        given = own.settings.emplace(given);
    *given = {declared.name, wanted.initial, wanted.initialItems};
    if (isUsual)
        own.settings.erase(given);
}

} // namespace stateyard::edit
