#include "core/model/transition_groups.h"

#include "core/model/event_names.h"
#include "core/support/containers.h"
#include "core/support/disjoint_sets.h"
#include "core/support/text.h"

namespace stateyard::inline model {
namespace {

TriggerKey keyOfPattern(const EventPattern& pattern) {
    if (const auto* done = std::get_if<DoneEvent>(&pattern))
        return {TriggerKey::Kind::DoneEvent, done->state};
    const auto& name = std::get<std::string>(pattern);
    return {TriggerKey::Kind::Event, std::string(name == "*" ? "" : familyOf(name))};
}

// The alternatives of a choice have the very same patterns, in any order.
std::vector<TriggerKey> keysAsWritten(const Transition& transition) {
    std::vector<TriggerKey> keys = keysOf(transition.trigger);
    for (std::size_t position = 0; position < transition.patterns().size(); ++position) {
        if (const auto* name = std::get_if<std::string>(&transition.patterns()[position]))
            keys[position].subject = *name;
    }
    std::ranges::sort(keys);
    return keys;
}

// Through a list of events, one can compete with two that do not compete with each other. They share one ranking.
DisjointSets contestsAmong(const Machine& machine, const std::vector<TransitionHandle>& all) {
    std::vector<std::pair<TriggerKey, std::size_t>> listeners;
    for (std::size_t position = 0; position < all.size() && !machine[all[position]].isWire(); ++position) {
        for (TriggerKey& key : keysOf(machine[all[position]].trigger))
            listeners.emplace_back(std::move(key), position);
    }
    const std::map firstListeners(listeners.begin(), listeners.end());
    DisjointSets contests(all.size());
    for (const auto& [key, position] : listeners) {
        for (const TriggerKey& wider : keysCovering(key))
            contests.join(position, valueAt(firstListeners, wider).value_or(position));
    }
    return contests;
}

} // namespace

std::vector<TriggerKey> keysOf(const Trigger& trigger) {
    if (const auto* on = std::get_if<OnEvents>(&trigger))
        return mapTo<TriggerKey>(on->patterns, keyOfPattern);
    if (const auto* timer = std::get_if<Timer>(&trigger))
        return {
            {timer->repeats ? TriggerKey::Kind::Every : TriggerKey::Kind::After, std::string(trimmed(timer->seconds))}};
    if (const auto* done = std::get_if<Done>(&trigger))
        return {{TriggerKey::Kind::Outcome, done->outcome}};
    return {TriggerKey()};
}

std::vector<TriggerKey> keysCovering(const TriggerKey& key) {
    using Kind = TriggerKey::Kind;
    std::vector<TriggerKey> keys{key};
    if (key.kind == Kind::Event) {
        const auto& name = std::get<std::string>(key.subject);
        for (std::size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1))
            keys.push_back({Kind::Event, name.substr(0, dot)});
    }
    if (key.kind == Kind::Event || key.kind == Kind::DoneEvent || key.kind == Kind::Outcome)
        keys.push_back({key.kind == Kind::Outcome ? Kind::Outcome : Kind::Event});
    return keys;
}

TransitionGroups::TransitionGroups(const Machine& machine, StateHandle state) {
    const std::vector<TransitionHandle>& all = machine[state].transitions;
    const auto addTo = [this](std::size_t& group, TransitionHandle handle) {
        if (group == 0) {
            group = groups_.size();
            groups_.emplace_back();
        }
        groups_[group].push_back(handle);
        return group;
    };
    DisjointSets contests = contestsAmong(machine, all);
    std::vector<std::size_t> contestGroups(all.size());
    std::map<std::vector<TriggerKey>, std::size_t> choices;
    for (std::size_t position = 0; position < all.size(); ++position) {
        Member& member = members_[all[position]];
        member.contest = addTo(contestGroups[contests.find(position)], all[position]);
        member.priority = groups_[member.contest].size();
        if (!machine[all[position]].isWeighted())
            continue;
        member.choice = addTo(choices[keysAsWritten(machine[all[position]])], all[position]);
    }
    // Among the alternatives of one choice, the order changes no chance.
    for (auto& [handle, member] : members_) {
        if (groups_[member.choice].size() == groups_[member.contest].size())
            addTo(member.contest = 0, handle);
    }
}

std::optional<std::size_t> TransitionGroups::priorityOf(TransitionHandle transition) const {
    return competitorsOf(transition).size() > 1 ? std::optional(members_.at(transition).priority) : std::nullopt;
}

} // namespace stateyard::inline model
