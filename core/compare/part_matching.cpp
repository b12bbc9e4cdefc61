#include "core/compare/part_matching.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <unordered_map>

namespace stateyard::compare {
namespace {

// Parts with the same key are the same. An empty key matches nothing.
struct Key {
    std::string text{};
    bool mustBeUnique = false; // else several with one key are paired in their order
};
// One for each pass, from the surest to the least sure.
using Keys = std::vector<Key>;

template <typename... Values>
std::string keyOf(const Values&... values) {
    return (fmt::format("{}\x1f", values) + ...);
}

std::string textOf(const StateRef& reference) {
    const auto* state = std::get_if<StateHandle>(&reference);
    return state != nullptr ? fmt::format("#{}", indexOf(*state)) : "'" + std::get<std::string>(reference);
}

std::string textOf(const Trigger& trigger) {
    const auto ofPattern = [](const EventPattern& pattern) {
        return std::visit(Overloaded{[](const std::string& name) { return name; },
                                     [](const DoneEvent& done) { return textOf(done.state); }},
                          pattern);
    };
    return std::visit(
        Overloaded{[](Eventless) { return std::string(); },
                   [&](const OnEvents& on) { return "on " + join(on.patterns, ",", ofPattern); },
                   [](const Timer& timer) { return (timer.repeats ? "every " : "after ") + timer.seconds; },
                   [](const Done& done) { return "done " + done.outcome; }},
        trigger);
}

// Of two that were added to one state, with one trigger and guard or each with a timer, only one could ever be taken.
Keys keysOf(const Part& part, const Transition& transition, bool isAdded) {
    const std::string source = keyOf(indexOf(part.owner), transition.isWire());
    const std::string trigger = textOf(transition.trigger);
    const std::string targets =
        join(transition.targets, ",", [](const StateRef& one) { return textOf(one); }) + transition.wireTo.value_or("");
    const std::string& guard = transition.guard;
    const std::string& action = transition.action;
    const std::string whole = keyOf(trigger, guard, action, targets, transition.inside);
    const bool competes = !transition.isWire() && !transition.isWeighted();
    const bool leavesByTimer = transition.timer() != nullptr && guard.empty() && !transition.targets.empty();
    if (isAdded)
        return {{keyOf(source, whole, transition.weight)},
                {competes ? keyOf(source, trigger, guard) : ""},
                {competes && leavesByTimer ? source : ""}};
    return {{keyOf(source, whole, transition.weight, transition.note, transition.caption, transition.id)},
            {keyOf(source, whole)},
            {transition.id.empty() ? part.identity : transition.id},
            {keyOf(source, trigger, guard, targets)},
            {keyOf(source, trigger, action, targets)},
            {keyOf(source, trigger, guard, action)},
            {targets.empty() && action.empty() ? "" : keyOf(source, guard, action, targets)},
            {keyOf(source, trigger, targets)},
            {keyOf(transition.isWire(), whole), true},
            {keyOf(source, trigger), true}};
}

Keys keysOf(const Part& part, const Annotation& note, bool isAdded) {
    const std::string kind = keyOf(indexOf(part.owner), note.isFrame());
    const std::string place = keyOf(note.box.x, note.box.y);
    if (isAdded)
        return {{keyOf(kind, note.text)}};
    return {{keyOf(kind, note.text, place)},
            {keyOf(kind, note.text)},
            {keyOf(kind, place)},
            {keyOf(note.isFrame(), note.text), true}};
}

Keys keysOf(const Part&, const StageItem& item, bool isAdded) {
    const std::string kind = keyOf(indexOf(item.kind));
    const std::string shown = keyOf(kind, item.picture, item.state, item.event, item[ItemProperty::Text]);
    const Key whole{keyOf(item.name, shown, join(item.aspects, "\x1f"))};
    if (isAdded)
        return {whole, {item.name}};
    return {whole, {item.name}, {keyOf(kind, item[ItemProperty::X], item[ItemProperty::Y])}, {shown, true}};
}

Keys keysOf(const Part& part, bool isAdded) {
    return std::visit(
        [&]<typename Kind>(const Kind& content) -> Keys {
            if constexpr (requires { keysOf(part, content, isAdded); })
                return keysOf(part, content, isAdded);
            else if constexpr (requires { content.name; })
                return {{keyOf(content.name)}};
            else if constexpr (std::is_same_v<Kind, Invariant>)
                return {{keyOf(content.code)}, {isAdded ? "" : "the only other", true}};
            else
                return {{"the only one"}};
        },
        part.content);
}

struct Candidate {
    PartId id;
    Keys keys;
};

std::vector<Candidate> candidatesAmong(const Parts& parts, PartKind kind, bool isAdded,
                                       const std::map<PartId, PartId>& matched) {
    std::vector<Candidate> all;
    for (auto entry = parts.lower_bound({kind, 0}); entry != parts.end() && entry->first.kind == kind; ++entry) {
        if (!matched.contains(entry->first))
            all.push_back({entry->first, keysOf(entry->second, isAdded)});
    }
    std::ranges::stable_sort(all, {}, [&](const Candidate& one) { return parts.at(one.id).position; });
    return all;
}

// Adds to `matched`, which leads from ids in `parts` to ids in `known`.
void matchKind(const Parts& parts, const Parts& known, PartKind kind, bool isAdded, std::map<PartId, PartId>& matched) {
    std::array<std::vector<Candidate>, 2> left{candidatesAmong(parts, kind, isAdded, matched),
                                               candidatesAmong(known, kind, isAdded, {})};
    for (std::size_t pass = 0; !left[0].empty() && !left[1].empty() && pass < left[0].front().keys.size(); ++pass) {
        std::unordered_map<std::string_view, std::array<std::vector<Candidate*>, 2>> byKey;
        for (const std::size_t side : {0, 1}) {
            for (Candidate& candidate : left[side])
                byKey[candidate.keys[pass].text][side].push_back(&candidate);
        }
        byKey.erase("");
        std::vector<Candidate*> paired;
        for (const auto& [text, sides] : byKey) {
            for (std::size_t pair = 0; pair < std::min(sides[0].size(), sides[1].size()); ++pair) {
                if (sides[0][pair]->keys[pass].mustBeUnique && sides[0].size() + sides[1].size() > 2)
                    break;
                matched[sides[0][pair]->id] = sides[1][pair]->id;
                paired.insert(paired.end(), {sides[0][pair], sides[1][pair]});
            }
        }
        for (Candidate* candidate : paired)
            candidate->keys.clear();
        for (std::vector<Candidate>& side : left)
            std::erase_if(side, [](const Candidate& one) { return one.keys.empty(); });
    }
}

} // namespace

PartMatcher::PartMatcher(const Parts& first, const Machine& machine) {
    for (const auto& [id, part] : first)
        nextNumbers_[id.kind] = id.number + 1;
    nextNumbers_[PartKind::Transition] = static_cast<std::uint32_t>(machine.transitions.extent());
    nextNumbers_[PartKind::Variable] = machine.variablesMade;
}

Parts PartMatcher::matched(Parts parts, const Parts& known, const Parts& alsoAdded) {
    std::map<PartId, PartId> ids;
    for (std::size_t kind = indexOf(PartKind::Transition); kind < std::variant_size_v<Content>; ++kind) {
        matchKind(parts, known, static_cast<PartKind>(kind), false, ids);
        matchKind(parts, alsoAdded, static_cast<PartKind>(kind), true, ids);
    }
    Parts result;
    while (!parts.empty()) {
        auto node = parts.extract(parts.begin());
        if (PartId& id = node.key(); id.kind != PartKind::State)
            id = ids.contains(id) ? ids.at(id) : PartId{id.kind, nextNumbers_[id.kind]++};
        result.insert(std::move(node));
    }
    return result;
}

} // namespace stateyard::compare
