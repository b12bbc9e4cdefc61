#include "core/compare/part_repairs.h"

#include "core/compare/properties.h"

namespace stateyard::compare {
namespace {

std::ptrdiff_t missingNeeds(const Parts& parts, const NeedsOf& needsOf, PartId id, const Content& content) {
    return std::ranges::count_if(needsOf(id, content), [&](PartId need) { return !parts.contains(need); });
}

// Gives whether the part can stay.
bool repairNeeds(const Parts& parts, const NeedsOf& needsOf, PartId id, Part& part, const Part* old) {
    for (const Property& property : old != nullptr ? propertiesOf(id.kind) : std::span<const Property>()) {
        Content tried = part.content;
        property.copy(tried, old->content);
        if (missingNeeds(parts, needsOf, id, tried) < missingNeeds(parts, needsOf, id, part.content)) {
            part.content = std::move(tried);
            part.spellings.insert(old->spellings.begin(), old->spellings.end());
        }
    }
    if (auto* state = std::get_if<State>(&part.content)) {
        std::erase_if(state->initial, [&](const StateRef& start) {
            return std::holds_alternative<StateHandle>(start) && !parts.contains(idOf(std::get<StateHandle>(start)));
        });
        return true;
    }
    return missingNeeds(parts, needsOf, id, part.content) == 0 ||
           (id.kind != PartKind::Transition && id.kind != PartKind::Invariant);
}

// Gives whether it changed anything.
bool dropDependents(Parts& parts, const Parts& fallback, const NeedsOf& needsOf) {
    bool changed = false;
    for (auto entry = parts.begin(); entry != parts.end();) {
        auto& [id, part] = *entry;
        const auto found = fallback.find(id);
        const Part* old = found == fallback.end() ? nullptr : &found->second;
        bool stays = parts.contains(idOf(part.owner));
        if (!stays && old != nullptr && parts.contains(idOf(old->owner))) {
            moveAsIn(part, *old);
            changed = stays = true;
        }
        if (stays && missingNeeds(parts, needsOf, id, part.content) > 0) {
            const Content before = part.content;
            stays = repairNeeds(parts, needsOf, id, part, old);
            changed = changed || before != part.content;
        }
        changed = changed || !stays;
        entry = stays ? std::next(entry) : parts.erase(entry);
    }
    return changed;
}

// Empty if every state is inside the machine.
std::vector<StateHandle> findCycle(const Parts& parts) {
    std::set<StateHandle> inside{rootState};
    for (auto entry = parts.begin(); entry != parts.end() && entry->first.kind == PartKind::State; ++entry) {
        std::vector<StateHandle> path;
        for (StateHandle state{entry->first.number}; !inside.contains(state); state = parts.at(idOf(state)).owner) {
            if (const auto again = std::ranges::find(path, state); again != path.end())
                return {again, path.end()};
            path.push_back(state);
        }
        inside.insert(path.begin(), path.end());
    }
    return {};
}

bool breakCycle(Parts& parts, const Parts& fallback) {
    const std::vector<StateHandle> cycle = findCycle(parts);
    for (const StateHandle state : cycle) {
        const auto old = fallback.find(idOf(state));
        if (Part& part = parts.at(idOf(state));
            old != fallback.end() && old->second.owner != part.owner && parts.contains(idOf(old->second.owner))) {
            moveAsIn(part, old->second);
            return true;
        }
    }
    if (!cycle.empty())
        parts.at(idOf(cycle.front())).owner = rootState;
    return !cycle.empty();
}

} // namespace

std::vector<PartId> linkedParts(PartId /*id*/, const Content& content) {
    return mapTo<PartId>(linksOf(content), idOf);
}

std::vector<PartId> namedStates(PartId id, const Content& content) {
    std::vector<PartId> states = linkedParts(id, content);
    for (const std::string_view code : codeOf(content))
        std::ranges::transform(statesNamedIn(code), std::back_inserter(states), idOf);
    return states;
}

void restoreParts(Parts& parts, const Parts& from, std::vector<PartId> wanted, const NeedsOf& needsOf) {
    if (std::ranges::all_of(wanted, [&](PartId id) { return parts.contains(id); }))
        return;
    Groups groups = groupsOf(from);
    std::set<PartId> restored;
    while (!wanted.empty()) {
        const PartId id = wanted.back();
        wanted.pop_back();
        if (!from.contains(id) || !parts.emplace(id, from.at(id)).second)
            continue;
        restored.insert(id);
        wanted.push_back(idOf(from.at(id).owner));
        std::ranges::copy(needsOf(id, from.at(id).content), std::back_inserter(wanted));
        if (id.kind == PartKind::State)
            std::ranges::copy(groups[{StateHandle{id.number}, PartKind::State}], std::back_inserter(wanted));
    }
    for (const auto& [id, part] : from) {
        if (parts.contains(id) || (id.kind != PartKind::Transition && id.kind != PartKind::Annotation))
            continue;
        std::vector<PartId> ends = needsOf(id, part.content);
        ends.push_back(idOf(part.owner));
        if (std::ranges::all_of(ends, [&](PartId end) { return parts.contains(end); }) &&
            std::ranges::any_of(ends, [&](PartId end) {
                return end.kind == PartKind::State && end != idOf(rootState) && restored.contains(end);
            }))
            parts.emplace(id, part);
    }
}

void moveAsIn(Part& part, const Part& other) {
    part.owner = other.owner;
    for (const Property& property : propertiesOf(kindOf(part.content))) {
        if (property.role == Property::Role::Layout)
            property.copy(part.content, other.content);
    }
}

bool repairParts(Parts& parts, const Parts& fallback, const NeedsOf& needsOf) {
    bool changed = false;
    while (dropDependents(parts, fallback, needsOf) || breakCycle(parts, fallback))
        changed = true;
    return changed;
}

std::map<PartId, std::string> separateNames(Parts& parts, const std::function<bool(PartId)>& keepsName) {
    std::map<std::pair<StateHandle, std::string>, std::vector<PartId>> byName;
    for (const auto& [id, part] : parts) {
        if (id.kind == PartKind::State && id != idOf(rootState))
            byName[{part.owner, std::get<State>(part.content).name}].push_back(id);
    }
    std::map<PartId, std::string> renamed;
    for (auto& [place, twins] : byName) {
        std::ranges::stable_partition(twins, keepsName);
        for (int number = 2; const PartId twin : std::span(twins).subspan(1)) {
            std::string& name = std::get<State>(parts.at(twin).content).name;
            while (byName.contains({place.first, name}))
                name = place.second + std::to_string(number++);
            renamed[twin] = place.second;
        }
    }
    return renamed;
}

void setOrder(Parts& parts, const std::vector<PartId>& members, const std::vector<PartId>& order) {
    for (const PartId id : members)
        parts.at(id).position = order.size();
    for (std::size_t position = 0; const PartId id : alsoIn(order, members))
        parts.at(id).position = position++;
}

void moveClear(Machine& machine, StateHandle state) {
    constexpr int gap = 40;
    std::optional<Box>& box = machine.states[state].view;
    const std::vector<StateHandle>& siblings = machine[machine[state].parent].children;
    const auto isInTheWay = [&](StateHandle other) {
        return other != state && box && machine[other].view && machine[other].view->overlaps(*box);
    };
    bool hasMoved = false;
    for (auto other = siblings.begin(); (other = std::ranges::find_if(siblings, isInTheWay)) != siblings.end();
         hasMoved = true)
        box->y = machine[*other].view->bottom() + gap;
    const StateHandle parent = machine[state].parent;
    std::optional<Box>& around = machine.states[parent].view;
    if (parent == rootState || !box || !around ||
        (!hasMoved && box->right() <= around->w && box->bottom() <= around->h))
        return;
    around = Box::at(around->corner(), largerOf(around->size(), {box->right() + gap / 2, box->bottom() + gap / 2}));
    moveClear(machine, parent);
}

} // namespace stateyard::compare
