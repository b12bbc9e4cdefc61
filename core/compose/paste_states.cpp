#include "core/compose/steps.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"

namespace stateyard::compose {
namespace {

// Of a machine with all that it uses. In floats, since a few small files can multiply out to any number.
struct Extent {
    double states = 0;
    double bytes = 0;
    int depth = 0;
};

std::string below(const std::string& parent, const std::string& own) {
    return parent.empty() ? own : parent + "/" + own;
}

std::string identityOf(const Machine& machine, StateHandle handle) {
    if (handle == rootState)
        return {};
    const State& state = machine[handle];
    return state.id.empty() ? below(identityOf(machine, state.parent), state.name) : state.id;
}

class StatePaster {
public:
    explicit StatePaster(Expansion& expansion) : expansion_(expansion), whole_(expansion.whole) {}

    void run(std::optional<OneUse> only) {
        const Machine& source = expansion_.source;
        Scope& outermost = addScope(source);
        for (std::uint32_t handle = 0; handle < source.states.extent(); ++handle)
            outermost.states[handle] = StateHandle{handle};
        for (std::uint32_t handle = 0; handle < source.transitions.extent(); ++handle)
            outermost.transitions[handle] = TransitionHandle{handle};
        const std::vector<StateHandle> states = source.subtree();
        Extent total{static_cast<double>(states.size() - 1)};
        for (const StateHandle state : states) {
            if (source.usedBy(state) == nullptr || (only && state != only->state))
                continue;
            add(total, source, state);
            if (const auto refusal = whyTooLarge(total))
                return expansion_.problems.push_back({Severity::Error, {state}, *refusal});
            paste(outermostScope, state, only && only->keepsInnerUses);
        }
    }

private:
    static std::optional<std::string> whyTooLarge(const Extent& total) {
        if (total.states > maxStates)
            return "too many states: with all that it uses, a machine can have 50,000";
        if (total.depth > maxStateDepth)
            return "nested too deeply: with all that it uses, a machine can have 100 levels of states";
        if (total.bytes > format::maxFileBytes)
            return "too large: with a copy of each used file for each use, a machine can have 64 MB";
        return std::nullopt;
    }

    void add(Extent& total, const Machine& user, StateHandle state) {
        const UsedFile& file = *user.fileUsedBy(state);
        if (!extents_.contains(&file)) {
            Extent own{-1, static_cast<double>(file.text.size())};
            for (const StateHandle inner : file.machine->subtree()) {
                own = {own.states + 1, own.bytes, std::max(own.depth, file.machine->depth(inner))};
                if (file.machine->usedBy(inner) != nullptr)
                    add(own, *file.machine, inner);
            }
            extents_[&file] = own;
        }
        const Extent& inner = extents_[&file];
        total = {total.states + inner.states, total.bytes + inner.bytes,
                 std::max(total.depth, user.depth(state) + inner.depth)};
    }

    Scope& addScope(const Machine& machine) {
        Scope& scope = expansion_.scopes.emplace_back();
        scope.machine = &machine;
        scope.names = &expansion_.namesByMachine.try_emplace(&machine, machine).first->second;
        scope.events = &expansion_.interfaces.of(machine);
        scope.states.resize(machine.states.extent());
        scope.transitions.resize(machine.transitions.extent());
        return scope;
    }

    void paste(ScopeId parent, StateHandle use, bool keepsInnerUses = false) {
        const ScopeId id{static_cast<std::uint32_t>(expansion_.scopes.size())};
        const Machine& holder = *expansion_[parent].machine;
        const Machine& used = *holder.usedBy(use);
        Scope& scope = addScope(used);
        Scope& outer = expansion_.scopes[indexOf(parent)];
        scope.file = holder.fileUsedBy(use);
        scope.parent = parent;
        scope.use = use;
        scope.state = scope.states[0] = outer.states[indexOf(use)];
        // It begins the names of events, which cannot have a star.
        scope.prefix = replaceAll(whole_.path(scope.state), "*", "_") + "/";
        scope.identity = identityOf(whole_, scope.state);
        outer.children[use] = id;
        if (holder[use].isObject())
            outer.objects.emplace(scope.objectName = holder[use].name, id);

        pinTimers(holder, use, outer);
        mergeRoot(scope);
        const bool isInObject = expansion_.objectAround(id) != outermostScope;
        const std::vector<StateHandle> states = used.subtree();
        for (const StateHandle state : std::span(states).subspan(1))
            copyState(id, state, isInObject);
        for (const StateHandle state : states)
            copyTransitions(id, state);
        for (const StateHandle state : states) {
            if (used.usedBy(state) != nullptr && !keepsInnerUses)
                paste(id, state);
        }
    }

    void mergeRoot(const Scope& scope) {
        State& state = whole_.states[scope.state];
        const State& root = (*scope.machine)[rootState];
        const auto joined = [](const std::string& first, const std::string& second) {
            return first.empty() || second.empty() ? first + second : first + "\n" + second;
        };
        state.use.reset();
        state.expanded = false;
        state.kind = root.kind;
        state.entry = joined(state.entry, root.entry);
        state.initialAction = joined(state.initialAction, root.initialAction);
        state.update = joined(state.update, root.update);
        state.exit = joined(root.exit, state.exit);
        state.foreign.insert(state.foreign.end(), root.foreign.begin(), root.foreign.end());
    }

    void copyState(ScopeId id, StateHandle state, bool isInObject) {
        Scope& scope = expansion_.scopes[indexOf(id)];
        State copy = (*scope.machine)[state];
        copy.children.clear();
        copy.transitions.clear();
        copy.id = copy.id.empty() ? "" : below(scope.identity, copy.id);
        // A part that has come to its end has not ended the game.
        copy.isEnding = false;
        // That an object may come to rest says nothing about the level around it.
        if (isInObject)
            copy.silenced.erase(LintRule::DeadEnd);
        const StateHandle parent = scope.states[indexOf(copy.parent)];
        scope.states[indexOf(state)] = whole_.addState(parent, std::move(copy));
        expansion_.origins[scope.states[indexOf(state)]] = {id, state};
    }

    // Those of the used machine itself go ahead of the using state's.
    void copyTransitions(ScopeId id, StateHandle state) {
        Scope& scope = expansion_.scopes[indexOf(id)];
        const StateHandle source = scope.states[indexOf(state)];
        const std::vector<TransitionHandle> later = std::exchange(whole_.states[source].transitions, {});
        for (const TransitionHandle handle : (*scope.machine)[state].transitions) {
            Transition copy = (*scope.machine)[handle];
            copy.internal = copy.internal || (state == rootState && !copy.targets.empty());
            copy.id.clear();
            scope.transitions[indexOf(handle)] = whole_.addTransition(source, std::move(copy));
            expansion_.origins[scope.transitions[indexOf(handle)]] = {id, handle};
        }
        std::vector<TransitionHandle>& all = whole_.states[source].transitions;
        all.insert(all.end(), later.begin(), later.end());
        std::ranges::stable_partition(all, [this](TransitionHandle one) { return !whole_[one].isWire(); });
        for (const NamedTimer& timer : scope.machine->timersOf(state)) {
            if (state == rootState || !(*scope.machine)[timer.handle].id.empty())
                pinTimer(scope, timer, state);
        }
    }

    // The timers of two files meet in a using state, and an edit to one file must not renumber those of the other.
    void pinTimers(const Machine& holder, StateHandle use, const Scope& outer) {
        for (const NamedTimer& timer : holder.timersOf(use))
            pinTimer(outer, timer, use);
    }

    void pinTimer(const Scope& scope, const NamedTimer& timer, StateHandle state) {
        const std::string& id = (*scope.machine)[timer.handle].id;
        const std::string own = id.empty() ? below(identityOf(*scope.machine, state), timer.numbered) : id;
        const bool isOfUsedRoot = scope.file != nullptr && own.find('/') == std::string::npos;
        whole_.transitions[scope.transitions[indexOf(timer.handle)]].id =
            below(scope.identity, isOfUsedRoot ? "*/" + own : own);
    }

    Expansion& expansion_;
    Machine& whole_;
    std::map<const UsedFile*, Extent> extents_;
};

} // namespace

void pasteStates(Expansion& expansion, std::optional<OneUse> only) {
    StatePaster(expansion).run(only);
}

} // namespace stateyard::compose
