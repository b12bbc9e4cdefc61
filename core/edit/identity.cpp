#include "core/edit/identity.h"

#include <array>
#include <set>
#include <tuple>

namespace stateyard::edit {
namespace {

std::string below(const std::string& parent, const std::string& own) {
    return parent.empty() ? own : parent + "/" + own;
}

// Calls `identify(handle, id, usual)` for everything that has an identity, parents first. `usual` is what it is
// known by without an id, and `identify` gives what it is known by.
template <typename AnyMachine, typename Identify>
void forEachIdentity(AnyMachine& machine, Identify identify) {
    std::map<StateHandle, std::string> known{{rootState, ""}};
    for (const StateHandle handle : machine.subtree()) {
        auto& state = machine.states[handle];
        if (handle != rootState)
            known[handle] = identify(handle, state.id, below(known[state.parent], state.name));
        for (const NamedTimer& timer : machine.timersOf(handle))
            identify(timer.handle, machine.transitions[timer.handle].id, below(known[handle], timer.numbered));
    }
    for (auto& variable : machine.declarations.variables)
        identify(variable.handle, variable.id, variable.name);
}

// Of three things, the one that goes with the kind of handle.
template <typename Handle, typename... Three>
auto& forKind(Handle, Three&... three) {
    constexpr int position =
        std::is_same_v<Handle, StateHandle> ? 0 : (std::is_same_v<Handle, TransitionHandle> ? 1 : 2);
    return std::get<position>(std::tie(three...));
}

} // namespace

void Identities::remember(const Machine& saved) {
    machine_ = saved[rootState].id.empty() ? saved.name() : saved[rootState].id;
    forEachIdentity(saved, [this](auto handle, const std::string& id, const std::string& usual) {
        return forKind(handle, states_, timers_, variables_)[handle] = id.empty() ? usual : id;
    });
}

Identities Identities::afterPaste(const PasteOrigins& pasteOrigins) const {
    // A pasted copy has a higher handle than its original, so one pass follows a whole chain.
    const auto inherit = [](auto& known, const auto& lines) {
        for (const auto& [pasted, original] : lines) {
            if (const auto found = known.find(original); found != known.end())
                known.emplace(pasted, found->second);
        }
    };
    Identities all = *this;
    inherit(all.states_, pasteOrigins.states);
    inherit(all.timers_, pasteOrigins.transitions);
    return all;
}

Machine Identities::pinned(Machine machine) const {
    if (State& root = machine.states[rootState]; root.id.empty() && machine_ != root.name)
        root.id = machine_;
    using Taken = std::set<std::string>;
    std::array<Taken, 3> reserved;
    std::array<Taken, 3> given;
    forEachIdentity(machine, [&](auto handle, const std::string&, const std::string& usual) {
        const auto& saved = forKind(handle, states_, timers_, variables_);
        if (const auto found = saved.find(handle); found != saved.end())
            forKind(handle, reserved[0], reserved[1], reserved[2]).insert(found->second);
        return usual;
    });
    forEachIdentity(machine, [&](auto handle, std::string& id, const std::string& usual) {
        const auto& saved = forKind(handle, states_, timers_, variables_);
        Taken& used = forKind(handle, given[0], given[1], given[2]);
        const Taken& reservedIds = forKind(handle, reserved[0], reserved[1], reserved[2]);
        if (const auto found = saved.find(handle);
            id.empty() && found != saved.end() && !used.contains(found->second)) {
            id = found->second == usual ? "" : found->second;
        } else if (id.empty()) {
            std::string fresh = usual;
            for (int number = 2; used.contains(fresh) || reservedIds.contains(fresh); ++number)
                fresh = usual + "#" + std::to_string(number);
            id = fresh == usual ? "" : fresh;
        }
        return *used.insert(id.empty() ? usual : id).first;
    });
    return machine;
}

} // namespace stateyard::edit
