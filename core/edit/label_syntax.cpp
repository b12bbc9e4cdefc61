#include "core/edit/label_syntax.h"

#include "core/language/lexer.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "runtime/vm/tables.h"
#include "runtime/vm/unicode.h"

#include <cmath>
#include <ranges>

namespace stateyard::edit {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// XML's entities and a script's tags would take most of the little room that there is.
std::string withoutMarkup(std::string_view code) {
    std::string text(code);
    if (!code.starts_with('<'))
        return text;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> meanings{{{"<script>", ""},
                                                                                     {"</script>", ""},
                                                                                     {"&#10;", " "},
                                                                                     {"&#09;", " "},
                                                                                     {"&quot;", "\""},
                                                                                     {"&lt;", "<"},
                                                                                     {"&gt;", ">"},
                                                                                     {"&amp;", "&"}}};
    constexpr std::size_t mostLookedAt = 1000;
    text.resize(std::min(text.size(), mostLookedAt));
    for (const auto& [markup, meaning] : meanings)
        text = replaceAll(std::move(text), markup, meaning);
    return text;
}

// The length of the quoted text or foreign code that `text` starts with, or 0.
std::size_t quotedLength(std::string_view text) {
    const auto opensForeign = [text](std::string_view tag) {
        return text.starts_with(tag) && text.substr(tag.size()).starts_with('`');
    };
    const bool opens =
        text.starts_with('\'') || text.starts_with('"') || std::ranges::any_of(dialectNames, opensForeign);
    const language::Token token = opens ? language::Lexer(text).next() : language::Token{};
    return token.kind == language::TokenKind::String || token.kind == language::TokenKind::Foreign ? token.span.length
                                                                                                   : 0;
}

// The first of `marks` that is outside quotes. An apostrophe inside a word opens none.
std::size_t findMark(std::string_view text, std::string_view marks) {
    for (std::size_t position = 0; position < text.size(); ++position) {
        if (marks.find(text[position]) != nowhere)
            return position;
        if (position == 0 || !language::isIdentifier("_" + std::string(1, text[position - 1])))
            position += std::max<std::size_t>(quotedLength(text.substr(position)), 1) - 1;
    }
    return nowhere;
}

bool startsTimer(std::string_view text) {
    return text.starts_with("after ") || text.starts_with("every ");
}

// What the canvas calls a transition that has neither trigger nor guard.
bool meansNoTrigger(std::string_view text) {
    return text == "else" || text == "always" || text == "default";
}

constexpr std::string_view weightOpening = "weight(";

bool endsInName(std::string_view text) {
    const std::vector<language::Token> tokens = language::tokenize(text);
    return !tokens.empty() && tokens.back().kind == language::TokenKind::Name && !text.ends_with(' ');
}

// Whether a weight can come after this. In `after 2 * weight(x)` the time goes on.
bool isWholeTrigger(std::string_view text) {
    if (!text.empty() && !text.ends_with(' '))
        return false;
    const std::string_view rest = trimmed(text);
    return !startsTimer(text) ||
           (startsTimer(rest) && std::string_view("+-*/%(,?:<>=&|![").find(rest.back()) == nowhere);
}

std::size_t startOfWeightCall(std::string_view line) {
    for (std::size_t position = 0;; ++position) {
        const std::size_t found = findMark(line.substr(position), "(");
        if (found == nowhere)
            return nowhere;
        position += found;
        const std::string_view head = line.substr(0, position + 1);
        if (head.ends_with(weightOpening) && isWholeTrigger(head.substr(0, head.size() - weightOpening.size())))
            return head.size() - weightOpening.size();
    }
}

// The 30 of "hit 30%" or of "30 %".
std::optional<std::string_view> percentageIn(std::string_view trigger) {
    trigger = trimmed(trigger);
    if (!trigger.ends_with('%'))
        return std::nullopt;
    const std::string_view head = trimmed(trigger.substr(0, trigger.size() - 1));
    const std::string_view number = head.substr(head.find_last_not_of("0123456789.") + 1);
    const bool isNumber = number.find_first_not_of('.') != nowhere;
    return isNumber && isWholeTrigger(head.substr(0, head.size() - number.size())) ? std::optional(number)
                                                                                   : std::nullopt;
}

// The position of the bracket that closes the one that `text` starts with.
std::size_t closingBracket(std::string_view text, std::string_view pair) {
    int depth = 0;
    for (std::size_t position = 0;; ++position) {
        const std::size_t found = findMark(text.substr(position), pair);
        if (found == nowhere)
            return nowhere;
        position += found;
        depth += text[position] == pair[0] ? 1 : -1;
        if (depth == 0)
            return position;
    }
}

std::string joined(const std::vector<std::string>& items, std::string_view awkward) {
    std::string text;
    for (const std::string& item : items) {
        const bool plain = !item.empty() && trimmed(item) == item && item.find_first_of(awkward) == nowhere &&
                           !startsTimer(item) && !meansNoTrigger(item) && !percentageIn(item) &&
                           item.find(weightOpening) == nowhere;
        text += (text.empty() ? "" : ", ") + (plain ? item : language::stringLiteral(item));
    }
    return text;
}

// In a timer's expression a '/' inside parentheses divides; outside them it starts the action. A '[' straight after a
// name is an index.
std::size_t endOfTrigger(std::string_view line) {
    int depth = 0;
    for (std::size_t position = 0;; ++position) {
        const std::size_t found = findMark(line.substr(position), startsTimer(line) ? "[/()" : "[/");
        if (found == nowhere)
            return line.size();
        position += found;
        if (line[position] == '(' || line[position] == ')')
            depth += line[position] == '(' ? 1 : -1;
        else if (const std::size_t index =
                     line[position] == '[' && startsTimer(line) && endsInName(line.substr(0, position))
                         ? closingBracket(line.substr(position), "[]")
                         : nowhere;
                 index != nowhere)
            position += index;
        else if (line[position] == '[' || depth <= 0)
            return position;
    }
}

std::optional<double> constantWeightOf(const Machine& machine, const Transition& transition) {
    const std::vector<Variable>& variables = machine.declarations.variables;
    const auto named = vm::findByName(variables, trimmed(transition.weight), &Variable::name);
    if (named == variables.end() || !named->isConstant || !named->type.isNumber() || named->type.isCollection())
        return transition.fixedWeight();
    return valueOf(startOf(*named, machine.declarations)).asFloat();
}

// "done Won" is an outcome, but only out of a state that can have one, and only if no event is declared so.
std::optional<Done> doneIn(const Machine& machine, StateHandle source, std::string_view trigger) {
    const bool canFinish = source != rootState && (machine[source].use || !machine[source].children.empty());
    if (!canFinish || (trigger != "done" && !trigger.starts_with("done ")) ||
        std::ranges::count(machine.declarations.events, trigger, &Event::name) > 0)
        return std::nullopt;
    const std::vector<std::string> outcomes = splitList(trigger.substr(4));
    return outcomes.size() > 1 ? std::nullopt : std::optional(Done{outcomes.empty() ? "" : outcomes.front()});
}

// Not finite unless all are numbers or constants. A choice that is too large to run is not summed for each of its
// arrows.
double sumOfWeights(const Machine& machine, const std::vector<TransitionHandle>& alternatives) {
    if (alternatives.size() > vm::mostAlternatives)
        return HUGE_VAL;
    double sum = 0;
    for (const TransitionHandle one : alternatives) {
        const double own = constantWeightOf(machine, machine[one]).value_or(-1);
        sum += own < 0 ? HUGE_VAL : own;
    }
    return sum;
}

// A percentage only where it is one.
std::string weightText(const Transition& transition, double sum) {
    const std::string percentage = transition.weight + "%";
    return std::abs(sum - 100) < 1e-6 && percentageIn(percentage) == transition.weight
               ? percentage
               : std::string(weightOpening) + transition.weight + ")";
}

} // namespace

std::string triggerText(const StateNames& names, const Transition& transition) {
    if (const auto* done = std::get_if<Done>(&transition.trigger))
        return done->outcome.empty() ? "done" : "done " + joined({done->outcome}, ",'\"`[/\n");
    if (transition.isWire())
        return transition.wireFrom() + " ⇢ " + *transition.wireTo;
    if (const Timer* timer = transition.timer()) {
        const std::string text = (timer->repeats ? "every " : "after ") + timer->seconds;
        return splitLabel(text).trigger.size() == text.size()
                   ? text
                   : text.substr(0, text.size() - timer->seconds.size()) + "(" + timer->seconds + ")";
    }
    std::vector<std::string> patterns;
    for (const EventPattern& pattern : transition.patterns())
        patterns.push_back(names.spellPattern(pattern, transition.source));
    std::string text = joined(patterns, ",'\"`[/\n");
    if (!doneIn(names.machine(), transition.source, text))
        return text;
    return join(patterns, ", ", [](const std::string& name) { return language::stringLiteral(name); });
}

std::string labelText(const StateNames& names, const Transition& transition) {
    const Machine& machine = names.machine();
    if (!transition.isWeighted())
        return labelText(names, transition, {});
    const std::vector<TransitionHandle>& all = machine[transition.source].transitions;
    const auto own = std::ranges::find_if(all, [&](TransitionHandle one) { return machine[one] == transition; });
    return labelText(names, transition,
                     own != all.end() ? machine.alternativesOf(*own) : std::vector<TransitionHandle>());
}

std::string labelText(const StateNames& names, const Transition& transition,
                      const std::vector<TransitionHandle>& alternatives) {
    std::string text = triggerText(names, transition);
    if (transition.isWeighted())
        text += " " + weightText(transition, sumOfWeights(names.machine(), alternatives));
    if (!transition.guard.empty())
        text += " [" + transition.guard + "]";
    if (!transition.action.empty())
        text += " / " + transition.action;
    return std::string(trimmed(text));
}

std::string shareText(const Machine& machine, TransitionHandle transition,
                      const std::vector<TransitionHandle>& alternatives) {
    const std::string weight(trimmed(machine[transition].weight));
    const double sum = sumOfWeights(machine, alternatives);
    if (!std::isfinite(sum))
        return std::string(weightOpening) + weight + ")";
    const double share = sum == 0 ? 0 : 100 * (constantWeightOf(machine, machine[transition]).value_or(0) / sum);
    // Neither a small chance nor a near certainty may look like 0 % or 100 %.
    const double nearest = std::min(share, 100 - share);
    const double scale =
        nearest > 0 && nearest < 1 ? std::pow(10, std::min(std::ceil(-std::log10(nearest)) + 1, 9.0)) : 10;
    return toText(std::round(share * scale) / scale) + " %" +
           (machine[transition].fixedWeight() ? "" : " (" + weight + ")");
}

std::string_view wordForEventless(const State& source) {
    if (source.isHistory())
        return "default";
    return source.kind == StateKind::Choice ? "else" : "always";
}

std::string foreignPartsText(const State& state) {
    std::string lines;
    for (const Foreign& part : state.foreign) {
        if (part.isCode())
            lines += language::foreignLiteral(part.dialect, part.shown()) + '\n';
    }
    return lines;
}

std::string withForeignCodeShortened(std::string_view code) {
    constexpr std::size_t mostBytes = 42;
    std::string shown(code);
    if (code.find('`') == nowhere)
        return shown;
    const std::vector<language::Token> tokens = language::tokenize(code);
    for (const language::Token& token : std::views::reverse(tokens)) {
        if (token.kind == language::TokenKind::Foreign)
            shown.replace(token.span.offset, token.span.length,
                          std::string(foreignCodeMark) + excerptOf(withoutMarkup(token.text), mostBytes) + "›");
    }
    return shown;
}

LabelParts splitLabel(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    LabelParts parts{line.substr(0, endOfTrigger(line))};
    std::string_view rest = line.substr(parts.trigger.size());
    if (const std::size_t call = startOfWeightCall(parts.trigger); call != nowhere) {
        parts.trigger = line.substr(0, call);
        rest = line.substr(call + weightOpening.size() - 1);
        const std::size_t close = closingBracket(rest, "()");
        parts.weight = rest.substr(1, close == nowhere ? nowhere : close - 1);
        parts.fault = close == nowhere ? "The weight has no closing )." : "";
        rest.remove_prefix(close == nowhere ? rest.size()
                                            : std::min(rest.find_first_not_of(' ', close + 1), rest.size()));
    } else if (const auto percentage = percentageIn(parts.trigger)) {
        parts.weight = percentage;
        parts.trigger = {line.data(), percentage->data()};
    }
    if (startsTimer(parts.trigger))
        parts.delay = parts.trigger.substr(parts.trigger.find(' ') + 1);
    if (rest.starts_with('[')) {
        const std::size_t close = closingBracket(rest, "[]");
        parts.guard = rest.substr(1, close == nowhere ? nowhere : close - 1);
        if (close == nowhere) {
            parts.fault = "The guard has no closing ].";
            return parts;
        }
        rest.remove_prefix(std::min(rest.find_first_not_of(' ', close + 1), rest.size()));
    }
    // People also write the weight after the guard.
    if (const LabelParts after = parts.guard && !parts.weight && !rest.starts_with('/') && !rest.starts_with('[')
                                     ? splitLabel(rest)
                                     : LabelParts();
        after.weight && after.trigger.empty() && !after.guard)
        return {parts.trigger, parts.delay, after.weight, parts.guard, after.action, after.fault};
    if (rest.starts_with('/'))
        parts.action = rest.substr(1);
    else if (!rest.empty())
        parts.fault = "Put a / between the guard and the action.";
    return parts;
}

Expected<Transition, std::string> withLabel(const StateNames& names, Transition transition, std::string_view line) {
    if (transition.isWire())
        return std::string("A wire has no label. Change its two ends in the inspector.");
    const LabelParts parts = splitLabel(trimmed(line));
    if (!parts.fault.empty())
        return std::string(parts.fault);
    const std::string_view trigger = trimmed(parts.trigger);
    const std::string_view guard = trimmed(parts.guard.value_or(""));
    transition.guard = guard == "else" ? std::string_view() : guard;
    transition.action = trimmed(parts.action.value_or(""));
    transition.weight = trimmed(parts.weight.value_or(""));
    if (trigger == triggerText(names, transition))
        return transition;
    if (trigger.empty() || meansNoTrigger(trigger))
        transition.trigger = Eventless{};
    else if (const auto done = doneIn(names.machine(), transition.source, trigger))
        transition.trigger = *done;
    else if (startsTimer(trigger))
        transition.trigger =
            Timer{std::string(trimmed(trigger.substr(trigger.find(' ')))), trigger.starts_with("every")};
    else
        transition.trigger = parseEvents(names, trigger, transition.source);
    return transition;
}

std::string joinList(const std::vector<std::string>& items) {
    return joined(items, ",'\"`\n");
}

std::vector<std::string> splitList(std::string_view text) {
    std::vector<std::string> items;
    while (!text.empty()) {
        const std::size_t comma = std::min(findMark(text, ","), text.size());
        if (const std::string_view item = trimmed(text.substr(0, comma)); !item.empty())
            items.push_back(quotedLength(item) == item.size() ? language::Lexer(item).next().text : std::string(item));
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    return items;
}

std::string referencesText(const StateNames& names, const std::vector<StateRef>& references, StateHandle from) {
    return joinList(mapTo<std::string>(references, [&](const StateRef& state) { return names.spell(state, from); }));
}

std::string targetsText(const StateNames& names, const Transition& transition) {
    return joinList(names.spellTargets(transition));
}

std::vector<StateRef> parseReferences(const StateNames& names, std::string_view text, StateHandle from) {
    return mapTo<StateRef>(splitList(text), [&](const std::string& item) { return names.resolve(item, from); });
}

OnEvents parseEvents(const StateNames& names, std::string_view text, StateHandle from) {
    OnEvents on;
    for (const std::string& item : splitList(text))
        on.patterns.push_back(names.resolvePattern(item, from));
    return on;
}

} // namespace stateyard::edit
