#include "core/edit/numbers_in_code.h"

#include "core/edit/state_references.h"
#include "core/edit/symbols.h"
#include "core/language/lexer.h"
#include "core/model/state_names.h"
#include "core/support/text.h"

#include <cmath>

namespace stateyard::edit {
namespace {

std::string ownerOfCode(const Machine& machine, const StateNames& names, const Place& place) {
    const auto nameOfState = [&](StateHandle state) {
        return state == rootState ? std::string("Any state") : names.spell(state, rootState);
    };
    if (const auto* declared = std::get_if<DeclarationRef>(&place.element))
        return machine.declarations.functions[declared->position].name + "()";
    const auto* handle = std::get_if<TransitionHandle>(&place.element);
    if (handle == nullptr)
        return (place.element == Element(rootState) ? machine.name() : nameOfState(scopeOf(machine, place.element))) +
               ", " + std::string(nameOf(place.part));
    const std::vector<StateHandle> targets = resolvedStates(machine[*handle].targets);
    return nameOfState(machine[*handle].source) + (targets.empty() ? "" : " → " + machine[targets.front()].name);
}

// Every number of a delay or a weight, and elsewhere those that are written as a time.
void addNumbersIn(std::vector<Tunable>& all, const Machine& machine, const StateNames& names, const Place& place) {
    const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, place));
    const auto* transition = std::get_if<TransitionHandle>(&place.element);
    for (const language::Token& token : tokens) {
        const bool isNumber = token.kind == language::TokenKind::Int || token.kind == language::TokenKind::Float;
        const bool isWeight = place.part == CodePart::Weight && !token.text.ends_with('s');
        if (!isNumber || (!token.text.ends_with('s') && !isWeight && place.part != CodePart::Delay))
            continue;
        // Beside others, a whole number that gained a fraction would change the type of the expression.
        const bool isWhole = token.kind == language::TokenKind::Int && tokens.size() > 1;
        all.push_back({.kind = isWeight ? Tunable::Kind::Weight : Tunable::Kind::Duration,
                       .name = ownerOfCode(machine, names, place) + (isWeight ? ": weight" : ": time"),
                       .place = {place.element, place.part, token.span},
                       .type = {isWhole ? TypeKind::Int : TypeKind::Float},
                       .value = token.number,
                       .min = 0,
                       .note = transition != nullptr ? machine[*transition].caption : "",
                       .token = static_cast<std::size_t>(&token - tokens.data())});
    }
}

// The alternatives of a timed choice have one timer between them.
std::set<Element> transitionsThatShareATimer(const Machine& machine) {
    std::set<Element> sharing;
    for (const StateHandle state : machine.subtree()) {
        sharing.insert(machine[state].transitions.begin(), machine[state].transitions.end());
        for (const NamedTimer& timer : machine.timersOf(state))
            sharing.erase(timer.handle);
    }
    return sharing;
}

// Weighted transitions whose times are written alike are one choice.
bool joinsAnotherChoice(const Machine& machine, const Place& place, const std::string& text) {
    const auto* handle = std::get_if<TransitionHandle>(&place.element);
    if (place.part != CodePart::Delay || !machine[*handle].isWeighted())
        return false;
    const Timer before = *machine[*handle].timer();
    const std::string after = std::string(before.seconds).replace(place.span.offset, place.span.length, text);
    return trimmed(after) != trimmed(before.seconds) &&
           std::ranges::any_of(machine[machine[*handle].source].transitions, [&](TransitionHandle other) {
               const Timer* timer = machine[other].timer();
               return timer != nullptr && machine[other].isWeighted() && timer->repeats == before.repeats &&
                      trimmed(timer->seconds) == trimmed(after);
           });
}

std::string spelledAnotherWay(std::string number, TypeKind kind) {
    if (kind == TypeKind::Int || number.find_first_of("e(") != std::string::npos)
        return "(" + number + ")";
    return number.insert(std::min(number.find_first_of("ms"), number.size()),
                         number.find('.') == std::string::npos ? ".0" : "0");
}

void replaceNumber(Draft& draft, const Place& place, const std::string& text) {
    const auto* transition = std::get_if<TransitionHandle>(&place.element);
    const std::vector<TransitionHandle> alternatives =
        place.part == CodePart::Delay ? draft.machine().alternativesOf(*transition) : std::vector<TransitionHandle>();
    editCode(draft, place).replace(place.span.offset, place.span.length, text);
    for (const TransitionHandle other : alternatives)
        draft.transition(other).trigger = draft.machine()[*transition].trigger;
}

std::string constantNameFor(const Machine& machine, const Tunable& tunable) {
    StateHandle about = scopeOf(machine, tunable.place.element);
    if (const auto* transition = std::get_if<TransitionHandle>(&tunable.place.element);
        tunable.kind == Tunable::Kind::Weight && !resolvedStates(machine[*transition].targets).empty())
        about = resolvedStates(machine[*transition].targets).front();
    std::string stem = replaceAll(machine[about].name, " ", "");
    stem = lowerCased(stem.substr(0, 1)) + stem.substr(std::min<std::size_t>(stem.size(), 1));
    stem = (language::isIdentifier(stem + "_") ? stem : "own") +
           (tunable.kind == Tunable::Kind::Weight ? "Weight" : "Time");
    std::string name = stem;
    for (int number = 2;
         isDeclared(machine, {Section::Variables, name}) || isDeclared(machine, {Section::Functions, name}); ++number)
        name = stem + std::to_string(number);
    return name;
}

} // namespace

std::vector<Tunable> numbersInCode(const Machine& machine) {
    std::vector<Tunable> all;
    const StateNames names(machine);
    const std::set<Element> withoutOwnTimer = transitionsThatShareATimer(machine);
    for (const Place& place : allCode(machine)) {
        if (place.part != CodePart::Stage && place.part != CodePart::Invariant &&
            (place.part != CodePart::Delay || !withoutOwnTimer.contains(place.element)))
            addNumbersIn(all, machine, names, place);
    }
    return all;
}

void setNumberInCode(Draft& draft, const Tunable& tunable, double number) {
    const Span& span = tunable.place.span;
    const std::string code = codeAt(draft.machine(), tunable.place);
    const std::string old = code.substr(span.offset, span.length);
    std::string text = old.ends_with("ms") ? toText(std::round(number * 1e9) / 1e6) + "ms"
                                           : toText(number) + (old.ends_with('s') ? "s" : "");
    // Beside others, a float that lost its point would make a division a whole one.
    if (tunable.type.kind == TypeKind::Float && trimmed(code) != old && text.find_first_of(".es") == std::string::npos)
        text += ".0";
    while (joinsAnotherChoice(draft.machine(), tunable.place, text))
        text = spelledAnotherWay(text, tunable.type.kind);
    replaceNumber(draft, tunable.place, text);
}

std::string makeConstant(Draft& draft, const Tunable& tunable) {
    std::string name = constantNameFor(draft.machine(), tunable);
    draft.declarations().variables.push_back({.handle = draft.newVariableHandle(),
                                              .name = name,
                                              .type = tunable.type,
                                              .initial = tunable.value,
                                              .min = tunable.min,
                                              .isConstant = true});
    replaceNumber(draft, tunable.place, name);
    return name;
}

} // namespace stateyard::edit
