#include "core/compare/part_text.h"

#include "core/edit/label_syntax.h"
#include "core/json/json.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::compare {
namespace {

std::string quotedState(const Machine& machine, StateHandle state) {
    return state == rootState ? "any state" : "'" + machine.path(state) + "'";
}

std::string titleOf(const StateNames& names, const Transition& transition) {
    const Machine& machine = names.machine();
    if (transition.isWire())
        return fmt::format("the wire from {} to {}", quote(transition.wireFrom()), quote(*transition.wireTo));
    const std::string trigger = edit::triggerText(names, transition);
    const std::string lead = trigger.empty() ? "the transition" : "the transition " + quote(trigger);
    if (transition.targets.empty())
        return lead + " in " + quotedState(machine, transition.source);
    return fmt::format("{} from {} to {}", lead, quotedState(machine, transition.source),
                       quote(edit::targetsText(names, transition)));
}

std::string summaryOf(const Machine& machine, StateHandle state) {
    const std::vector<StateHandle> inside = machine.subtree(state);
    std::size_t transitions = 0;
    for (const StateHandle one : inside)
        transitions += machine[one].transitions.size();
    std::vector<std::string> parts;
    if (machine[state].use)
        parts.push_back("the machine " + quote(machine[state].use->file));
    if (inside.size() > 1)
        parts.push_back(counted(inside.size() - 1, "state"));
    if (transitions > 0)
        parts.push_back(counted(transitions, "transition"));
    return join(parts, " and ");
}

std::string summaryOf(const Transition& transition) {
    std::vector<std::string> parts;
    for (const auto& [title, code] :
         {std::pair("guard", transition.guard), {"weight", transition.weight}, {"action", transition.action}}) {
        if (!code.empty())
            parts.push_back(fmt::format("the {} `{}`", title, excerptOf(code)));
    }
    return join(parts, " and ");
}

} // namespace

std::string titleOf(const StateNames& names, PartKind kind, const Element& element) {
    const Machine& machine = names.machine();
    return std::visit(
        Overloaded{
            [&](const State&) {
                const StateHandle state = std::get<StateHandle>(element);
                return state == rootState ? std::string("the machine") : "the state " + quotedState(machine, state);
            },
            [&](const Transition& transition) { return titleOf(names, transition); },
            [](const Invariant& invariant) { return fmt::format("the invariant `{}`", excerptOf(invariant.code)); },
            [](const Annotation& one) {
                return (one.isFrame() ? "the frame " : "the sticky note ") + quote(excerptOf(one.text));
            },
            [](const StageItem& item) {
                const std::string& name = item.name.empty() ? item[ItemProperty::Text] : item.name;
                return fmt::format("the stage's {}{}", itemKindNames[indexOf(item.kind)],
                                   name.empty() ? "" : " " + quote(name));
            },
            [](const Stage&) { return std::string("the stage"); },
            [](const Capacities&) { return std::string("the capacities"); },
            [&](const auto& declared) {
                return fmt::format("the {} {}", nounFor(std::get<DeclarationRef>(element).section),
                                   quote(declared.name));
            }},
        contentOf(machine, kind, element));
}

std::string summaryOf(const StateNames& names, PartKind kind, const Element& element) {
    return std::visit(
        Overloaded{[&](const State&) { return summaryOf(names.machine(), std::get<StateHandle>(element)); },
                   [](const Transition& transition) { return summaryOf(transition); },
                   [](const Enumeration& one) { return "the values " + excerptOf(join(one.values, ", ")); },
                   [](const Variable& one) {
                       return "the type " + one.type.text() +
                              (one.initial ? " and the value " + json::jsonLiteral(*one.initial) : "");
                   },
                   [](const auto&) { return std::string(); }},
        contentOf(names.machine(), kind, element));
}

std::string placeOf(const Machine& machine, PartKind kind, const Element& element) {
    if (std::holds_alternative<StageRef>(element))
        return "stage";
    return std::visit(
        [&]<typename Kind>(const Kind& content) {
            if constexpr (requires { content.name; } && !std::is_same_v<Kind, State>)
                return content.name;
            const StateHandle state = scopeOf(machine, element);
            return state == rootState ? machine.name() : machine.path(state);
        },
        contentOf(machine, kind, element));
}

std::pair<std::string, std::string> excerptsOf(std::string_view before, std::string_view after) {
    constexpr std::size_t mostBytes = 100;
    constexpr std::size_t lead = 30;
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const std::size_t blank = std::max(before.size(), after.size()) > mostBytes && same > lead
                                  ? before.find_last_of(" \n", same - lead)
                                  : std::string_view::npos;
    const auto excerpt = [&](std::string_view text) {
        return fmt::format("`{}{}`", blank == std::string_view::npos ? "" : "… ",
                           excerptOf(replaceAll(std::string(text.substr(blank + 1)), "\n", " ↵ "), mostBytes));
    };
    return {excerpt(before), excerpt(after)};
}

std::string_view pluralOf(PartKind kind) {
    constexpr std::array<std::string_view, std::variant_size_v<Content>> all{
        "states",     "transitions",      "enums",      "variables", "events", "functions",
        "invariants", "notes and frames", "stage items"};
    return all[indexOf(kind)];
}

std::string_view nounFor(Section section) {
    constexpr std::array<std::string_view, 5> all{"enum", "variable", "event", "function", "invariant"};
    return all[indexOf(section)];
}

} // namespace stateyard::compare
