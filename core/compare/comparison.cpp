#include "core/compare/comparison.h"

#include "core/compare/change_list.h"
#include "core/compare/part_matching.h"
#include "core/compare/state_matching.h"

namespace stateyard::compare {

Comparison::Comparison(Machine older, Machine newer) : older_(std::move(older)), newer_(std::move(newer)) {
    auto next = static_cast<std::uint32_t>(newer_.states.extent());
    Version before(older_, withNewHandles(matchStates(newer_, older_), older_, next));
    const Version after(newer_, ownHandlesOf(newer_));
    renames_ = findRenames(before, after);
    applyRenames(before, {}, renames_);
    newerParts_ = partsOf(after);
    olderParts_ = PartMatcher(newerParts_, newer_).matched(partsOf(before), newerParts_);
    changes_ = listChanges({older_, olderParts_}, {newer_, newerParts_}, renames_);
}

void Comparison::takeBack(Parts& parts, const Change& change) const {
    const PartId id = *change.part;
    if (change.kind == ChangeKind::Added) {
        parts.erase(id);
        return;
    }
    restoreParts(parts, olderParts_, {id}, linkedParts);
    const Part& old = olderParts_.at(id);
    Part& part = parts.at(id);
    if (change.kind == ChangeKind::Moved)
        moveAsIn(part, old);
    if (const auto* property = std::get_if<const Property*>(&change.aspect))
        (*property)->copy(part.content, old.content);
    part.spellings.insert(old.spellings.begin(), old.spellings.end());
    std::vector<PartId> needed;
    for (const PartId need : namedStates(id, part.content)) {
        if (!newerParts_.contains(need))
            needed.push_back(need);
    }
    if (!newerParts_.contains(idOf(part.owner)))
        needed.push_back(idOf(part.owner));
    restoreParts(parts, olderParts_, needed, linkedParts);
}

// The id was there to keep an identity through the change.
void Comparison::takeBackId(Parts& parts, const Change& change, const Renames& kept) const {
    const auto* named = std::get_if<Named>(&change.aspect);
    const auto* changed = std::get_if<const Property*>(&change.aspect);
    const bool wasOfIdentity = change.kind == ChangeKind::Moved || named != nullptr ||
                               (changed != nullptr && (*changed)->title == triggerTitle);
    if (!wasOfIdentity || !change.part || !parts.contains(*change.part) || !olderParts_.contains(*change.part))
        return;
    Part& part = parts.at(*change.part);
    const Part& old = olderParts_.at(*change.part);
    const auto isStillRenamed = [&](const auto& rename) {
        return rename.first.kind == Named::Kind::State && idOf(rename.first.state) == *change.part;
    };
    for (const Property& property : propertiesOf(change.part->kind)) {
        if (property.role == Property::Role::Id && part.owner == old.owner &&
            std::ranges::none_of(kept, isStillRenamed))
            property.copy(part.content, old.content);
    }
}

void Comparison::orderAsNewer(Parts& parts, const std::set<Group>& asOlder) const {
    Groups older = groupsOf(olderParts_);
    Groups newer = groupsOf(newerParts_);
    for (const auto& [group, members] : groupsOf(parts))
        setOrder(parts, members,
                 asOlder.contains(group) ? withKeysOf(newer[group], older[group])
                                         : withKeysOf(older[group], newer[group]));
}

Machine Comparison::without(std::span<const Change> changes, const std::set<PartId>& doubled) const {
    Parts parts = newerParts_;
    Renames kept = renames_;
    std::set<Group> reordered;
    for (const Change& change : changes) {
        if (const auto* named = std::get_if<Named>(&change.aspect))
            kept.erase(*named);
        else if (const auto* order = std::get_if<Change::Order>(&change.aspect))
            reordered.emplace(StateHandle{change.part->number}, order->of);
        else
            takeBack(parts, change);
    }
    for (const Change& change : changes)
        takeBackId(parts, change, kept);
    auto next = static_cast<std::uint32_t>(newer_.transitions.extent() + older_.transitions.extent());
    for (const PartId id : doubled) {
        const Part& old = olderParts_.at(id);
        restoreParts(parts, olderParts_, linkedParts(id, old.content), linkedParts);
        parts.emplace(PartId{id.kind, next++}, old);
    }
    repairParts(parts, olderParts_, linkedParts);
    orderAsNewer(parts, reordered);
    Machine machine = assemble(parts).machine;
    Version version(machine, ownHandlesOf(machine));
    applyRenames(version, renames_, kept);
    parts = partsOf(version);
    for (auto& [id, part] : parts) {
        if (id.kind <= PartKind::Transition && olderParts_.contains(id)) {
            for (const auto& [state, spelling] : olderParts_.at(id).spellings)
                part.spellings[state] = spelling;
        }
    }
    separateNames(parts, [&](PartId id) { return newerParts_.contains(id); });
    return withFilesOf(assemble(parts).machine, older_, newer_);
}

std::vector<PartId> Comparison::statesBehind(const Change& change) const {
    std::vector<PartId> states;
    for (const auto& [parts, other] : {std::pair(&olderParts_, &newerParts_), {&newerParts_, &olderParts_}}) {
        const auto found = change.part ? parts->find(*change.part) : parts->end();
        if (found == parts->end())
            continue;
        std::vector<PartId> ends = linkedParts(found->first, found->second.content);
        ends.push_back(idOf(found->second.owner));
        for (PartId end : ends) {
            while (!other->contains(end) && !other->contains(idOf(parts->at(end).owner)))
                end = idOf(parts->at(end).owner);
            if (!other->contains(end))
                states.push_back(end);
        }
    }
    return states;
}

CombinedDiagram Comparison::combined() const {
    Parts parts = newerParts_;
    parts.insert(olderParts_.begin(), olderParts_.end());
    orderAsNewer(parts, {});
    auto [machine, elements] = assemble(parts);
    CombinedDiagram diagram{withFilesOf(std::move(machine), older_, newer_), {}, {}};
    for (const Change& change : changes_) {
        diagram.elements.push_back(change.part ? std::optional(elements.at(*change.part)) : std::nullopt);
        if (change.part && change.kind != ChangeKind::Layout)
            diagram.marks[elements.at(*change.part)] = ChangeKind::Changed;
    }
    for (const auto& [id, element] : elements) {
        if (!newerParts_.contains(id) || !olderParts_.contains(id))
            diagram.marks[element] = newerParts_.contains(id) ? ChangeKind::Added : ChangeKind::Removed;
        if (id.kind == PartKind::State && !newerParts_.contains(id))
            moveClear(diagram.machine, StateHandle{id.number});
    }
    for (const auto& [element, kind] : diagram.marks) {
        for (StateHandle state = scopeOf(diagram.machine, element); state != rootState;) {
            state = diagram.machine[state].parent;
            diagram.machine.states[state].collapsed = false;
        }
    }
    return diagram;
}

Machine Comparison::olderRenamed() const {
    return withFilesOf(assemble(olderParts_).machine, newer_, older_);
}

} // namespace stateyard::compare
