#include "core/edit/cut_connections.h"

#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/edit/use_references.h"
#include "core/language/lexer.h"
#include "core/model/state_names.h"

#include <set>

namespace stateyard::edit {
namespace {

std::vector<StateHandle> withAllInside(const Machine& machine, const std::vector<StateHandle>& tops) {
    std::vector<StateHandle> all;
    for (const StateHandle top : tops)
        std::ranges::copy(machine.subtree(top), std::back_inserter(all));
    return all;
}

} // namespace

CutConnections::CutConnections(const Machine& machine, const std::vector<StateHandle>& tops)
    : states_(withAllInside(machine, tops)), parent_(machine[tops.front()].parent), starts_(machine.startsOf(parent_)) {
    const std::set<StateHandle> cut(states_.begin(), states_.end());
    const auto isCut = [&cut](StateHandle state) { return cut.contains(state); };
    for (const StateHandle state : states_) {
        paths_.push_back(std::string("/").append(machine.path(state)));
        const std::vector<StateHandle>& siblings = machine[machine[state].parent].children;
        const auto position = static_cast<std::size_t>(std::ranges::find(siblings, state) - siblings.begin());
        SavedIds& identity = identities_.emplace_back(SavedIds{machine[state].id, {}, machine[state].parent, position});
        for (const TransitionHandle transition : machine[state].transitions)
            identity.transitionIds.emplace_back(transition, machine[transition].id);
    }
    for (const StateHandle source : machine.subtree()) {
        for (std::size_t position = 0; !isCut(source) && position < machine[source].transitions.size(); ++position) {
            const TransitionHandle handle = machine[source].transitions[position];
            // A wire with both ends cut is on the clipboard.
            if (std::ranges::any_of(resolvedStates(machine[handle].targets), isCut) ||
                wiredEndsAmong(machine, handle, tops) == 1)
                arrows_.push_back({handle, machine[handle], position});
        }
    }
}

// To a saved game it is the same state, and the order of regions decides whose code runs first.
void CutConnections::restoreIdentity(Draft& draft, StateHandle pasted, const SavedIds& identity,
                                     PasteOrigins& pasteOrigins) {
    const Machine& machine = draft.machine();
    draft.state(pasted).id = identity.id;
    for (std::size_t position = 0; position < identity.transitionIds.size(); ++position) {
        const TransitionHandle transition = machine[pasted].transitions[position];
        std::tie(pasteOrigins.transitions[transition], draft.transition(transition).id) =
            identity.transitionIds[position];
    }
    if (machine[pasted].parent == identity.parent)
        reorder(draft, pasted, std::min(identity.position, machine[identity.parent].children.size() - 1));
}

// One with further targets has outlived the cut, and only gets the lost ones back.
TransitionHandle CutConnections::rejoinArrow(Draft& draft, const Arrow& arrow, const CopyMap& copyOf) {
    const Machine& machine = draft.machine();
    TransitionHandle handle = arrow.handle;
    if (!machine.transitions.has(handle)) {
        handle = draft.addTransition(arrow.transition.source, arrow.transition);
        draft.transition(handle).targets.clear();
        unpin(draft.transition(handle));
        reorder(draft, handle, std::min(arrow.position, machine[arrow.transition.source].transitions.size() - 1));
    }
    for (const StateHandle target : resolvedStates(arrow.transition.targets)) {
        if (copyOf.contains(target))
            draft.transition(handle).targets.emplace_back(copyOf.at(target));
    }
    for (EventPattern& pattern : draft.transition(handle).patterns()) {
        auto* done = std::get_if<DoneEvent>(&pattern);
        const auto* state = done != nullptr ? std::get_if<StateHandle>(&done->state) : nullptr;
        if (state != nullptr && !machine.states.has(*state))
            done->state = copyOf.contains(*state) ? StateRef(copyOf.at(*state)) : StateRef("/");
    }
    return handle;
}

void CutConnections::rejoinMentions(Draft& draft, const std::map<std::string, StateHandle>& byOldPath) {
    const Machine& machine = draft.machine();
    for (const TransitionHandle handle : machine.allTransitions()) {
        const auto patterns = machine[handle].patterns();
        for (std::size_t position = 0; position < patterns.size(); ++position) {
            const auto* done = std::get_if<DoneEvent>(&patterns[position]);
            const auto* path = done != nullptr ? std::get_if<std::string>(&done->state) : nullptr;
            if (path != nullptr && byOldPath.contains(*path))
                draft.transition(handle).patterns()[position] = DoneEvent{byOldPath.at(*path)};
        }
    }
    const StateNames names(machine);
    for (const Place& place : allCode(machine)) {
        CodeReferences piece{place, codeAt(machine, place), {}};
        for (const language::Token& literal : stateLiteralsIn(piece.code)) {
            if (const auto found = byOldPath.find(literal.text); found != byOldPath.end())
                piece.references.push_back({literal.span, literal.text, found->second, {}});
        }
        rewriteReferences(draft, piece, [&](const auto& reference) {
            return names.spell(reference.state, scopeOf(machine, place.element));
        });
    }
}

void CutConnections::rejoin(Draft& draft, const std::vector<StateHandle>& copies, PasteOrigins& pasteOrigins) const {
    const Machine& machine = draft.machine();
    const std::vector<StateHandle> all = withAllInside(machine, copies);
    CopyMap copyOf;
    std::map<std::string, StateHandle> byOldPath;
    for (std::size_t position = 0; position < states_.size(); ++position) {
        byOldPath[paths_[position]] = copyOf[states_[position]] = all[position];
        pasteOrigins.states[all[position]] = states_[position];
        restoreIdentity(draft, all[position], identities_[position], pasteOrigins);
    }
    for (const Arrow& arrow : arrows_) {
        if (machine.states.has(arrow.transition.source))
            pasteOrigins.transitions.emplace(rejoinArrow(draft, arrow, copyOf), arrow.handle);
    }
    rejoinMentions(draft, byOldPath);
    if (starts_.size() == 1 && copyOf.contains(starts_[0]) && machine.states.has(parent_) &&
        machine.isInside(copyOf[starts_[0]], parent_))
        setStarts(draft, parent_, {copyOf[starts_[0]]});
}

} // namespace stateyard::edit
