#include "core/compare/merge_inputs.h"

#include "core/compare/part_matching.h"
#include "core/compare/state_matching.h"

namespace stateyard::compare {
namespace {

// A state that both sides added, under one name and one parent, is one state.
StateMap sharedHandlesOf(const Machine& theirs, const Version& base, const Machine& writtenBase, const Machine& ours,
                         std::uint32_t& next) {
    StateMap shared = matchStates(writtenBase, theirs);
    for (auto& [own, inBase] : shared)
        inBase = base.sharedHandles.at(inBase);
    std::set<StateHandle> old;
    for (const auto& [own, handle] : base.sharedHandles)
        old.insert(handle);
    std::map<std::pair<StateHandle, std::string>, StateHandle> added;
    for (const StateHandle state : ours.subtree()) {
        if (!old.contains(state))
            added.emplace(std::pair(ours[state].parent, ours[state].name), state);
    }
    for (const StateHandle state : theirs.subtree()) {
        if (shared.contains(state))
            continue;
        const auto twin = added.extract({shared.at(theirs[state].parent), theirs[state].name});
        shared[state] = twin ? twin.mapped() : StateHandle{next++};
    }
    return shared;
}

// Two declarations cannot get one name, so the second of them keeps a number after it.
Renames mergeRenames(const Renames& ours, const Renames& theirs, Preference& preference, Renames& displaced) {
    Renames merged = ours;
    std::map<std::pair<Section, std::string>, Named> taken;
    for (const auto& [named, name] : ours) {
        if (named.kind == Named::Kind::Symbol)
            taken.emplace(std::pair(named.section, name), named);
    }
    for (const auto& [named, name] : theirs) {
        const auto own = valueAt(ours, named);
        merged[named] = own && *own != name ? preference.choose(*own, name) : name;
        if (const auto other = valueAt(taken, std::pair(named.section, merged[named]));
            named.kind == Named::Kind::Symbol && other && *other != named)
            displaced[{.kind = named.kind, .name = name, .section = named.section}] = merged[named] += "2";
    }
    return merged;
}

std::set<PartId> partsRenamed(const Parts& parts, const Renames& own, const Renames& merged) {
    std::set<PartId> ids;
    std::set<std::pair<Section, std::string>> symbols;
    for (const auto& [named, name] : own) {
        if (named.kind == Named::Kind::State)
            ids.insert(idOf(named.state));
        else if (named.kind == Named::Kind::Symbol)
            symbols.emplace(named.section, merged.at(named));
    }
    for (const auto& [id, part] : parts) {
        if (const auto symbol = symbolDeclaredBy(part.content);
            symbol && symbols.contains({symbol->section, symbol->name}))
            ids.insert(id);
    }
    return ids;
}

} // namespace

MergeInputs alignForMerge(const Machine& base, const Machine& ours, const Machine& theirs, Preference& preference) {
    auto next = static_cast<std::uint32_t>(ours.states.extent());
    Version old(base, withNewHandles(matchStates(ours, base), base, next));
    std::array versions{Version(ours, ownHandlesOf(ours)),
                        Version(theirs, sharedHandlesOf(theirs, old, base, ours, next))};
    const std::array renames{findRenames(old, versions[0]), findRenames(old, versions[1])};
    MergeInputs inputs;
    auto& [ourSide, theirSide] = inputs.sides;
    const Renames merged = mergeRenames(renames[0], renames[1], preference, theirSide.displaced);
    applyRenames(old, {}, merged);
    for (const std::size_t side : {0, 1})
        inputs.sides[side].displaced.merge(applyRenames(versions[side], renames[side], merged));
    ourSide.parts = partsOf(versions[0]);
    PartMatcher matcher(ourSide.parts, ours);
    inputs.base = matcher.matched(partsOf(old), ourSide.parts);
    Parts added;
    std::ranges::copy_if(ourSide.parts, std::inserter(added, added.end()),
                         [&](const auto& entry) { return !inputs.base.contains(entry.first); });
    theirSide.parts = matcher.matched(partsOf(versions[1]), inputs.base, added);
    for (const std::size_t side : {0, 1})
        inputs.sides[side].renamed = partsRenamed(inputs.sides[side].parts, renames[side], merged);
    return inputs;
}

} // namespace stateyard::compare
