#include "core/compare/three_way_merge.h"

#include "core/compare/merge_inputs.h"
#include "core/compare/part_repairs.h"
#include "core/compare/part_text.h"
#include "core/compare/properties.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::compare {
namespace {

using edit::Symbol;

const Part* find(const Parts& parts, PartId id) {
    const auto found = parts.find(id);
    return found == parts.end() ? nullptr : &found->second;
}

bool differsInMeaning(PartId id, const Part& one, const Part& other) {
    return one.owner != other.owner || std::ranges::any_of(propertiesOf(id.kind), [&](const Property& property) {
               return property.role == Property::Role::Meaning && !property.isSame(one.content, other.content);
           });
}

std::set<Symbol> symbolsUsedBy(const Content& content) {
    std::set<Symbol> symbols;
    const auto addEvent = [&](const std::string& name) {
        symbols.insert({{Section::Events, name}, {Section::Events, name.substr(0, name.find('.'))}});
    };
    for (const std::string_view code : codeOf(content)) {
        const std::vector<language::Token> tokens = language::tokenize(code);
        for (std::size_t position = 0; position < tokens.size(); ++position) {
            if (const auto symbol = edit::symbolAt(tokens, position))
                symbol->section == Section::Events ? addEvent(symbol->name) : void(symbols.insert(*symbol));
        }
    }
    if (const auto* transition = std::get_if<Transition>(&content)) {
        std::ranges::for_each(edit::eventsOf(*transition), addEvent);
        addEvent(transition->wireTo.value_or(""));
    }
    if (const auto* variable = std::get_if<Variable>(&content))
        symbols.insert({{Section::Enums, variable->type.enumeration}, {Section::Enums, variable->type.keyEnum}});
    return symbols;
}

// What a state starts in, whether it names that or not.
std::vector<StateRef> startOf(const Parts& parts, Groups& groups, StateHandle state) {
    const Part* part = find(parts, idOf(state));
    if (part == nullptr || std::get<State>(part->content).kind == StateKind::Parallel ||
        !std::get<State>(part->content).initial.empty())
        return part == nullptr ? std::vector<StateRef>() : std::get<State>(part->content).initial;
    for (const PartId child : groups[{state, PartKind::State}]) {
        if (!std::get<State>(parts.at(child).content).isHistory())
            return {StateHandle{child.number}};
    }
    return {};
}

class Merger {
public:
    Merger(Side preferred, const Machine& base, const Machine& ours, const Machine& theirs)
        : preference_{preferred}, inputs_(alignForMerge(base, ours, theirs, preference_)),
          ours_(inputs_.sides[0].parts), theirs_(inputs_.sides[1].parts),
          preferred_(inputs_.sides[indexOf(preferred)].parts) {}

    PreferredMerge run() {
        mergeParts();
        settleRemovals();
        mergeOrders();
        const std::map<PartId, std::string> renamed = separateNames(merged_, [this](PartId id) {
            return ours_.contains(id) && ours_.at(id).owner == merged_.at(id).owner &&
                   !inputs_.sides[1].renamed.contains(id);
        });
        PreferredMerge result{assemble(merged_).machine, preference_.wasNeeded};
        makeRoom(result.machine);
        for (const auto& [id, name] : renamed)
            result.remarks.push_back(fmt::format("Two states would be called {}, so one of them is now '{}'.",
                                                 quote(name), result.machine.path(StateHandle{id.number})));
        for (const MergeInputs::Changed& side : inputs_.sides) {
            for (const auto& [named, name] : side.displaced) {
                if (edit::isDeclared(result.machine, {named.section, name}))
                    result.remarks.push_back(fmt::format("Two {}s would be called {}, so one of them is now {}.",
                                                         nounFor(named.section), quote(named.name), quote(name)));
            }
        }
        return result;
    }

private:
    Part mergePart(PartId id, const Part* base, const Part& ours, const Part& theirs) {
        Part part = ours;
        // Two sides can each fill in a state that both added.
        static const Content blank = State();
        const Content* old = base != nullptr ? &base->content : id.kind == PartKind::State ? &blank : nullptr;
        for (const Property& property :
             ours.content != theirs.content ? propertiesOf(id.kind) : std::span<const Property>()) {
            Preference always;
            property.merge(part.content, old, theirs.content,
                           property.role == Property::Role::Layout ? always : preference_);
        }
        if (old == &blank && std::get<State>(ours.content).kind != std::get<State>(theirs.content).kind)
            std::get<State>(part.content).kind = std::get<State>(preference_.choose(ours, theirs).content).kind;
        // A place is measured from the owner.
        if (ours.owner != theirs.owner)
            moveAsIn(part, mergeValue(base != nullptr ? base->owner : rootState, ours.owner, theirs.owner,
                                      preference_) == ours.owner
                               ? ours
                               : theirs);
        for (const auto& [state, spelling] : theirs.spellings) {
            if (!part.spellings.contains(state) ||
                (base != nullptr && valueAt(base->spellings, state) == part.spellings[state]))
                part.spellings[state] = spelling;
        }
        return part;
    }

    void mergeParts() {
        for (const auto& [id, part] : ours_) {
            if (const Part* other = find(theirs_, id))
                merged_.emplace_hint(merged_.end(), id, mergePart(id, find(inputs_.base, id), part, *other));
            else if (!inputs_.base.contains(id))
                merged_.emplace_hint(merged_.end(), id, part);
        }
        for (const auto& [id, part] : theirs_) {
            if (!inputs_.base.contains(id))
                merged_.try_emplace(id, part);
        }
    }

    // A name that the side which removed it still uses was no need of the other side's work.
    std::vector<PartId> needsOf(PartId id, const Content& content) const {
        std::vector<PartId> needs = namedStates(id, content);
        for (const Symbol& symbol : removedSymbols_.empty() ? std::set<Symbol>() : symbolsUsedBy(content)) {
            const auto removed = valueAt(removedSymbols_, symbol);
            const Part* own = removed ? find(ours_.contains(*removed) ? theirs_ : ours_, id) : nullptr;
            if (removed && (own == nullptr || !symbolsUsedBy(own->content).contains(symbol)))
                needs.push_back(*removed);
        }
        return needs;
    }

    // The parts that one side removed, and that the other changed or now needs.
    std::vector<PartId> contestedParts() {
        std::vector<PartId> contested;
        for (const MergeInputs::Changed& side : inputs_.sides) {
            for (const auto& [id, part] : side.parts) {
                if (merged_.contains(id))
                    continue;
                if (side.renamed.contains(id) || differsInMeaning(id, inputs_.base.at(id), part))
                    contested.push_back(id);
                if (const auto symbol = symbolDeclaredBy(part.content))
                    removedSymbols_.emplace(*symbol, id);
            }
        }
        for (const auto& [id, part] : merged_) {
            if (const auto symbol = symbolDeclaredBy(part.content))
                removedSymbols_.erase(*symbol);
        }
        for (const auto& [id, part] : merged_) {
            std::vector<PartId> needs = needsOf(id, part.content);
            needs.push_back(idOf(part.owner));
            std::ranges::copy_if(needs, std::back_inserter(contested),
                                 [this](PartId need) { return !merged_.contains(need); });
        }
        return contested;
    }

    void settleRemovals() {
        const NeedsOf needs = std::bind_front(&Merger::needsOf, this);
        const std::vector<PartId> contested = contestedParts();
        restoreParts(merged_, preferred_, contested, needs);
        if (repairParts(merged_, preferred_, needs) || !contested.empty())
            preference_.wasNeeded = true;
    }

    void mergeOrders() {
        Groups base = groupsOf(inputs_.base);
        Groups ours = groupsOf(ours_);
        Groups theirs = groupsOf(theirs_);
        for (const auto& [group, members] : groupsOf(merged_)) {
            Preference always;
            setOrder(merged_, members,
                     ours[group] == theirs[group]
                         ? ours[group]
                         : mergeOrder(base[group], ours[group], theirs[group],
                                      hasMeaningfulOrder(group.second) ? preference_ : always));
        }
        Groups merged = groupsOf(merged_);
        for (auto& [id, part] : merged_) {
            const StateHandle state{id.number};
            if (id.kind != PartKind::State || !ours_.contains(id) || !theirs_.contains(id))
                continue;
            // The first child is the start, so an order can change that without saying so.
            const std::vector<StateRef> start =
                mergeValue(startOf(inputs_.base, base, state), startOf(ours_, ours, state),
                           startOf(theirs_, theirs, state), preference_);
            const auto isInside = [&](StateHandle one) {
                return merged_.contains(idOf(one)) && merged_.at(idOf(one)).owner == state;
            };
            if (!start.empty() && start != startOf(merged_, merged, state) &&
                std::ranges::all_of(resolvedStates(start), isInside) &&
                std::get<State>(part.content).kind != StateKind::Parallel)
                std::get<State>(part.content).initial = start;
        }
    }

    // Each side placed its states without knowing those of the other.
    void makeRoom(Machine& machine) const {
        const auto isPlacedAsIn = [&](const Parts& side, StateHandle state) {
            const Part* part = find(side, idOf(state));
            return part != nullptr && part->owner == machine[state].parent &&
                   std::get<State>(part->content).view == machine[state].view;
        };
        std::map<StateHandle, std::vector<Box>> placedByUs;
        std::vector<StateHandle> placedByThem;
        for (const StateHandle state : machine.subtree()) {
            if (machine[state].view && !isPlacedAsIn(theirs_, state))
                placedByUs[machine[state].parent].push_back(*machine[state].view);
            else if (machine[state].view && !isPlacedAsIn(ours_, state))
                placedByThem.push_back(state);
        }
        for (const StateHandle state : placedByThem) {
            if (std::ranges::any_of(placedByUs[machine[state].parent],
                                    [&](const Box& box) { return box.overlaps(*machine[state].view); }))
                moveClear(machine, state);
        }
    }

    Preference preference_;
    MergeInputs inputs_;
    const Parts& ours_;
    const Parts& theirs_;
    const Parts& preferred_;
    Parts merged_;
    std::map<Symbol, PartId> removedSymbols_;
};

} // namespace

PreferredMerge mergePreferring(Side preferred, const Machine& base, const Machine& ours, const Machine& theirs) {
    PreferredMerge result = Merger(preferred, base, ours, theirs).run();
    result.machine = withFilesOf(std::move(result.machine), theirs, ours);
    return result;
}

} // namespace stateyard::compare
