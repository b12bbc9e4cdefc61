#include "core/exchange/common/plain_machine.h"

#include "core/compile/context.h"
#include "core/edit/paste_use.h"
#include "core/edit/structure.h"
#include "core/model/event_names.h"
#include "core/support/text.h"

namespace stateyard::exchange::inline common {
namespace {

void replaceOutcomes(Machine& machine) {
    const StateNames names(machine);
    for (const TransitionHandle handle : machine.allTransitions()) {
        Transition& transition = machine.transitions[handle];
        const auto* done = std::get_if<Done>(&transition.trigger);
        if (done == nullptr)
            continue;
        const std::string& guard = transition.guard;
        const std::string rest =
            trimmed(guard).empty() ? "" : " && (" + guard + (guard.find("//") == std::string::npos ? ")" : "\n)");
        if (!done->outcome.empty())
            transition.guard = "In(" + language::stringLiteral(done->outcome) + ")" + rest;
        transition.trigger = OnEvents{{DoneEvent{transition.source}}};
    }
}

// A wire competes with nothing, but of a state's transitions for one event only the first is taken.
class WireReplacer {
public:
    WireReplacer(PlainMachine& plain, const compose::Expansion& expansion) : plain_(plain), machine_(plain.machine) {
        for (const auto& [place, segments] : expansion.code) {
            if (const auto* handle = std::get_if<TransitionHandle>(&place.element);
                handle != nullptr && machine_[*handle].isWire())
                machine_.transitions[*handle].action = segments.front().text;
        }
        for (const TransitionHandle handle : machine_.allTransitions()) {
            for (const EventPattern& pattern : machine_[handle].patterns()) {
                if (const auto* name = std::get_if<std::string>(&pattern))
                    listeners_.emplace(familyOf(*name), handle);
            }
        }
    }

    void run() {
        std::map<StateHandle, bool> hasRivals;
        for (const TransitionHandle handle : machine_.allTransitions()) {
            if (machine_[handle].isWire())
                hasRivals[machine_[handle].source] |= hasRival(machine_[handle]);
        }
        for (const auto& [state, isContested] : hasRivals)
            replace(state, isContested);
    }

private:
    bool hasRival(const Transition& wire) const {
        const auto isRival = [&](const auto& entry) {
            const Transition& other = machine_[entry.second];
            return (other.source == wire.source
                        ? !other.isWire() || other.trigger != wire.trigger
                        : machine_.isInside(other.source, wire.source) || machine_.isInside(wire.source, other.source));
        };
        const auto hasAny = [&](const std::string& first, const std::string& end) {
            return std::any_of(listeners_.lower_bound(first), listeners_.lower_bound(end), isRival);
        };
        const std::string& name = wire.wireFrom();
        bool found = hasAny("*", "+") || hasAny(name + ".", name + "/");
        for (std::size_t end = name.size(); end != std::string::npos && end > 0; end = name.rfind('.', end - 1))
            found = found || hasAny(name.substr(0, end), name.substr(0, end) + '\0');
        return found;
    }

    // Each region takes a transition of its own.
    StateHandle addRegion(StateHandle state) {
        const bool canBeDone = std::ranges::all_of(machine_[state].children, [this](StateHandle region) {
            return machine_[region].isHistory() || machine_[region].kind == StateKind::Parallel ||
                   !machine_.outcomesOf(region).empty();
        });
        const StateHandle region = machine_.addState(state, {.name = edit::freeStateName(machine_, state, "Wires")});
        std::vector<StateHandle>& regions = machine_.states[state].children;
        std::rotate(regions.begin(), regions.end() - 1, regions.end());
        if (canBeDone)
            machine_.addState(region, {.name = "Ready", .kind = StateKind::Final});
        plain_.losses.push_back("the wires of " + quote(machine_[state].name) +
                                " become the transitions of a new region, " + quote(machine_[region].name));
        return region;
    }

    void replace(StateHandle state, bool isContested) {
        const bool getsRegion = isContested && machine_[state].kind == StateKind::Parallel;
        const StateHandle holder = getsRegion ? addRegion(state) : state;
        if (isContested && !getsRegion)
            plain_.losses.push_back("the wires of " + quote(machine_[state].name) +
                                    " become transitions, so where another transition listens for the same event, only "
                                    "one of them is taken");
        std::vector<Transition> wires;
        for (const TransitionHandle handle : std::vector(machine_[state].transitions)) {
            if (!machine_[handle].isWire())
                continue;
            wires.push_back(*std::exchange(machine_.transitions.slot(handle), std::nullopt));
            std::erase(machine_.states[state].transitions, handle);
        }
        // `hit.fire` also follows the wires of `hit`, so it is tried first and does the work of both.
        std::vector<Transition> merged = wires;
        std::ranges::stable_sort(merged, std::greater(),
                                 [](const Transition& wire) { return std::ranges::count(wire.wireFrom(), '.'); });
        std::set<std::string> written;
        for (Transition& one : merged) {
            if (!written.insert(one.wireFrom()).second)
                continue;
            one.action.clear();
            for (const Transition& wire : wires) {
                if (isInFamily(one.wireFrom(), wire.wireFrom()))
                    one.action += (one.action.empty() ? "" : "\n") + wire.action;
            }
            one.wireTo.reset();
            machine_.addTransition(holder, one);
        }
    }

    PlainMachine& plain_;
    Machine& machine_;
    std::multimap<std::string, TransitionHandle, std::less<>> listeners_;
};

} // namespace

Expected<PlainMachine, std::string> plainMachineOf(const Machine& machine) {
    compile::Context context(machine);
    if (!context.expansion)
        return PlainMachine{machine};
    compile::analyse(context);
    if (context.hasErrors()) {
        const Problem first = compile::problemsOf(context).front();
        return "a machine with uses, wires or outcomes can be exported only without errors, and this one has an "
               "error: " +
               describePlaceOf(machine, StateNames(machine), first) + ": " + first.message;
    }
    PlainMachine plain{edit::withUsesPasted(*context.expansion)};
    plain.machine.usedFiles.clear();
    if (context.expansion->scopes.size() > 1)
        plain.losses.emplace_back("each used machine is pasted in, so the export has no link to its file");
    replaceOutcomes(plain.machine);
    WireReplacer(plain, *context.expansion).run();
    return plain;
}

} // namespace stateyard::exchange::inline common
