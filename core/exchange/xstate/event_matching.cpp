#include "core/exchange/xstate/event_matching.h"

#include "core/exchange/xstate/code_reader.h"
#include "core/language/lexer.h"
#include "core/language/parser.h"
#include "core/model/event_names.h"

namespace stateyard::exchange::xstate {
namespace {

constexpr std::string_view doneFamily = "xstate.done.state";

// What is left of a guard that starts with `test &&`, or is just that test.
std::optional<std::string> afterTest(const std::string& guard, const std::string& test) {
    if (guard == test)
        return std::string();
    const std::string lead = test + " && ";
    const auto whole = guard.starts_with(lead) ? language::parseExpression(guard) : language::CodeMessage{};
    return whole && whole->kind == language::ExprKind::And ? std::optional(guard.substr(lead.size())) : std::nullopt;
}

} // namespace

bool Descriptor::covers(const Descriptor& other) const {
    if (!isFamily)
        return *this == other;
    return name.empty() || isInFamily(other.name, name);
}

bool EventFilter::overlaps(const EventFilter& other) const {
    return std::ranges::any_of(descriptors, [&](const Descriptor& one) {
        return std::ranges::any_of(other.descriptors,
                                   [&](const Descriptor& two) { return one.covers(two) || two.covers(one); });
    });
}

EventNames::EventNames(const Machine& machine) {
    for (const Json& name : originOf(machine[rootState].extra, exactEventsAspect).value_or(Json{}).items)
        importedAsExact_.insert(name.text);
    for (const Event& event : machine.declarations.events)
        names_.insert(event.name);
    for (const StateHandle state : machine.subtree()) {
        if (machine[state].kind == StateKind::Final && machine[state].parent != rootState)
            names_.emplace(doneEventPrefix);
    }
    for (const TransitionHandle handle : machine.allTransitions()) {
        for (const EventPattern& pattern : machine[handle].patterns()) {
            if (const auto* text = std::get_if<std::string>(&pattern))
                names_.insert(*text);
        }
    }
    for (const Place& place : allCode(machine)) {
        const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, place));
        for (std::size_t at = 2; at < tokens.size(); ++at) {
            if (tokens[at].kind == language::TokenKind::String &&
                (tokens[at - 2].isWord("raise") || tokens[at - 2].isWord("send")))
                names_.insert(tokens[at].text);
        }
    }
}

bool EventNames::hasLonger(const std::string& name) const {
    const auto next = names_.lower_bound(name + '.');
    return next != names_.end() && next->starts_with(name + '.');
}

// A game can send `hit.ice` though the machine never names it. Only XState's own events have no such family, and those
// that an imported config did not give one.
bool EventNames::needsWildcard(const std::string& name) const {
    return hasLonger(name) || !(isInFamily(name, "xstate") || importedAsExact_.contains(name));
}

EventFilter EventNames::filterOf(const Transition& transition) const {
    EventFilter filter{{}, transition.guard};
    for (const EventPattern& pattern : transition.patterns()) {
        if (const auto* done = std::get_if<DoneEvent>(&pattern)) {
            const auto* state = std::get_if<StateHandle>(&done->state);
            filter.descriptors.push_back(
                state != nullptr ? Descriptor{std::string(doneStatePrefix), false, *state}
                                 : Descriptor{std::string(doneStatePrefix) + std::get<std::string>(done->state)});
            continue;
        }
        const auto& text = std::get<std::string>(pattern);
        const std::string name(text == "*" ? "" : familyOf(text));
        if (const auto rest = afterTest(transition.guard, exactTest(name)); rest && transition.patterns().size() == 1)
            return {{{name}}, *rest};
        if (name != "done.state")
            filter.descriptors.push_back({name, name != text || needsWildcard(name)});
        if (name == "done.state" || (name == "done" && hasLonger("done.state")))
            filter.descriptors.push_back({std::string(doneFamily), true});
    }
    return filter;
}

std::string exactTest(const std::string& name) {
    return "eventName == " + language::stringLiteral(name);
}

std::string unlessTaken(const StateNames& names, const Transition& outer, const Transition& inner) {
    const std::string test = "In(" + language::stringLiteral(names.spell(inner.source, outer.source)) + ")";
    return inner.guard.empty() ? "!" + test : "!(" + both(test, inner.guard) + ")";
}

std::vector<Shadowing> findShadowings(const Machine& machine, const StateNames& names) {
    const EventNames events(machine);
    std::vector<EventFilter> filters(machine.transitions.extent());
    for (const TransitionHandle handle : machine.allTransitions())
        filters[indexOf(handle)] = events.filterOf(machine[handle]);

    std::map<TransitionHandle, std::vector<TransitionHandle>> found;
    const auto compare = [&](TransitionHandle outer, TransitionHandle inner) {
        const bool conflict = !machine[outer].targets.empty() && !machine[inner].targets.empty();
        if (conflict || !filters[indexOf(outer)].overlaps(filters[indexOf(inner)]) ||
            (found.contains(outer) && found[outer].size() > mostShadows))
            return;
        if (machine[outer].guard.find(unlessTaken(names, machine[outer], machine[inner])) == std::string::npos)
            found[outer].push_back(inner);
    };
    for (const TransitionHandle inner : machine.allTransitions()) {
        bool isAboveRegions = false;
        for (StateHandle state = machine[inner].source; state != rootState;) {
            state = machine[state].parent;
            isAboveRegions = isAboveRegions || machine[state].kind == StateKind::Parallel;
            if (isAboveRegions)
                std::ranges::for_each(machine[state].transitions, [&](auto outer) { compare(outer, inner); });
        }
    }
    std::vector<Shadowing> shadowings;
    shadowings.reserve(found.size());
    for (auto& [outer, inner] : found)
        shadowings.push_back({outer, std::move(inner)});
    return shadowings;
}

} // namespace stateyard::exchange::xstate
